"""Practice for lesson 06: what mistakes cost."""

from typing import Any

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import ConfusionMatrix, break_even_threshold
from lessons_lib.practice.exercises import MATRICES, Exercise, Slip
from lessons_lib.practice.questions import Choice, Number, Option, Prediction

prediction = Prediction(
    text="The desk’s model is 80% accurate at a threshold of 0.5, and at its most accurate, 85%, "
    "at 0.62. If a miss costs as much as five false alarms, how accurate is it at the threshold "
    "that costs least?",
    options=[
        Option(
            "Under 80%, so worse than the agent",
            "It is 77% accurate at 0.36. It makes more mistakes than the agent, but cheaper ones.",
            right=True,
        ),
        Option(
            "Between 80% and 85%",
            "It pays to go much further. Up to five false alarms are worth it to prevent one miss, "
            "and each such trade adds mistakes.",
        ),
        Option(
            "85%: fewest mistakes means lowest cost",
            "That holds only when both mistakes have the same price.",
        ),
    ],
)

at_the_desk = [
    Challenge(
        "At the starting prices, move to the cheapest threshold. What happens to accuracy?",
        lambda now: now.is_cheapest and (now.miss_cost, now.false_alarm_cost) == (50, 10),
        "310 minutes against the agent’s 520, with 23 mistakes against the agent’s 20.",
        solution={"threshold": 0.36},
    ),
    Challenge(
        "Give both mistakes the same price. Then move the threshold to the ring.",
        lambda now: now.is_cheapest and now.miss_cost == now.false_alarm_cost > 0,
        "0.62, the most accurate threshold. Accuracy is the cost of mistakes at equal prices.",
        solution={"threshold": 0.62, "miss_cost": 10},
    ),
    Challenge(
        "Suppose that a flag locks someone out of their laptop. Price a false alarm at 50 and a "
        "miss at 10, and go to the ring again.",
        lambda now: now.is_cheapest and (now.miss_cost, now.false_alarm_cost) == (10, 50),
        "0.80. Same model and same incidents, but now it should speak only when it is sure.",
        solution={"threshold": 0.8, "miss_cost": 10, "false_alarm_cost": 50},
    ),
]


def _at_starting_prices(now: Any) -> bool:
    return (now.miss_cost, now.false_alarm_cost) == (200, 20)


with_a_limit = [
    Challenge(
        "Move to the cheapest threshold that the team can keep up with.",
        lambda now: now.is_cheapest and now.max_flags == 12 and _at_starting_prices(now),
        "0.38 flags 11 calls, finds 7 callers and costs $680.",
        solution={"threshold": 0.38},
    ),
    Challenge(
        "Find the smallest limit that allows the bottom of the valley, and move "
        "the threshold there.",
        lambda now: now.is_cheapest and now.max_flags == 16 and _at_starting_prices(now),
        "16 reviews bring the cost down to $560. So four more reviews are worth $120, and any "
        "beyond those are worth nothing.",
        solution={"threshold": 0.33, "max_flags": 16},
    ),
]

the_rule = [
    Challenge(
        "Make a miss cost the same as a false alarm.",
        lambda now: now.miss_cost == now.false_alarm_cost > 0,
        "The rule gives 0.5. That is the one case in which it agrees with the usual default.",
        solution={"miss_cost": 10},
    ),
    Challenge(
        "Find prices for which the rule gives 0.25.",
        lambda now: now.miss_cost == 3 * now.false_alarm_cost > 0,
        "A miss at three times a false alarm, not four. Only the ratio matters.",
        solution={"miss_cost": 30},
    ),
]

illness = Choice(
    text="A quick test looks for an illness that is easy to cure early and dangerous late. "
    "Anyone flagged gets a second, harmless test. How should the clinic set it?",
    hint="What does it have to find? And which is the lesser evil, a second test or a late cure?",
    options=[
        Option(
            "A low threshold, for high recall",
            "It has to find nearly everyone who is ill, and the second test makes a false alarm "
            "the lesser evil.",
            right=True,
        ),
        Option(
            "A high threshold, for high precision",
            "That spares some people a harmless test by sending others home ill.",
        ),
        Option(
            "At 0.5, which is fair to both mistakes",
            "These two mistakes do not deserve equal treatment. 0.5 is a default, and knows "
            "nothing about your costs.",
        ),
    ],
)

closing_accounts = Choice(
    text="A shop’s model looks for customers who reuse a $5 voucher. Anyone flagged has their "
    "account closed, with no human check. How should the shop set it?",
    hint="Price one miss. Then price one honest customer thrown out.",
    options=[
        Option(
            "A low threshold, for high recall",
            "That throws out honest customers to save $5 a time. A miss is not always the worse "
            "mistake.",
        ),
        Option(
            "A high threshold, for high precision",
            "It need find only the clear cases. A miss costs $5 and is the lesser evil; a false "
            "alarm costs a customer.",
            right=True,
        ),
        Option(
            "Wherever accuracy is highest",
            "Accuracy prices a lost customer the same as a lost voucher.",
        ),
    ],
)

_parcels = ConfusionMatrix(tp=25, fp=30, fn=4, tn=441)

fresh_cost = Number(
    text=f"A warehouse scanner looks for damaged parcels. Today it found {_parcels.tp}, missed "
    f"{_parcels.fn} and raised {_parcels.fp} false alarms. A miss costs $60 in refunds, and a "
    "false alarm costs $2 to repack. What did its mistakes cost?",
    answer=_parcels.cost(miss_cost=60, false_alarm_cost=2),
    unit="dollars",
    working=f"{_parcels.fn} misses × $60, plus {_parcels.fp} false alarms × $2.",
    hint="Multiply each kind of mistake by its own price, then add.",
    slips={
        _parcels.cost(miss_cost=2, false_alarm_cost=60): "The prices are swapped. The $60 goes "
        "with the misses (FN), and the $2 with the false alarms (FP).",
        _parcels.cost(miss_cost=60, false_alarm_cost=0): "That is the misses alone. Add the "
        "false alarms.",
        _parcels.cost(miss_cost=0, false_alarm_cost=2): "That is the false alarms alone. Add the "
        "misses.",
        _parcels.fn + _parcels.fp: "That counts the mistakes. Each kind needs its price.",
    },
)

fresh_rule = Number(
    text="A model’s scores are calibrated probabilities that a machine will break down. A miss "
    "costs $900, and a needless inspection $100. At what chance of a breakdown does an "
    "inspection break even?",
    answer=break_even_threshold(miss_cost=900, false_alarm_cost=100),
    working="Of 10 such machines, 1 breaks down. Inspect them all and 9 inspections are wasted: "
    "$900. Inspect none and you miss 1: also $900.",
    hint="One miss pays for how many false alarms? How many machines is that in all?",
    slips={
        100 / 900: "1 *to* 9 is not 1 *in* 9. One breakdown and nine false alarms make ten "
        "machines. The same slip turns 1/6 into 1/5.",
        break_even_threshold(miss_cost=100, false_alarm_cost=900): "The prices are swapped. "
        "Costly misses call for a low threshold.",
        0.5: "0.5 breaks even only when both mistakes cost the same.",
    },
)

rule_needs_calibration = Choice(
    text="A vendor’s scores run from 0 to 1, and for you a miss costs five false alarms. Where "
    "should you set the threshold?",
    hint="What did the count of six incidents assume about a score?",
    options=[
        Option(
            "At 1/5, the ratio of the two prices",
            "One miss and five false alarms are six cases, so the rule gives 1/6. And even that "
            "has a condition.",
        ),
        Option(
            "At 1/6, where the two prices break even",
            "Only if the scores are calibrated. Running from 0 to 1 does not make them chances.",
        ),
        Option(
            "Wherever the cost curve is lowest",
            "That works for any scores. It will be near 1/6 if they turn out to be calibrated.",
            right=True,
        ),
    ],
)


def saving(tp: int, fp: int, fn: int, miss_cost: float, alarm_cost: float) -> float:
    return tp * miss_cost - fp * alarm_cost


exercise = Exercise(
    solution=saving,
    inputs=[
        {"tp": m["tp"], "fp": m["fp"], "fn": m["fn"], "miss_cost": miss, "alarm_cost": alarm}
        for m, (miss, alarm) in zip(MATRICES, [(40, 5), (100, 30), (8, 12)], strict=True)
    ],
    hint="With no model, every find would have been a miss too, and there "
    "would be no false alarms.",
    lesson="The misses drop out, because you pay for them either way. If the saving is less than "
    "the model’s price, do not buy it.",
    slips=[
        Slip(
            lambda tp, fp, fn, miss_cost, alarm_cost: fn * miss_cost + fp * alarm_cost,
            "That is the cost with the model. Take it away from the cost without one.",
        ),
        Slip(
            lambda tp, fp, fn, miss_cost, alarm_cost: tp * miss_cost,
            "That is what the finds save. The false alarms eat into it.",
        ),
        Slip(
            lambda tp, fp, fn, miss_cost, alarm_cost: tp * miss_cost - fn * alarm_cost,
            "FP and FN are swapped. The false alarms are `fp`.",
        ),
        Slip(
            lambda tp, fp, fn, miss_cost, alarm_cost: tp * miss_cost + fp * alarm_cost,
            "The false alarms are being added to the saving. Brackets may be missing round the "
            "cost that you subtract.",
        ),
        Slip(
            lambda tp, fp, fn, miss_cost, alarm_cost: fp * alarm_cost - tp * miss_cost,
            "The subtraction is the wrong way round. A useful model should save a positive amount.",
        ),
    ],
)
