"""Practice for lesson 07: one number?"""

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import ConfusionMatrix
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Number, Option, Prediction

prediction = Prediction(
    text="The best-known single number is called F1, and blends precision with recall. Two "
    "models read the same sentences, and get the same F1. How alike will their flags be?",
    options=[
        Option(
            "Much alike: the same score means much the same matrix",
            "One number cannot hold four. Very different matrices boil down to the same F1.",
        ),
        Option(
            "At most, one raises twice as many flags as the other",
            "The gap can be far wider, because F1 lets high precision make up for low recall.",
        ),
        Option(
            "One could raise ten times as many flags",
            "Here one raises 61 flags and the other 700.",
            right=True,
        ),
    ],
)

reading = [
    Challenge(
        "Find the missed sentences that the model was surest were harmless.",
        lambda now: now.cell == "fn" and now.depth == 100,
        "A person sees the complaint at once. No threshold that you could live "
        "with would find these.",
        solution={"cell": "fn", "depth": 100},
    ),
    Challenge(
        "Read the false alarms with the lowest scores. Would you call them wrong?",
        lambda now: now.cell == "fp" and now.depth == 100,
        "One is rated -1.95, a hair short of the line. Some mistakes belong to the label.",
        solution={"cell": "fp", "depth": 100},
    ),
]

weighing = [
    Challenge(
        "Make the cautious model score about twice as much as the eager one.",
        lambda now: 1.8 < now.scores[0] / now.scores[1] < 2.2,
        "A beta near 0.5 is the choice of someone who hates false alarms.",
        solution={"beta": 0.5},
    ),
    Challenge(
        "Now make the eager model win by more than 0.18.",
        lambda now: now.scores[1] - now.scores[0] > 0.18,
        "Neither model changed. Whoever picks beta picks the winner.",
        solution={"beta": 2},
    ),
]

comparing = [
    Challenge(
        "Leave the word list alone. Make the trained model beat it on both counts: more finds, and "
        "fewer false alarms.",
        lambda now: (
            now.second == 0.1
            and now.matrices[0].tp > now.matrices[1].tp
            and now.matrices[0].fp < now.matrices[1].fp
        ),
        "Now it wins whatever your prices are. Its curve showed all along that it could.",
        solution={"first": 0.08},
    ),
    Challenge(
        "Find a threshold for the trained model with a false-alarm rate under 10%, at which two "
        "flags in three are false even so.",
        lambda now: now.matrices[0].false_alarm_rate < 0.1 and now.matrices[0].precision < 1 / 3,
        "Close to the left edge of the ROC chart, and low on the other. Both show the same flags.",
        solution={"first": 0.1},
    ),
]

_filter = ConfusionMatrix(tp=18, fp=2, fn=42, tn=138)

fresh_f1 = Number(
    text=f"A filter for abusive comments finds {_filter.tp}, misses {_filter.fn} and raises "
    f"{_filter.fp} false alarms, in {_filter.total} comments. What is its F1?",
    answer=_filter.f1,
    working="Precision is 0.9 and recall 0.3, so F1 is 2 × 0.9 × 0.3 / (0.9 + 0.3), or 0.45.",
    hint="Work out precision and recall first. Then take twice their product, over their sum.",
    slips={
        (_filter.precision + _filter.recall) / 2: "That is the plain average of precision and "
        "recall. F1 stays nearer to the lower of the two.",
        _filter.f1 / 2: "That is half of it. The formula starts with a 2.",
        _filter.precision: "That is the precision. F1 needs the recall too.",
        _filter.recall: "That is the recall. F1 needs the precision too.",
        _filter.accuracy: "That is the accuracy. F1 ignores the cases rightly cleared.",
        _filter.flipped().f1: "That is F1 with harmless comments as the positive class.",
    },
)

high_auc = Choice(
    text="One payment in 1,000 is fraud. A model for it has a ROC AUC of 0.95. What share of its "
    "flags will be real fraud?",
    hint="A false-alarm rate of 1% looks tiny on a ROC curve. How many of 999 payments is it?",
    options=[
        Option(
            "About 95%",
            "AUC is not precision. It says how often a fraud outscores a genuine payment, and "
            "takes no notice of there being 999 of those for each fraud.",
        ),
        Option(
            "More than half, at least",
            "A high AUC does not promise few false flags. Flag just 1% of the genuine payments, "
            "and they outnumber all the frauds ten to one.",
        ),
        Option(
            "Perhaps only a few",
            "It depends on the threshold and on how rare fraud is. Ask for the precision.",
            right=True,
        ),
    ],
)

low_auc = Choice(
    text="You score a model on thousands of cases, and get a ROC AUC of 0.12. What is the "
    "likeliest explanation?",
    hint="How often does a *negative* case outscore a positive one?",
    options=[
        Option(
            "The sum is wrong, because AUC cannot be under 0.5",
            "It can be anything from 0 to 1. 0.5 is what guessing scores, not the floor.",
        ),
        Option(
            "The scores, or the classes, are the wrong way round",
            "Turned round, the same scores give 0.88.",
            right=True,
        ),
        Option(
            "The model has learned nothing from its training",
            "Then it would score near 0.5. To be wrong so reliably, it has to know something.",
        ),
    ],
)


def balanced_accuracy(tp: int, fp: int, fn: int, tn: int) -> float:
    return (tp / (tp + fn) + tn / (tn + fp)) / 2


exercise = Exercise(
    solution=balanced_accuracy,
    hint="For each row of the matrix, take the share that was sorted rightly. Average the two.",
    lesson="Each class has one vote, however few its cases.",
    slips=[
        Slip(
            lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn),
            "That is plain accuracy, in which the bigger class has more votes.",
        ),
        Slip(
            lambda tp, fp, fn, tn: (tp / (tp + fp) + tn / (tn + fn)) / 2,
            "FP and FN are swapped, so it averages the columns’ precisions and "
            "not the rows’ recalls.",
        ),
        Slip(
            lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp) / 2,
            "Brackets are missing: only the second share is being halved.",
        ),
        Slip(
            lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp),
            "That is the sum of the two recalls. Halve it.",
        ),
        Slip(
            lambda tp, fp, fn, tn: (tp / (tp + fn) + tp / (tp + fp)) / 2,
            "That averages recall with precision. You need the recall of each class.",
        ),
    ],
)
