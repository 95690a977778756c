"""Time from asking for a lesson to live controls, and what it downloads, on the site.

uv run python -m benchmarks.loading [NUMBER ...]
"""

import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext

from scripts.course import LESSONS, lesson
from scripts.lab import chromium
from scripts.site import downloads
from scripts.site.bundling import package, zipped
from scripts.site.driving import Site, running_site
from scripts.site.serving import serving

ROUNDS = 3

_LIVE = """() => document.documentElement.dataset.python === "ready"
    && !document.querySelector("[aria-busy=true]") && performance.now()"""


def visit(site: Site, visitor: BrowserContext, name: str) -> tuple[float, float]:
    """Seconds until every cell has run and every card has answered, and megabytes sent."""
    before = len(site.server.sent)
    with visitor.new_page() as page:
        page.goto(site.address(name))
        seconds = page.wait_for_function(_LIVE, polling=20).json_value() / 1000
    return seconds, sum(site.server.sent[before:]) / 1e6


def first_visit(site: Site, name: str) -> tuple[float, float]:
    with site.visitor() as visitor:
        return visit(site, visitor, name)


def write_bare_page(folder: Path) -> None:
    """Pyodide as it is published, and the same files of numpy as the site keeps."""
    shutil.copytree(downloads.pyodide(), folder)
    shutil.copytree(Path(__file__).with_name("bare_page"), folder, dirs_exist_ok=True)
    (folder / "numpy.zip").write_bytes(zipped(package("numpy")))


def compare(site: Site, bare: Site, lessons: list[Path]) -> None:
    # These first visits also have each server compress its files, which is not to be timed.
    print(f"The bare page downloads {first_visit(bare, 'index.html')[1]:.1f} MB.\n")
    returning = site.visitor()
    visit(site, returning, LESSONS[0].name)
    print("| Lesson | Live after, s | Bare page, s | Ratio | As first, MB | After 00, MB |")
    print("|:--|--:|--:|--:|--:|--:|")
    for path in lessons:
        _, more = visit(site, returning, path.name)
        rounds = [
            (*first_visit(site, path.name), first_visit(bare, "index.html")[0])
            for _ in range(ROUNDS)
        ]
        ours, size, theirs = map(statistics.median, zip(*rounds, strict=True))
        figures = f"{ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} | {size:.1f} | {more:.2f}"
        print(f"| {path.name[:2]} | {figures} |", flush=True)


def main(numbers: list[str]) -> None:
    with chromium() as browser, running_site(browser) as site, TemporaryDirectory() as scratch:
        write_bare_page(Path(scratch, "bare"))
        with serving(Path(scratch, "bare")) as server:
            compare(site, Site(browser, server), list(map(lesson, numbers)) or LESSONS)


if __name__ == "__main__":
    main(sys.argv[1:])
