"""Practice for lesson 04: recall."""

from dataclasses import replace

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import RECALL, ConfusionMatrix
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Option, Prediction
from lessons_lib.practice.slips import metric_question
from lessons_lib.stories import service_desk

_agent = service_desk.matrix
_swapped = replace(_agent, fp=_agent.fn, fn=_agent.fp)

prediction = Prediction(
    text=f"Yesterday the agent had {_agent.fp} false alarms and {_agent.fn} misses. Today it is "
    f"the other way round: {_swapped.fp} false alarms and {_swapped.fn} misses. The other two "
    "counts are the same. Your dashboard shows only accuracy and precision. Going by "
    "those two numbers, how does today look?",
    options=[
        Option(
            "Better than yesterday",
            "Accuracy stays at 80%, and precision rises from 62.5% to 71.4%, on the day that "
            "more attacks got through. It rises because there are fewer false alarms, and knows "
            "nothing of the misses.",
            right=True,
        ),
        Option(
            "Just the same",
            "Accuracy is the same, with 20 mistakes on each day. But precision notices that "
            "there are fewer false alarms.",
        ),
        Option(
            "Worse than yesterday",
            "Today is worse, with four more attacks missed. Neither number on the dashboard can "
            "tell you so.",
        ),
    ],
)

swapping = [
    Challenge(
        f"Swap the mistakes: {_swapped.fp} false alarms and {_swapped.fn} misses.",
        lambda now: now.matrix == _swapped,
        "Precision and recall trade places, and accuracy does not stir. Only recall reports the "
        "extra misses.",
        solution={"fp": 8, "fn": 12},
    ),
    Challenge(
        "Reset. Move one slider to pull recall down to 50% or less, leaving precision as it is.",
        lambda now: now.matrix.recall <= 0.5 and replace(now.matrix, fn=_agent.fn) == _agent,
        "Misses are no part of precision. Add as many as you like and it stays at 62.5%.",
        solution={"fn": 20},
    ),
    Challenge(
        "Reach 100% recall with no skill at all, on the same 28 Security and 72 Network incidents.",
        lambda now: now.matrix == _agent.flagging_everything(),
        "Flag everything and you miss nothing. Precision falls to 28%, and the security team "
        "does the agent’s job.",
        solution={"tp": 28, "fn": 0, "fp": 72, "tn": 0},
    ),
]

losing = [
    Challenge(
        "With the assumptions as they are, get the loss down to 30 customers.",
        lambda now: (now.found, now.reviewing, now.per_review, now.won_back) == (8, 50, 30, 100),
        "It takes a recall of 80%. Each caller found is worth up to 15 customers.",
        solution={"found": 8},
    ),
    Challenge(
        "Reset. Suppose that only half of the callers you find are won back.",
        lambda now: (now.found, now.reviewing, now.per_review, now.won_back) == (2, 50, 30, 50),
        "The model now saves 15. A find is worth only what you do with it.",
        solution={"won_back": 50},
    ),
    Challenge(
        "With 2 callers found, push all three assumptions to their maximum. What share of the loss "
        "does the model save now?",
        lambda now: (now.found, now.reviewing, now.per_review, now.won_back) == (2, 100, 50, 100),
        "100 of 500: still a fifth. Assumptions set the size of the loss, but recall caps the "
        "share that you can save.",
        solution={"reviewing": 100, "per_review": 50},
    ),
]

_scans = ConfusionMatrix(tp=34, fp=102, fn=6, tn=358, positive="ill", negative="healthy")

fresh_recall = metric_question(
    RECALL,
    _scans,
    text=f"A clinic screens {_scans.total} people for an illness. The test flags {_scans.flagged} "
    f"of them, of whom {_scans.tp} are ill. Among the {_scans.cleared} it clears, {_scans.fn} are "
    "ill. What is its recall?",
    cases="people",
)

why_precision_rose = Choice(
    text="From May to June, a fraud model’s finds stayed at 60. Its misses rose from 15 to 40, "
    "and its precision rose from 60% to 75%. Why did precision rise?",
    hint="Which two counts are in the formula for precision?",
    options=[
        Option(
            "More misses push precision up",
            "Misses are not in precision at all: it is TP / (TP + FP). They rose in the same "
            "month, but did not do the pushing.",
        ),
        Option(
            "There were fewer false alarms",
            "They fell from 40 to 20. With the finds fixed, nothing else can move precision.",
            right=True,
        ),
        Option(
            "Recall fell, and the two must add up to the same total",
            "They often pull against each other, but no sum ties them. A better model can raise "
            "both.",
        ),
    ],
)

not_coverage = Choice(
    text="A vendor says: “Our model gives a prediction for 95% of tickets, so its recall on "
    "Security is 95%.” Is that so?",
    hint="Suppose that every one of its predictions is “Network”.",
    options=[
        Option(
            "No: its recall could be as low as 0%",
            "The 95% is coverage: the share that get any answer. Recall is the share of real "
            "positives that get flagged.",
            right=True,
        ),
        Option(
            "Yes: recall is the share of tickets that get a prediction",
            "That share is called coverage. A model can answer every ticket with “Network”, and "
            "so find no attack at all.",
        ),
        Option(
            "No: that figure is its precision",
            "Precision asks whether the flags were right. The vendor has not compared a single "
            "prediction with the truth.",
        ),
    ],
)


def recall_from_report(flagged: int, false_alarms: int, positives: int) -> float:
    return (flagged - false_alarms) / positives


exercise = Exercise(
    solution=recall_from_report,
    inputs=[
        {"flagged": 50, "false_alarms": 20, "positives": 40},
        {"flagged": 12, "false_alarms": 3, "positives": 45},
        {"flagged": 200, "false_alarms": 130, "positives": 80},
    ],
    hint="The finds are the flags that were not false alarms. Divide them by "
    "all there was to find.",
    lesson="Two of the three inputs come from checking flags. The third is the hard one to get.",
    slips=[
        Slip(
            lambda flagged, false_alarms, positives: (flagged - false_alarms) / flagged,
            "That is precision: finds out of flags. Recall is finds out of real positives.",
        ),
        Slip(
            lambda flagged, false_alarms, positives: flagged / positives,
            "That counts every flag as a find. Take the false alarms away first.",
        ),
        Slip(
            lambda flagged, false_alarms, positives: flagged - false_alarms / positives,
            "Brackets are missing. Python divides before it subtracts.",
        ),
        Slip(
            lambda flagged, false_alarms, positives: (positives - false_alarms) / positives,
            "That treats the false alarms as misses, so FP and FN are swapped. False alarms come "
            "out of the flags.",
        ),
    ],
)
