"""Phrases from lessons 00 to 06, with every figure worked out by the code."""

from dataclasses import replace

from lessons_lib.metrics import ACCURACY
from lessons_lib.stories import Fallout, call_centre, service_desk
from lessons_lib.views.wording import percent as pc

agent, vendor = service_desk.matrix, call_centre.matrix
desk, calls = service_desk.model, call_centre.model
swapped = replace(agent, fp=agent.fn, fn=agent.fp)
idle = vendor.flagging_nothing()
eager = replace(vendor, tp=10, fn=0, fp=15, tn=75)
minutes = {"miss_cost": service_desk.miss_cost, "false_alarm_cost": service_desk.false_alarm_cost}
dollars = {"miss_cost": call_centre.miss_cost, "false_alarm_cost": call_centre.false_alarm_cost}
cheapest = desk.cheapest(**minutes)
best = desk.at(cheapest)
most_accurate = desk.thresholds[ACCURACY.along(desk).argmax()]
finds_eight = calls.highest_reaching(recall=0.8)
eight = calls.at(finds_eight)
lost = Fallout().customers_lost(found=vendor.tp, missed=vendor.fn)
lost_unaided = Fallout().customers_lost(found=0, missed=vendor.positives)
(steady,) = {desk.cheapest(miss_cost=price, false_alarm_cost=10) for price in range(25, 101)}


def gain(matrix):
    baseline = matrix.flagging_nothing().accuracy
    points = round(100 * (matrix.accuracy - baseline))
    return f"| {pc(matrix.accuracy)} | {pc(baseline)} | {points} points |"


def of_flagged(matrix):
    return f"{matrix.tp} of {matrix.flagged}"


PHRASES = {
    "00": [f"**{pc(vendor.accuracy)} accurate**, they say, with **{pc(vendor.precision)} prec"],
    "01": [
        f"of {agent.total} incidents, {agent.positives} turned out",
        f"the agent sent {agent.flagged} there",
        f"Of the {agent.positives} Security incidents, the agent sent {agent.tp} to Security and "
        f"{agent.fn} to Network",
        f"Of the {agent.negatives} Network incidents, the agent sent {agent.fp} to Security and "
        f"{agent.tn} to Network",
        f"got {agent.flagged} incidents, and {agent.fn} attacks were not among them. The "
        f"{agent.fp} false alarms",
    ],
    "02": [
        f"Of every {vendor.total} callers, {vendor.positives} hang up",
        f"**{pc(vendor.accuracy)} accurate**",
        f"the {agent.tp} found and the {agent.tn} rightly cleared",
        f"right on {agent.tp + agent.tn} of the {agent.total} incidents, or {pc(agent.accuracy)}",
        f"Of the {vendor.tp + vendor.tn} right decisions, {vendor.tn} are calm",
        f"right on {idle.tn} of the {idle.total} calls: **{pc(idle.accuracy)} accurate**",
        f"You heard {vendor.tp + vendor.tn} out of {vendor.total}",
        gain(agent),
        gain(vendor),
        f"with {eager.fp} false alarms, would be {pc(eager.accuracy)} accurate",
    ],
    "03": [
        f"doing nothing scores {pc(idle.accuracy)}",
        f"{agent.tp} of the {agent.flagged} were real. That is {pc(agent.precision)}",
        f"That is {of_flagged(vendor)}: {pc(vendor.precision)}",
        f"The vendor’s {vendor.fn} missed callers",
        f"precision is {of_flagged(idle)}. That is not {pc(0)}",
    ],
    "04": [
        f"says {pc(vendor.accuracy)} and {pc(vendor.precision)}. Meanwhile, {vendor.fn} of your "
        f"{vendor.positives}",
        f"found {agent.tp} of the {agent.positives}. That is {pc(agent.recall)}",
        f"false alarms | {of_flagged(agent)} |",
        f"misses | {agent.tp} of {agent.positives} |",
        f"Precision rose from {pc(agent.precision)} to {pc(swapped.precision)}",
        f"found {swapped.tp} of the {swapped.positives}, so recall fell to {pc(swapped.recall)}",
        f"found {vendor.tp} of the {vendor.positives} frustrated callers. Its recall is "
        f"**{pc(vendor.recall)}**",
        f"become {Fallout().reviews(found=vendor.tp, missed=vendor.fn):g} reviews, and up to "
        f"{lost:g} customers",
        f"up to {lost_unaided:g} customers go. The model saves {lost_unaided - lost:g} at most",
    ],
    "05": [
        f"a recall of {pc(vendor.recall)}",
        f"whose {pc(agent.accuracy)} is the mark to beat",
        f"At {finds_eight} it finds {eight.tp} of the {eight.positives} frustrated callers, for "
        f"{eight.fp} false alarms",
        f"would say {pc(eight.accuracy)} accuracy and {pc(eight.precision)} precision",
        f"From 0.38 to 0.46 it falls from {of_flagged(calls.at(0.38))} to "
        f"{of_flagged(calls.at(0.46))}",
        f"Are {eight.tp - vendor.tp} more finds worth {eight.fp} false alarms",
        f"where precision is {pc(calls.at(0.38).precision)}",
        f"The last 2 cost {calls.at(calls.highest_reaching(recall=1)).fp - eight.fp} more",
    ],
    "06": [
        f"most accurate, {pc(desk.at(most_accurate).accuracy)}, at {most_accurate}",
        f"{agent.fn} misses at {minutes['miss_cost']} and {agent.fp} false alarms at "
        f"{minutes['false_alarm_cost']}: {agent.cost(**minutes):g} minutes",
        f"cheapest threshold is {cheapest}. It costs {best.cost(**minutes):g} minutes, and its "
        f"accuracy is {pc(best.accuracy)}",
        f"it saves {agent.cost(**minutes) - best.cost(**minutes):g} minutes",
        f"with {best.fp + best.fn} mistakes against the agent’s {agent.fp + agent.fn}",
        f"from 25 to 100 minutes and {steady} would stay",
        f"comes to {vendor.cost(**dollars):,g} dollars. Doing nothing costs "
        f"{idle.cost(**dollars):,g}",
        f"a threshold of 1/6 costs {desk.at(1 / 6).cost(**minutes):g} minutes",
        f"Your {pc(vendor.accuracy)} is two points better than doing nothing. Your "
        f"{pc(vendor.precision)} is two calls",
        f"lower the threshold to {calls.cheapest(**dollars, max_flags=12)}",
    ],
}
