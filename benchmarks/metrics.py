"""Time the matrix and the sweep against scikit-learn: `uv run python benchmarks/metrics.py`.

Prints the tables of the speed page, and exits with 1 if a target is missed.
"""

import math
import platform
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import sklearn
from sklearn.metrics import confusion_matrix, precision_recall_curve

from lessons_lib import ConfusionMatrix, ThresholdSweep

CASES = 1_000_000
POSITIVE, NEGATIVE = "Security", "Network"
FORMS: dict[str, Callable[[Any], Any]] = {
    "list": np.ndarray.tolist,
    "numpy array": np.asarray,
    "pandas column": pd.Series,
}
LEAST_SPEED_UP = {"matrix": 10, "sweep": 3}
MOST_TIME_GROWTH, MOST_MEMORY_GROWTH = 15, 11
# "The same at any size", with room for a binary search and for noise.
MOST_MOVE_GROWTH = 2


class Columns(NamedTuple):
    actual: Any
    predicted: Any
    scores: Any


def simulate(cases: int, form: str) -> Columns:
    """One case in ten is positive, and no two scores are tied."""
    random = np.random.default_rng(0)
    is_positive = random.random(cases) < 0.1
    scores = 1 / (1 + np.exp(2 - 2.5 * is_positive - random.normal(size=cases)))
    actual, predicted = (np.where(mask, POSITIVE, NEGATIVE) for mask in (is_positive, scores > 0.5))
    return Columns(*map(FORMS[form], (actual, predicted, scores)))


def our_matrix(data: Columns) -> ConfusionMatrix:
    return ConfusionMatrix.from_labels(data.actual, data.predicted, positive=POSITIVE)


def their_matrix(data: Columns) -> Any:
    return confusion_matrix(data.actual, data.predicted)


def our_sweep(data: Columns) -> tuple[ThresholdSweep, Any, Any]:
    sweep = ThresholdSweep.from_scores(data.actual, data.scores, positive=POSITIVE)
    return sweep, sweep.precisions, sweep.recalls


def their_sweep(data: Columns) -> Any:
    return precision_recall_curve(data.actual, data.scores, pos_label=POSITIVE)


JOBS: dict[str, tuple[Callable[[Columns], Any], Callable[[Columns], Any]]] = {
    "matrix": (our_matrix, their_matrix),
    "sweep": (our_sweep, their_sweep),
}


def best_seconds(*calls: Callable[[], Any], rounds: int) -> list[float]:
    """The least CPU time of each call. They take turns, so that other load hits all alike."""
    best = [math.inf] * len(calls)
    for _ in range(rounds):
        for position, call in enumerate(calls):
            start = time.process_time()
            call()
            best[position] = min(best[position], time.process_time() - start)
    return best


def peak_bytes(call: Callable[[], Any]) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(job: str, form: str) -> bool:
    ours, theirs = JOBS[job]
    small, large = simulate(CASES // 10, form), simulate(CASES, form)
    our_time, their_time = best_seconds(partial(ours, large), partial(theirs, large), rounds=4)
    short, long = best_seconds(partial(ours, small), partial(ours, large), rounds=7)
    little, much = peak_bytes(partial(ours, small)), peak_bytes(partial(ours, large))
    met = (
        their_time / our_time >= LEAST_SPEED_UP[job]
        and long / short <= MOST_TIME_GROWTH
        and much / little <= MOST_MEMORY_GROWTH
    )
    print(
        f"| {job} | {form} | {our_time * 1000:,.0f} | {their_time * 1000:,.0f} "
        f"| {their_time / our_time:.1f} | {long / short:.1f} | {much / 1e6:.0f} "
        f"| {much / little:.1f} | {'met' if met else 'MISSED'} |",
        flush=True,
    )
    return met


def measure_moves() -> bool:
    sizes, stops = (100, 10_000, CASES), np.linspace(0, 1, 101).tolist()

    def drag(sweep: ThresholdSweep) -> None:
        for stop in stops:
            sweep.at(stop)

    sweeps = [our_sweep(simulate(size, "numpy array"))[0] for size in sizes]
    times = best_seconds(*(partial(drag, sweep) for sweep in sweeps), rounds=30)
    print("\n| Cases | One `sweep.at`, µs |\n|---|---|")
    for size, seconds in zip(sizes, times, strict=True):
        print(f"| {size:,} | {seconds / len(stops) * 1e6:.1f} |")
    return times[-1] / times[0] <= MOST_MOVE_GROWTH


def main() -> None:
    print(
        f"Python {platform.python_version()}, numpy {np.__version__}, pandas {pd.__version__}, "
        f"scikit-learn {sklearn.__version__}, {platform.machine()}\n\n"
        "| Job | Input | Ours, ms | scikit-learn, ms | Times as fast | Time growth "
        "| Peak, MB | Memory growth | Targets |\n" + "|---" * 9 + "|"
    )
    met = [measure(job, form) for job in JOBS for form in FORMS]
    if not all([*met, measure_moves()]):
        raise SystemExit("A target was missed.")


if __name__ == "__main__":
    main()
