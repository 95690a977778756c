"""Sentences on whether to change the threshold, and on the one that meets a target."""

import math

from lessons_lib.metrics import ConfusionMatrix
from lessons_lib.report.judging.costs import Costs
from lessons_lib.report.judging.result import FEWEST_POSITIVES_TO_CHOOSE, Result
from lessons_lib.report.judging.thresholds import Cheapest, Target
from lessons_lib.report.text import quoted
from lessons_lib.report.writing.verdict import Verdict
from lessons_lib.views.grid import interval_text, share_text
from lessons_lib.views.wording import counted, percent, threshold_text


def threshold_advice(model: Result) -> list[str]:
    if not model.sweep or model.threshold is None:
        return []
    if model.target:
        return _target(model.target, model.sweep.at(model.threshold))
    if not model.costs:
        unknown = "Whether another threshold is better depends on the price of each mistake."
        return [unknown] * (not model.why_no_areas)
    if why := model.why_no_curves:
        return [f"No other threshold is offered, because {why}."]
    if not model.cheapest:
        return [
            f"No cheapest threshold is offered: with fewer than {FEWEST_POSITIVES_TO_CHOOSE} "
            f"{quoted(model.sweep.positive)} cases, the choice would mostly follow luck."
        ]
    if model.cheapest.matrix == model.matrix:
        return [
            Verdict("Keep the threshold:", " at these costs, no other is cheaper on these cases.")
        ]
    return [_worth_changing(model.cheapest, model.costs)]


def _worth_changing(best: Cheapest, costs: Costs) -> str:
    if math.isinf(best.threshold):
        cheapest = "At these costs no threshold is cheaper than doing nothing."
    else:
        cheapest = (
            f"The cheapest threshold here is {threshold_text(best.threshold)}: it finds "
            f"{best.matrix.tp:,} with {counted(best.matrix.fp, 'false alarm')}, at a cost of "
            f"{costs.text(best.cost)}."
        )
    tried = (
        f"On cases that had no part in choosing it, the cost is about "
        f"{costs.text(best.cross_validated_cost)}"
    )
    saving = f"{tried}, a saving of {costs.text(best.saving)}"
    if best.is_worth_changing:
        verdict, why = "is worth it", f"{saving}, which is beyond chance"
    elif best.saving > 0:
        verdict, why = "may not be worth it", f"{saving} that could be luck"
    else:
        verdict, why = "is not worth it", f"{tried}, which saves nothing"
    return Verdict(f"Changing the threshold {verdict}.", f" {cheapest} {why}.")


def _target(target: Target, m: ConfusionMatrix) -> list[str]:
    held = target.held_out
    if target.min_recall is None:
        aim = f"To raise at most {counted(target.max_flags or 0, 'flag')}"
        aim += f" on these {counted(m.total, 'case')}"
    else:
        aim = f"To find at least {percent(target.min_recall)} of the {quoted(m.positive)} cases"
    if math.isinf(target.threshold):
        return [f"{aim}, flag nothing: more cases than that share the highest score."]
    tried = (
        f"On cases that had no part in choosing it, such a threshold raised "
        f"{counted(held.flagged, 'flag')}"
    )
    if held.positives:
        tried += (
            f" and found {share_text(held.tp, held.positives)}. "
            f"On new cases, expect it to find from {interval_text(held.tp, held.positives)}"
        )
    return [
        Verdict(f"{aim}, set the threshold to {threshold_text(target.threshold)}.", f" {tried}.")
    ]
