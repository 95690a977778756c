"""Phrases from lessons 07 to 11, with every figure worked out by the code."""

import numpy as np

from lessons_lib import ConfusionMatrix, ThresholdSweep, explorers, wilson_interval
from lessons_lib.metrics import (
    audit_recall,
    cases_for_margin,
    cross_validated_cost,
    expected_counts,
    mcnemar_p_value,
    precision_at,
    stratified_split,
)
from lessons_lib.stories import call_centre, service_desk
from lessons_lib.views.wording import percent as pc
from scripts.course import lesson, run

vendor, agent = call_centre.matrix, service_desk.matrix


def names_in(number):
    return run(lesson(number))[1]


def interval(part, whole):
    return [f"{end:.0%}" for end in wilson_interval(part, whole)]


def lesson07():
    names = names_in("07")
    reviews, trained, cautious, eager = map(names.get, ["reviews", "trained", "cautious", "eager"])
    rater = ConfusionMatrix.from_labels(
        reviews.other_raters, reviews.one_rater, positive="Frustrated"
    )

    def false_alarms(sweep, points):
        return sweep.at(sweep.highest_reaching(recall=points / 100)).fp

    last_lead = -1 + next(
        points
        for points in range(1, 101)
        if false_alarms(trained, points) >= false_alarms(names["word_list"], points)
    )
    low, idle = trained.at(0.1), cautious.flagging_nothing()
    return [
        f"These are {cautious.total:,} sentences",
        f"It is {pc(cautious.accuracy)} accurate, where doing nothing scores {pc(idle.accuracy)}, "
        f"and it finds {cautious.tp} of the {cautious.positives}",
        f"precision of only {pc(rater.precision)} and a recall of {pc(rater.recall)}",
        f"raises {cautious.flagged} flags, and most are right. The eager one "
        f"raises {eager.flagged}",
        f"scores are {cautious.f1:.3f} and {eager.f1:.3f}",
        f"Doing nothing scores {pc(idle.balanced_accuracy)}",
        f"here {cautious.prevalence:.3f}",
        f"any recall up to {pc(last_lead / 100)}",
        f"gets {trained.roc_auc:.3f} on one and {trained.average_precision:.3f} on the other",
        f"false-alarm rate is {pc(low.false_alarm_rate)}, which looks small. But that is {low.fp} "
        f"of the {low.negatives:,} calm sentences, against only {low.tp} finds",
    ]


def lesson08():
    test, ours = (
        expected_counts(prevalence=share, recall=0.9, false_alarm_rate=0.09)
        for share in (0.5, 0.01)
    )
    actual, flagged, rows = map(names_in("08").get, ["actual", "flagged", "test"])
    sold = ConfusionMatrix.from_labels(actual[rows], flagged[rows])
    real = ConfusionMatrix.from_labels(actual, flagged)
    assert precision_at(prevalence=1 / 11, recall=0.9, false_alarm_rate=0.09) == 0.5
    return [
        f"It found {test.tp}, with {test.fp} false alarms: a recall of **{pc(test.recall)}** and a "
        f"precision of **{pc(test.precision)}**",
        f"it was {pc(test.prevalence)}, because",
        f"On your orders line it is {pc(ours.prevalence)}",
        f"flagged {test.tp} of the {test.positives} frustrated",
        f"flagged {test.fp} of the {test.negatives} calm ones. That is its **false-alarm rate**, "
        f"{pc(test.false_alarm_rate)}",
        f"It finds {ours.tp} of the {ours.positives}",
        f"of the calm callers, which is {ours.fp}",
        f"{ours.tp} of the {ours.flagged} are real",
        f"from {pc(test.precision)} to **{pc(ours.precision)}**",
        f"A recall of {pc(sold.recall)} on {sold.positives} sentences is {sold.tp} finds",
        f"{pc(sold.precision)} of the flags, there must have been {sold.flagged} flags",
        f"The false-alarm rate is {sold.fp} of {sold.negatives}",
        f"the prevalence is {pc(real.prevalence)}",
        f"The brochure said {pc(sold.precision)}, and the truth is {pc(real.precision)}",
        f"the first vendor’s {pc(vendor.precision)}",
    ]


def lesson09():
    spread = explorers.resample()
    piles = {"flagged": 2_000, "flagged_checked": 200, "flagged_positive": 160, "cleared": 48_000}
    audit = audit_recall(**piles, cleared_checked=800, cleared_positive=8)
    blind = audit_recall(**piles, cleared_checked=100, cleared_positive=0)
    a, b, reviews, contest = map(names_in("09").get, ["a", "b", "reviews", "contest"])
    a, b = (ConfusionMatrix.from_labels(reviews.actual == "Frustrated", flags) for flags in (a, b))
    finds, alarms = contest.on_positives, contest.on_negatives
    return [
        f"{pc(vendor.precision)} precision was {vendor.tp} of {vendor.flagged}",
        f"finds exactly {spread.values['true_recall']}%",
        "from {} to {}".format(*map(pc, spread.scene.facts.values())),
        "A 95% interval is made by a recipe",
        f"near {pc(0)} or {pc(1)}",
        f"{vendor.tp} of {vendor.positives}, could be anything from "
        + " to ".join(interval(vendor.tp, vendor.positives)),
        f"{agent.tp} of {agent.positives} means only “between "
        + " and ".join(interval(agent.tp, agent.positives)),
        f"some {10 * cases_for_margin(0.05, expected=0.7):,} calls",
        "{flagged_positive} of {flagged_checked} flagged calls".format(**piles),
        "8 of 800 cleared",
        f"for a recall of {pc(160 / 168)}",
        f"stand for {audit.missed:g} misses. With {audit.found:,g} finds, recall is about "
        f"**{pc(audit.recall)}**",
        f"still reaches down to about {blind.low:.0%}",
        f"finds {a.tp} of the {a.positives} frustrated ones. At 0.5, the word list finds {b.tp}",
        f"split {finds.only_a} to {finds.only_b}, which coins do about "
        f"{1000 * finds.p_value:.0f} times in 1,000",
        f"split {alarms.only_a} to {alarms.only_b}",
        f"(p = {mcnemar_p_value(0, 6):.2f})",
        f"(p = {mcnemar_p_value(30, 36):.2f})",
    ]


def lesson10():
    matrix, strict = names_in("10")["matrix"], names_in("10")["sweep"].at(0.8)
    hacks = strict.fold("Hacking")
    assert strict.fold("Theft").flagged == strict.answered
    return [
        f"right on {matrix.right} of the {matrix.total:,} reports, or {pc(matrix.accuracy)}",
        f"“always Theft” scores {pc(matrix.do_nothing_accuracy)}",
        f"scores {pc(matrix.macro_recall)} or {pc(matrix.weighted_recall)}",
        f"right on {strict.right} of the {strict.answered}: {pc(strict.dashboard_precision)}",
        f"Hacking is {hacks.tp} of {hacks.positives}",
        f"out of all cases | {pc(strict.coverage)} |",
        f"out of answered | {pc(strict.dashboard_precision)} |",
        f"out of all cases | {pc(strict.dashboard_recall)} |",
    ]


def lesson11():
    names = names_in("11")
    reports, model, rule, prices = map(names.get, ["breaches", "model", "rule", "prices"])
    costs = []
    for seed in range(200):
        seen, sealed = (
            ThresholdSweep.from_scores(
                reports.actual[half], reports.score[half], positive="Hacking"
            )
            for half in stratified_split(reports.actual, seed=seed)
        )
        costs.append([half.at(seen.cheapest(**prices)).cost(**prices) for half in (seen, sealed)])

    def lead(ratio):
        at = {"miss_cost": ratio, "false_alarm_cost": 1}
        mean = np.mean([cross_validated_cost(model, **at, seed=seed) for seed in range(20)])
        return 1 - mean / rule.cost(**at)

    worth_it = next(ratio for ratio in range(2, 11) if lead(ratio) > 0.03)
    flattered, honest = np.mean(costs, axis=0)
    chosen, plans = model.at(names["threshold"]), names["at_threshold"]("Health Plan")
    return [
        f"{rule.positives} of the {rule.total:,} breaches",
        f"costs {flattered:,.0f} minutes on average on the half that chose it, and {honest:,.0f} "
        f"on the other: {honest / flattered - 1:.0%} more",
        f"At {cross_validated_cost(model, **prices):,g} minutes against the rule’s "
        f"{rule.cost(**prices):,g}",
        f"a score of 0.4 as “a {pc(0.4)} chance”",
        f"only {plans.positives} hacks, so their perfect recall could really be as low as "
        f"{interval(plans.tp, plans.positives)[0]}",
        f"threshold of {names['threshold']}, if a missed hack costs at least "
        f"{10 * worth_it} minutes",
        f"give {10 * (chosen.fp - rule.fp) / (chosen.tp - rule.tp):.0f} minutes",
        f"finds {chosen.tp} of the {chosen.positives} hacks, with {chosen.fp} false alarms. The "
        f"rule finds {rule.tp}, with {rule.fp}",
        f"“{pc(vendor.accuracy)} accurate”",
        "interval from " + " to ".join(interval(9, 10)),
    ]


PHRASES = {"07": lesson07, "08": lesson08, "09": lesson09, "10": lesson10, "11": lesson11}
