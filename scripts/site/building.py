"""Gather the pages in a scratch folder, run Sphinx on them and check the result."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lessons_lib.stories import call_centre
from lessons_lib.views.matrix import matrix_table
from scripts import kit
from scripts.binder_link import ROOT
from scripts.course import LAST_CORE_LESSON, LESSONS, lesson, read, write
from scripts.site.bundling import bundle
from scripts.site.errors import SiteError
from scripts.site.lessons import IMPORTING, Cell, cells_of, page
from scripts.site.licensing import save_licences
from scripts.site.links import broken_links
from scripts.site.rehearsing import rehearse
from scripts.site.repository import on_binder, on_github

_HERE = Path(__file__).parent
# Pages lead their part of the menu in this order, and any others follow by name.
_FIRST = ("guide", "before-the-day", "setup", "report", "hosting", "data")
_CORE_LESSONS = LESSONS.index(lesson(LAST_CORE_LESSON)) + 1
_FRONT = [IMPORTING, Cell("progress", 'explorers.progress(link="notebooks/{}.html")')]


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
    pages = {path.name: cells_of(read(path), path.name[:2]) for path in LESSONS}
    rehearsal = rehearse(
        {
            name: [cell.source for cell in cells if cell.runs]
            for name, cells in (pages | {"index.md": _FRONT}).items()
        }
    )
    parts = bundle(site, rehearsal.bytecode)
    for name, cells in pages.items():
        edition = page(cells, rehearsal.results[name], parts, number=name[:2])
        write(_notebook(edition), source / "notebooks" / name)
    front = page(_FRONT, rehearsal.results["index.md"], parts)
    lessons = [f"notebooks/{path.stem}" for path in LESSONS]
    values = {
        "matrix": matrix_table(call_centre.matrix, terms=False),
        "progress": "\n".join(html for _, html in front),
        "licences": save_licences(site),
        "core": lessons[:_CORE_LESSONS],
        "further": lessons[_CORE_LESSONS:],
        "teaching": _pages(source, "docs/teaching"),
        "manual": [name for name in _pages(source, "docs") if name != "docs/glossary"],
        "binder": on_binder(remote, LESSONS[0].name),
        "github": on_github(remote),
    }
    templates = Environment(loader=FileSystemLoader(_HERE / "pages"), undefined=StrictUndefined)
    for name in templates.list_templates():
        (source / name).write_text(templates.get_template(name).render(values), encoding="utf-8")


def _notebook(parts: list[tuple[str, str]]) -> dict[str, Any]:
    kinds = {
        "markdown": {"cell_type": "markdown", "metadata": {}},
        "html": {"cell_type": "raw", "metadata": {"format": "text/html"}},
    }
    cells = [kinds[kind] | {"source": source} for kind, source in parts]
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": {"hide-toc": True}, "cells": cells}


def _pages(source: Path, folder: str) -> list[str]:
    names = sorted(path.stem for path in (source / folder).glob("*.md"))
    ordered = dict.fromkeys([*(name for name in _FIRST if name in names), *names])
    return [f"{folder}/{name}" for name in ordered]
