"""Practice for lesson 05: the threshold."""

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import ACCURACY, ThresholdSweep
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Number, Option, Prediction
from lessons_lib.stories import call_centre, service_desk

_desk, _calls = service_desk.model, call_centre.model

prediction = Prediction(
    text="The vendor’s model finds 2 of the 10 frustrated callers, with no false alarms among "
    "the 90 calm ones. Adjusted until it finds 8, how many false alarms will it raise?",
    options=[
        Option(
            "Still none",
            "That would need 8 frustrated callers to score above every calm one. Only 2 do.",
        ),
        Option(
            "About 10",
            "At a threshold of 0.33 the same model finds 8, with 8 false alarms.",
            right=True,
        ),
        Option(
            "About 70",
            "That is the price of flagging 8 in 10 callers at random. A model that gives the "
            "frustrated higher scores does far better.",
        ),
    ],
)

at_the_desk = [
    Challenge(
        "Beat the agent’s 80% accuracy by as much as you can.",
        lambda now: now.matrix.accuracy == ACCURACY.along(_desk).max(),
        "85%, at 0.62. It misses 11 attacks where the agent missed 8. Is that an improvement?",
        solution={"threshold": 0.62},
    ),
    Challenge(
        "The auditor wants a recall of at least 85%. Find the highest threshold that gives it.",
        lambda now: now.threshold == _desk.highest_reaching(recall=0.85),
        "0.42 finds 24 of 28. Going lower than you must adds false alarms.",
        solution={"threshold": 0.42},
    ),
]

in_the_call_centre = [
    Challenge(
        "Find the highest threshold that finds 8 of the 10 frustrated callers.",
        lambda now: now.threshold == _calls.highest_reaching(recall=0.8),
        "Four times the finds, and accuracy falls to 90%, the same as doing nothing.",
        solution={"threshold": 0.33},
    ),
    Challenge(
        "Start at 0.38, where precision is 63.6%. *Raise* the threshold until it falls to 50%.",
        lambda now: now.threshold > 0.38 and now.matrix.precision == 0.5,
        "On the way up you dropped 4 frustrated callers and only 1 calm one.",
        solution={"threshold": 0.46},
    ),
    Challenge(
        "Find all 10, with as few false alarms as you can.",
        lambda now: now.threshold == _calls.highest_reaching(recall=1),
        "The first 8 cost 8 false alarms. The last 2 cost 46 more.",
        solution={"threshold": 0.12},
    ),
]

_frauds, _genuine = [0.9, 0.7, 0.6, 0.4, 0.2], [0.8, 0.5, 0.3, 0.1]
_payments = ThresholdSweep.from_scores(
    [True] * len(_frauds) + [False] * len(_genuine), _frauds + _genuine
)
_cut = _payments.at(0.6)

recall_at_a_cut = Number(
    text=f"Five fraudulent payments score {', '.join(map(str, _frauds))}. Four genuine ones score "
    f"{', '.join(map(str, _genuine))}. What is the recall at a threshold of 0.6?",
    answer=_cut.recall,
    working=f"{_cut.tp} of the {_cut.positives} frauds score 0.6 or more.",
    hint="Recall needs only the frauds. How many of them score at or above the threshold?",
    slips={
        _payments.at(0.61).recall: "That leaves out the fraud that scores exactly 0.6, or counts "
        "the ones below. A score at or above the threshold is flagged.",
        _cut.precision: f"That is the precision: {_cut.tp} of the {_cut.flagged} flagged. Recall "
        "starts from the five frauds.",
        _cut.accuracy: "That is the accuracy, over all nine payments. Recall starts from the five "
        "frauds.",
        _cut.flagged / _cut.total: "That is the share of all payments that were flagged.",
    },
)

raising_it = Choice(
    text="You raise a model’s threshold and run it on the same cases. Which of these is certain?",
    hint="Raising it only ever takes flags away. The flags it takes could be right or wrong.",
    options=[
        Option(
            "Precision rises",
            "It usually does. But if the flags you lose were mostly right, it dips, as it does "
            "in the call centre between 0.38 and 0.46.",
        ),
        Option(
            "Accuracy rises",
            "You lose false alarms, which helps, and finds, which hurts. Either can win.",
        ),
        Option(
            "Recall falls",
            "Nearly. If the only flags you lose are false alarms, recall stays where it is.",
        ),
        Option(
            "Recall does not rise",
            "No new case is flagged, so there can be no new find.",
            right=True,
        ),
    ],
)

two_brochures = Choice(
    text="Two spam filters are tested on the same emails. A has 95% precision and 40% recall. "
    "B has 70% precision and 80% recall. Which has the better model inside?",
    hint="Could one curve pass through both points?",
    options=[
        Option(
            "A, because its flags are more trustworthy",
            "B might be as precise with a higher threshold. You have seen one point of each.",
        ),
        Option(
            "They could be the same model",
            "One curve can pass through both points. Ask for the curves, or for each one’s "
            "precision at the recall that you need.",
            right=True,
        ),
        Option(
            "B, because it finds twice as much",
            "A might find as much with a lower threshold. You have seen one point of each.",
        ),
    ],
)


def recall_at(scores: list[float], threshold: float) -> float:
    found = sum(score >= threshold for score in scores)
    return found / len(scores)


exercise = Exercise(
    solution=recall_at,
    inputs=[
        {"scores": [0.9, 0.8, 0.5, 0.5, 0.1], "threshold": 0.5},
        {"scores": [0.95, 0.6, 0.35, 0.2], "threshold": 0.7},
        {"scores": [0.8, 0.7, 0.6, 0.45, 0.3, 0.3, 0.2, 0.1], "threshold": 0.3},
    ],
    hint="Replace the dots with the test for one `score` being flagged. `sum` then counts the "
    "scores that pass it.",
    lesson="It never saw a negative case. Recall does not depend on them.",
    slips=[
        Slip(
            lambda scores, threshold: sum(s > threshold for s in scores) / len(scores),
            "A score equal to the threshold is flagged too. Use `>=`.",
        ),
        Slip(
            lambda scores, threshold: sum(s < threshold for s in scores) / len(scores),
            "That is the share missed. High scores are the flagged ones.",
        ),
        Slip(
            lambda scores, threshold: sum(s <= threshold for s in scores) / len(scores),
            "The sign points the wrong way, as if low scores were the positive ones.",
        ),
        Slip(
            lambda scores, threshold: sum(s >= 0.5 for s in scores) / len(scores),
            "That always cuts at 0.5. Use `threshold`.",
        ),
    ],
)
