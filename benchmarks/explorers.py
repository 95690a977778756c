"""Time from a key press on a slider to the frame with the new picture, in real JupyterLab.

uv run python -m benchmarks.explorers [NUMBER ...]
"""

import math
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil
from nbformat import v4
from playwright.sync_api import Locator

from scripts.course import LAST_CORE_LESSON, LESSONS, write
from scripts.lab import Lab, Lesson, chromium, running_lab

MOVES = 24
_ENDS = ("min", "now", "max")

# The usual way: every move redraws a matrix and one chart.
_PEER = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from lessons_lib.stories import service_desk

sweep = service_desk.model

@interact(threshold=(0.0, 1.0, 0.01))
def show(threshold=0.5):
    m = sweep.at(threshold)
    _, (left, right) = plt.subplots(1, 2, figsize=(8, 3))
    counts = [[m.tp, m.fn], [m.fp, m.tn]]
    left.imshow(counts)
    left.set(xticks=[0, 1], yticks=[0, 1], title=f"Threshold {threshold:.2f}")
    for row in (0, 1):
        for column in (0, 1):
            left.text(column, row, counts[row][column])
    right.plot(sweep.recalls, sweep.precisions)
    right.plot(m.recall, m.precision, "o")
    plt.show()
"""

_WATCH = """(slider, selector) => {
    const root = slider.closest('.ba-explorer, .jp-Cell');
    const shown = () => root.querySelector(selector);
    const before = shown();
    window.latency = new Promise(resolve => slider.addEventListener('keydown', () => {
        const start = performance.now();
        const observer = new MutationObserver(async () => {
            const now = shown();
            if (!now || now === before) return;
            observer.disconnect();
            await now.decode?.();
            requestAnimationFrame(() => resolve(performance.now() - start));
        });
        observer.observe(root, {childList: true, subtree: true});
        setTimeout(() => resolve(NaN), 2000);
    }, {once: true, capture: true}));
}"""


@dataclass(frozen=True)
class Timing:
    ours: list[float]
    peer: list[float]

    @property
    def ratio(self) -> float:
        return statistics.median(self.peer) / statistics.median(self.ours)


def _move(slider: Locator, picture: str, key: str) -> float:
    slider.evaluate(_WATCH, picture)
    slider.press(key)
    return float(slider.page.evaluate("window.latency"))


def _time(slider: Locator, peer: Locator) -> Timing:
    """Out and back, taking turns with the peer so that both meet the same load."""
    low, now, high = (float(slider.get_attribute(f"aria-value{x}") or 0) for x in _ENDS)
    if now == low:
        # The first steps of a cut-off lie below every case, and draw nothing new.
        slider.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").click()
        slider.page.wait_for_timeout(500)
    out, back = (
        ("ArrowRight", "ArrowLeft") if now - low < high - now else ("ArrowLeft", "ArrowRight")
    )
    timing = Timing([], [])
    for key in ([out] * 3 + [back] * 3) * (MOVES // 6):
        ours, theirs = _move(slider, ".ba-panels", key), _move(peer, ".jp-RenderedImage img", key)
        # A step that changes no count has no new picture to wait for.
        if not math.isnan(ours + theirs):
            timing.ours.append(ours)
            timing.peer.append(theirs)
    if len(timing.ours) < MOVES / 2:
        sys.exit(f"“{slider.get_attribute('aria-label')}” drew no new picture for most moves.")
    return timing


def _kernel_megabytes(lesson: Lesson) -> float:
    kernel = lesson.page.evaluate(
        "window.jupyterapp.shell.currentWidget.sessionContext.session.kernel.id"
    )
    processes = psutil.Process().children(recursive=True)
    (process,) = (p for p in processes if p.is_running() and kernel in " ".join(p.cmdline()))
    return float(process.memory_info().rss / 1e6)


def _report(lab: Lab, path: Path, peer: Locator) -> bool:
    """Print a row per explorer, for its slowest slider, and say whether the targets are met."""
    core, rows = path.name[:2] <= LAST_CORE_LESSON, []
    with lab.open(path.name) as lesson:
        lesson.run_all()
        for explorer in lesson.explorers.all():
            if timings := [_time(s, peer) for s in explorer.get_by_role("slider").all()]:
                title = explorer.locator(".ba-title").text_content()
                rows.append((title, min(timings, key=lambda timing: timing.ratio)))
        memory = _kernel_megabytes(lesson)
    for title, timing in rows:
        ours, peers = statistics.median(timing.ours), statistics.median(timing.peer)
        print(
            f"| {path.name[:2]} | {title} | {ours:.0f} | {max(timing.ours):.0f} | {peers:.0f} "
            f"| {timing.ratio:.1f} | {memory:.0f} |",
            flush=True,
        )
    if core:
        return memory < 130 and all(timing.ratio >= 4 for _, timing in rows)
    return memory < 250


def main(numbers: list[str]) -> None:
    print(
        "| Lesson | Explorer | Median ms | Worst ms | `interact` ms | Times as fast | Kernel MB |"
    )
    print("|---|---|--:|--:|--:|--:|--:|")
    with chromium() as browser, running_lab(browser) as lab:
        notebook = v4.new_notebook(cells=[v4.new_code_cell(_PEER)])  # type: ignore[no-untyped-call]
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        write(notebook, lab.folder / "peer.ipynb")
        with lab.open("peer.ipynb") as peer:
            peer.command("notebook:run-all-cells")
            peer.page.wait_for_selector(".jp-RenderedImage img")
            slider = peer.page.locator(".noUi-handle")
            chosen = [path for path in LESSONS if not numbers or path.name[:2] in numbers]
            met = [_report(lab, path, slider) for path in chosen]
    if not all(met):
        sys.exit("A target was missed: 4 times as fast and 130 MB in the core, 250 MB after it.")


if __name__ == "__main__":
    main(sys.argv[1:])
