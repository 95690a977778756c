"""Practice for lesson 03: precision."""

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import PRECISION, ConfusionMatrix
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Option, Prediction
from lessons_lib.practice.slips import metric_question

prediction = Prediction(
    text="There are 10 frustrated callers. What is the fewest that a model can find and still "
    "truthfully claim 100% precision?",
    options=[
        Option(
            "One",
            "Flag a single caller, be right, and every flag you raised was right.",
            right=True,
        ),
        Option(
            "More than half",
            "Precision sets no minimum. It looks at the flags that were raised, however few.",
        ),
        Option(
            "All 10",
            "That is how the claim sounds. But it promises only that the flags are right, and "
            "says nothing of callers who were never flagged.",
        ),
    ],
)

at_the_desk = [
    Challenge(
        "Raise precision to exactly 80% with the same 20 attacks found.",
        lambda now: (now.matrix.tp, now.matrix.fp) == (20, 5),
        "20 of 25. Fewer false alarms is the honest way to raise precision.",
        solution={"fp": 5},
    ),
    Challenge(
        "Now keep precision at 80% while finding only 4 attacks.",
        lambda now: (now.matrix.tp, now.matrix.fp) == (4, 1),
        "4 of 5. The same precision, with 24 attacks missed where there were 8.",
        solution={"tp": 4, "fp": 1},
    ),
]

gaming = [
    Challenge(
        "Keep precision at 100% while missing as many frustrated callers as you can.",
        lambda now: (now.matrix.tp, now.matrix.fp) == (1, 0),
        "One sure case is all it takes. The other 9 lie outside the outlined cells.",
        solution={"tp": 1},
    ),
    Challenge(
        "Go one further, and flag nobody.",
        lambda now: now.matrix.flagged == 0,
        "0 of 0 is neither 0% nor 100%. There are no flags to judge.",
        solution={"tp": 0},
    ),
    Challenge(
        "Find all 10, with a precision of only 50%.",
        lambda now: (now.matrix.tp, now.matrix.fp) == (10, 10),
        "Half the precision, for five times the callers found. Which would you rather buy?",
        solution={"tp": 10, "fp": 10},
    ),
]

_payments = ConfusionMatrix(tp=36, fp=54, fn=12, tn=898, positive="fraudulent", negative="genuine")

fresh_precision = metric_question(
    PRECISION,
    _payments,
    text=f"A bank’s model checks {_payments.total:,} payments for fraud. It finds {_payments.tp} "
    f"frauds, misses {_payments.fn}, raises {_payments.fp} false alarms and rightly clears "
    f"{_payments.tn}. What is its precision?",
    cases="payments",
)

perfect_precision = Choice(
    text="A spam filter had 100% precision last month. Which of these can you be sure of?",
    hint="Precision looks at one folder only. Which?",
    options=[
        Option(
            "No spam reached the inbox",
            "That would mean no misses, and precision never looks at the unflagged. The inbox "
            "could be full of spam.",
        ),
        Option(
            "No real email went to junk",
            "Every flag was right, so there were no false alarms. That is all it says.",
            right=True,
        ),
        Option(
            "It made no mistakes at all",
            "That would be 100% accuracy. Precision rules out only one of the two mistakes.",
        ),
    ],
)

brackets = Choice(
    text="A model has 30 finds in cell A1 and 10 false alarms in B1. Your colleague’s "
    "spreadsheet works out precision as `=A1/A1+B1`. What does it show?",
    hint="Spreadsheets, like Python, divide before they add.",
    options=[
        Option("0.75", "That is the true precision, 30 / (30 + 10). The formula has no brackets."),
        Option("3", "That is 30 / 10. The formula starts by dividing A1 by itself."),
        Option(
            "11",
            "30 / 30 is 1, and adding 10 makes 11. A precision above 1 always means a slip.",
            right=True,
        ),
    ],
)

quiet_week = Choice(
    text="A model flagged nothing all week, and 6 frauds went through. What should the "
    "dashboard show for precision?",
    hint="Write it as “so many of so many flags”.",
    options=[
        Option("100%", "It raised no false alarm, but no true one either. Silence is not perfect."),
        Option(
            "0%",
            "That would say that it raised flags and all were wrong, which is a different "
            "problem with a different cure.",
        ),
        Option(
            "Undefined",
            "There is no share of zero flags. The 6 misses need a different metric.",
            right=True,
        ),
    ],
)


def flags_per_find(tp: int, fp: int, fn: int, tn: int) -> float:
    return (tp + fp) / tp


exercise = Exercise(
    solution=flags_per_find,
    hint="Count everything that was flagged, in brackets, and share it out among the finds.",
    lesson="It is precision upside down: at 25% precision, the team opens four flags per find.",
    slips=[
        Slip(
            lambda tp, fp, fn, tn: tp / (tp + fp),
            "That is precision: finds per flag. The team wants flags per find.",
        ),
        Slip(
            lambda tp, fp, fn, tn: (tp + fn) / tp,
            "FP and FN are swapped. Misses are never flagged, so the team never opens them.",
        ),
        Slip(
            lambda tp, fp, fn, tn: tp + fp / tp,
            "Brackets are missing. Python divides `fp` by `tp` first, and then adds.",
        ),
        Slip(
            lambda tp, fp, fn, tn: fp / tp,
            "That is false alarms per find. The team has to open the real ones too.",
        ),
        Slip(
            lambda tp, fp, fn, tn: (tn + fn) / tn,
            "That reads the cleared column, as if the other class were the positive one.",
        ),
    ],
)
