"""Gather the pages in a scratch folder, run Sphinx on them and check the result."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lessons_lib.stories import call_centre
from lessons_lib.views.matrix import matrix_table
from scripts import kit
from scripts.binder_link import ROOT
from scripts.course import LAST_CORE_LESSON, LESSONS, lesson, read, write
from scripts.site.lessons import reading_edition
from scripts.site.links import broken_links
from scripts.site.repository import on_binder, on_github

_HERE = Path(__file__).parent
# Pages lead their part of the menu in this order, and any others follow by name.
_FIRST = ("guide", "before-the-day", "setup", "report", "hosting", "data")
_CORE_LESSONS = LESSONS.index(lesson(LAST_CORE_LESSON)) + 1


class SiteError(Exception):
    pass


def build(site: Path, remote: str = "") -> None:
    with TemporaryDirectory() as scratch:
        source = Path(scratch)
        _gather(source, site, remote)
        kit.build(site / "kit")
        render(source, site, remote)


def render(source: Path, site: Path, remote: str = "") -> None:
    sphinx = subprocess.run(
        [
            *(sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--no-color"),
            *("--conf-dir", _HERE, "--doctree-dir", source / ".doctrees"),
            *("--define", f"github_page={on_github(remote)}", source, site),
        ],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    if sphinx.returncode:
        raise SiteError(sphinx.stderr.replace(str(source), str(ROOT)))
    if broken := broken_links(site):
        raise SiteError("\n".join(broken))


def _gather(source: Path, site: Path, remote: str) -> None:
    """The pages keep their places in the repository, so the links between them hold."""
    shutil.copytree(ROOT / "docs", source / "docs")
    shutil.copy(ROOT / "LICENSE-LESSONS.md", source)
    (source / "notebooks").mkdir()
    for path in LESSONS:
        live = on_binder(remote, path.name) or "../live.html"
        edition = reading_edition(read(path), live=live, pictures=site / "pictures")
        write(edition, source / "notebooks" / path.name)
    lessons = [f"notebooks/{path.stem}" for path in LESSONS]
    values = {
        "matrix": matrix_table(call_centre.matrix, terms=False),
        "core": lessons[:_CORE_LESSONS],
        "further": lessons[_CORE_LESSONS:],
        "teaching": _pages(source, "docs/teaching"),
        "manual": [page for page in _pages(source, "docs") if page != "docs/glossary"],
        "binder": on_binder(remote, LESSONS[0].name),
        "github": on_github(remote),
    }
    templates = Environment(loader=FileSystemLoader(_HERE / "pages"), undefined=StrictUndefined)
    for name in templates.list_templates():
        (source / name).write_text(templates.get_template(name).render(values), encoding="utf-8")


def _pages(source: Path, folder: str) -> list[str]:
    names = sorted(path.stem for path in (source / folder).glob("*.md"))
    ordered = dict.fromkeys([*(name for name in _FIRST if name in names), *names])
    return [f"{folder}/{name}" for name in ordered]
