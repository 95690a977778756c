"""Time lesson 11's panel on the site against the installed command, up to the browser's limits.

Run with: python -m benchmarks.report_in_browser
"""

import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import expect

from benchmarks.report import report_command, run, write_tickets
from scripts.course import lesson
from scripts.lab import chromium
from scripts.site.driving import Site, running_site

# Rows and spare columns. The last two reach the limits on rows and on bytes.
FILES = [(100_000, 0), (1_000_000, 0), (2_000_000, 0), (830_000, 15)]
PATIENCE_MS = 600_000


def tab_megabytes() -> float:
    """The largest process of the browser is the tab that runs Python."""
    return float(max(p.memory_info().rss for p in psutil.Process().children(recursive=True)) / 1e6)


def measure(site: Site, path: Path) -> str:
    command = run(report_command(path, "Security score"))
    with site.open(lesson("11").name) as opened:
        card = opened.page.locator(".ba-own-file")
        start = time.perf_counter()
        card.locator("input[type=file]").set_input_files(path)
        # The same count as the command's, so that a wrong result cannot pass for a quick one.
        found = f"finds {command.figures['tp']:,}"
        expect(card.locator(".ba-sentence")).to_contain_text(found, timeout=PATIENCE_MS)
        seconds, megabytes = time.perf_counter() - start, tab_megabytes()
    ratio = seconds / command.seconds
    return f"{seconds:.1f} s | {command.seconds:.1f} s | {ratio:.1f} | {megabytes:,.0f} MB"


def main() -> None:
    print("| Rows | File | Browser | Command | Ratio | The tab's memory |")
    print("|---|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        running_site(browser) as site,
    ):
        for rows, spare_columns in FILES:
            write_tickets(path := Path(folder, "tickets.csv"), rows, spare_columns)
            size = path.stat().st_size / 1e6
            print(f"| {rows:,} | {size:.0f} MB | {measure(site, path)} |", flush=True)


if __name__ == "__main__":
    main()
