"""Practice for lesson 01: the confusion matrix."""

from dataclasses import replace

from lessons_lib.cards.challenge import Challenge
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Number, Option, Prediction
from lessons_lib.stories import service_desk
from lessons_lib.stories.tickets import TICKETS

_agent = service_desk.matrix
_worst = replace(
    _agent, tp=0, fn=_agent.positives, fp=_agent.flagged, tn=_agent.negatives - _agent.flagged
)

prediction = Prediction(
    text=f"{_agent.positives} incidents really were Security, and the agent sent "
    f"{_agent.flagged} to the security team. How many of the {_agent.positives} got there?",
    options=[
        Option(
            f"All {_agent.positives}, along with {_agent.flagged - _agent.positives} that did "
            "not belong",
            "That would be so if the agent erred in one direction only. Mistakes in opposite "
            "directions cancel out in the totals.",
        ),
        Option(
            "Nearly all: the totals are too close for many to have gone astray",
            "Totals can agree while the cases behind them differ. Swap a Security incident with "
            "a Network one and you have two more mistakes, and the same totals.",
        ),
        Option(
            "The totals cannot say: it might even be none",
            f"All {_agent.flagged} could have been Network incidents. In fact {_agent.tp} of the "
            f"{_agent.positives} got there, which only a case-by-case count can show.",
            right=True,
        ),
    ],
)

sorting = [
    Challenge(
        "Send each ticket to the team that you think should have it.",
        lambda now: None not in vars(now).values(),
        "Four were Security: the payroll link, the slow drive, the locked files and the printer. "
        "Nobody could have known them all from one line, and that is the position every "
        "classifier is in.",
        solution={f"ticket_{n}": ticket.actual for n, ticket in enumerate(TICKETS, start=1)},
    )
]

building = [
    Challenge(
        "Build the agent’s day from the four counts above.",
        lambda now: now.matrix == _agent and not now.flipped,
        f"The top row adds up to {_agent.positives} and the left column to {_agent.flagged}: the "
        f"two totals in the report. They share only {_agent.tp} incidents.",
        solution={"tp": 20, "fn": 8, "fp": 12, "tn": 60},
    ),
    Challenge(
        "Keep those counts, and make Network the positive class.",
        lambda now: now.matrix == _agent.flipped() and now.flipped,
        f"No decision changed, yet the {_agent.fn} misses became {_agent.fn} false alarms, and "
        f"the {_agent.fp} false alarms became {_agent.fp} misses.",
        solution={"tp": 20, "fn": 8, "fp": 12, "tn": 60, "flipped": True},
    ),
    Challenge(
        f"Switch back, and build the worst day with the same report: 100 incidents, "
        f"{_agent.positives} actually Security, {_agent.flagged} flagged.",
        lambda now: now.matrix == _worst and not now.flipped,
        "Every attack went to the wrong team, and the report reads just the same.",
        solution={"tp": 0, "fn": 28, "fp": 32, "tn": 40},
    ),
]

worse_mistake = Choice(
    text="The desk can coach the agent out of one kind of mistake. Which argument should "
    "settle the choice?",
    hint="Picture one mistake of each kind. What happens in the hour after it?",
    options=[
        Option(
            f"False alarms, because there are more of them: {_agent.fp} against {_agent.fn}",
            "That counts the mistakes without weighing them. Twelve short interruptions can "
            "matter less than one intruder left alone for an afternoon.",
        ),
        Option(
            "Misses, because a miss is the worse mistake for any classifier",
            "Misses are worse here, but not everywhere. For a spam filter a miss is one "
            "more advert to delete, "
            "while a false alarm can hide a job offer.",
        ),
        Option(
            "Misses, because at this desk each one does far more harm",
            "The matrix gives the counts. Only someone who knows the work can give the weights.",
            right=True,
        ),
    ],
)

name_the_outcome = Choice(
    text="A bank looks for fraud, so fraud is the positive class. Its model blocks your card "
    "while you are buying your own groceries. What is that?",
    hint="Start with the second word: what did the model say? Then ask whether it was right.",
    options=[
        Option(
            "A true positive",
            "The model did say “fraud”, so *positive* is right. But it was wrong to say so.",
        ),
        Option(
            "A false positive",
            "The model said “fraud” (positive), and it was wrong (false): a false alarm.",
            right=True,
        ),
        Option(
            "A false negative",
            "The purchase really was negative, but the second word does not name what the case "
            "really is. It names what the model *said*.",
        ),
        Option(
            "A true negative",
            "It would have been, had the model let the purchase through. What did the model say?",
        ),
    ],
)

other_layout = Number(
    text="A supplier’s tool prints its fraud results as `[[850, 90], [15, 45]]`: a top row, then "
    "a bottom row. Its manual says that rows are actual, columns are predicted, and both run "
    "*genuine* first, then *fraud*. How many frauds did it miss?",
    answer=15,
    unit="frauds",
    working="A miss is actually fraud (their bottom row) and predicted genuine "
    "(their left column).",
    hint="Sketch the table and write the labels on it. A miss is actually "
    "fraud, predicted genuine.",
    slips={
        90: "Top right holds the misses in *our* layout. In theirs it is actually genuine, "
        "predicted fraud: the false alarms. Go by the labels, not the position.",
        45: "Those are actually fraud and predicted fraud: the ones it found.",
        850: "Those are actually genuine and predicted genuine: rightly cleared.",
        60: "That is the whole fraud row, found and missed together.",
        105: "That adds the false alarms to the misses. Only one of the two cells is fraud.",
    },
)

other_class = Number(
    text="A filter sorts 200 emails. With spam as the positive class it has 40 true positives, "
    "3 false positives, 10 false negatives and 147 true negatives. Your colleague treats *real "
    "mail* as the positive class. How many false negatives does she count?",
    answer=3,
    unit="false negatives",
    working="Her misses are real emails that went to junk: the ones that you call false alarms.",
    hint="She is looking for real mail. What has happened to an email that she has missed?",
    slips={
        10: "That is the count with spam as the positive class. Those 10 are spam that reached "
        "the inbox, which for her are false alarms.",
        147: "Those are real emails that reached the inbox: her true positives.",
        40: "Those are spam sent to junk: her true negatives.",
    },
)


def attacks(tp: int, fp: int, fn: int, tn: int) -> int:
    return tp + fn


exercise = Exercise(
    solution=attacks,
    hint="An incident that really was Security ends up in one of two cells. Add them with `+`.",
    lesson="That is the top row. The agent’s choices move cases along it and "
    "never change its total.",
    slips=[
        Slip(
            lambda tp, fp, fn, tn: tp + fp,
            "That is everything *flagged*, so FP and FN are swapped. A false positive is not an "
            "attack; a false negative is.",
        ),
        Slip(lambda tp, fp, fn, tn: tp, "Those are the attacks that were found. Add the missed."),
        Slip(
            lambda tp, fp, fn, tn: fp + tn,
            "That counts the Network incidents, as if Network were the positive class.",
        ),
        Slip(
            lambda tp, fp, fn, tn: tp + tn,
            "That counts the right decisions. *True* says that the decision was right, not that "
            "the incident was an attack.",
        ),
    ],
)
