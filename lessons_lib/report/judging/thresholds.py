"""Choose a threshold by cost or for a target, and try the choice on cases that did not make it."""

import math
from dataclasses import dataclass

from lessons_lib.metrics import ConfusionMatrix, ThresholdSweep
from lessons_lib.report.choices import Choices
from lessons_lib.report.errors import ReportError
from lessons_lib.report.judging.answers import Answers
from lessons_lib.report.judging.costs import Costs, read_number
from lessons_lib.report.text import quoted
from lessons_lib.views.wording import percent

# A p-value under this is called beyond chance.
CHANCE = 0.05


@dataclass(frozen=True)
class Cheapest:
    threshold: float
    matrix: ConfusionMatrix
    cost: float
    cross_validated_cost: float
    # Against the present threshold, on held-out cases.
    saving: float
    p_value: float

    @property
    def is_worth_changing(self) -> bool:
        return self.saving > 0 and self.p_value < CHANCE


@dataclass(frozen=True)
class Target:
    min_recall: float | None
    max_flags: int | None
    threshold: float
    # Every case, at a threshold that was chosen without it.
    held_out: ConfusionMatrix


def cheapest_for(answers: Answers, costs: Costs, present: float) -> Cheapest:
    sweep = answers.sweep
    assert sweep
    held_out = answers.held_out(costs, lambda rest: rest.cheapest(**costs.prices))
    threshold = sweep.shortest(held_out.overall)
    matrix, expected = sweep.at(threshold), costs.of(held_out.matrix)
    saving = costs.of(sweep.at(present)) - expected
    p_value = held_out.against(present).cost_p_value(**costs.prices)
    return Cheapest(threshold, matrix, costs.of(matrix), expected, saving, p_value)


def target_for(answers: Answers, choices: Choices) -> Target:
    sweep = answers.sweep
    assert sweep
    if choices.max_flags is not None:
        budget = int(read_number(choices.max_flags, "number of flags", whole=True))

        def within_budget(part: ThresholdSweep) -> float:
            cases, all_cases = part.positives + part.negatives, sweep.positives + sweep.negatives
            return part.lowest_within(max_flags=budget * cases // all_cases)

        held_out = answers.held_out(("flags", budget), within_budget)
        return Target(None, budget, sweep.shortest(held_out.overall), held_out.matrix)

    assert choices.min_recall is not None
    floor = read_number(choices.min_recall, "recall to reach")
    if not 0 < floor <= 1:
        raise ReportError(
            f"The recall to reach is {floor:g}, but it must lie above 0 and up to 1. "
            "For ninety percent, give 0.9 or 90%."
        )
    if math.isnan(sweep.highest_reaching(recall=floor)):
        why = f"no case really is {quoted(sweep.positive)}"
        if sweep.positives:
            why = f"some cases have no score, so the most is {percent(sweep.at(-math.inf).recall)}"
        raise ReportError(
            f"No threshold of {quoted(answers.column)} reaches a recall of {percent(floor)}: {why}."
        )

    def reaching(part: ThresholdSweep) -> float:
        threshold = part.highest_reaching(recall=floor)
        return -math.inf if math.isnan(threshold) else threshold

    held_out = answers.held_out(("recall", floor), reaching)
    return Target(floor, None, sweep.shortest(held_out.overall), held_out.matrix)
