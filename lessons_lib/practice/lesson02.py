"""Practice for lesson 02: accuracy and its trap."""

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import ACCURACY, ConfusionMatrix
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Number, Option, Prediction
from lessons_lib.practice.slips import metric_question
from lessons_lib.stories import call_centre, service_desk

prediction = Prediction(
    text="A rival offers a model for free. It never listens to the call, and says “calm” every "
    "time. How accurate is it?",
    options=[
        Option(
            "0%",
            "It does find nobody. But it gets credit for every calm caller that it calls calm.",
        ),
        Option(
            "50%",
            "A coin would score about half. This model does better, by always betting on the "
            "common answer.",
        ),
        Option(
            "90%",
            "It is right about every calm caller, and 90 of the 100 are calm.",
            right=True,
        ),
        Option("100%", "It is never wrong about a calm caller, but it is about all the others."),
    ],
)

vendor_accuracy = metric_question(
    ACCURACY,
    call_centre.matrix,
    text="Check the vendor’s claim. Type the sum for accuracy, from the matrix above, in the form "
    "(1 + 3) / 50.",
    cases="calls",
)

doing_nothing = [
    Challenge(
        "Leave the claim at 92%. How rare must frustration be for doing nothing to match it?",
        lambda now: now.claim == 92 and now.lead == 0,
        "On a slightly happier day, the free model could print the same brochure.",
        solution={"positives": 8},
    ),
    Challenge(
        "Make a claim of 98% worse than doing nothing, with at least one caller to find.",
        lambda now: now.claim == 98 and now.lead < 0 and now.positives > 0,
        "The rarer the problem, the more impressive it looks to ignore it.",
        solution={"positives": 1, "claim": 98},
    ),
    Challenge(
        "Put in the service desk’s numbers: 28 in every 100, and 80%.",
        lambda now: (now.positives, now.claim) == (service_desk.matrix.positives, 80),
        "The agent’s 80% is 8 points above its baseline. The vendor’s 92% is only 2 above its own.",
        solution={"positives": 28, "claim": 80},
    ),
]

_welds = ConfusionMatrix(tp=18, fp=22, fn=6, tn=154, positive="faulty", negative="sound")

fresh_accuracy = metric_question(
    ACCURACY,
    _welds,
    text=f"A camera inspects {_welds.total} welds for faults. It finds {_welds.tp} faulty ones, "
    f"misses {_welds.fn}, raises {_welds.fp} false alarms and rightly clears {_welds.tn}. "
    "What is its accuracy?",
    cases="welds",
)

fresh_baseline = Number(
    text=f"For the same {_welds.total} welds, what accuracy would you get with the lens cap on, "
    "clearing every one?",
    answer=_welds.flagging_nothing().accuracy,
    working=f"{_welds.negatives} of the {_welds.total} welds are sound. So the lens cap is more "
    f"accurate than the camera, and it lets {_welds.positives} faulty welds through where the "
    f"camera lets {_welds.fn}.",
    hint="Clearing everything is right for each weld that really is sound. Two cells hold those.",
    slips={
        _welds.tn / _welds.total: f"The {_welds.fp} false alarms were sound welds too. With the "
        "cap on they are rightly cleared.",
        _welds.cleared / _welds.total: "That is the share that the camera cleared, so FP and FN "
        "are swapped. You need the share that really is sound: the bottom row.",
        0: "It finds no fault. But accuracy also gives credit for every sound weld cleared.",
        _welds.accuracy: "That is the camera’s own accuracy. With the cap on, nothing is flagged.",
        _welds.flagging_everything().accuracy: "That is the score for flagging every weld.",
    },
)

is_it_good = Choice(
    text="A brochure says that a model for spotting fraudulent insurance claims is 96% "
    "accurate. What do you know so far?",
    hint="What would “nothing is fraud” score?",
    options=[
        Option(
            "It could be worse than having no model",
            "If 3 claims in 100 are fraud, doing nothing scores 97%. If half are, 96% is a feat.",
            right=True,
        ),
        Option(
            "It is a good model: only 4 claims in 100 go wrong",
            "Those 4 might be all the fraud there is. A high accuracy is good only next to a "
            "lower baseline.",
        ),
        Option(
            "It catches 96 of every 100 fraudulent claims",
            "Accuracy counts all claims, and most of them are honest. The model could be 96% "
            "accurate and catch no fraud at all.",
        ),
    ],
)


def do_nothing_accuracy(tp: int, fp: int, fn: int, tn: int) -> float:
    return (fp + tn) / (tp + fp + fn + tn)


exercise = Exercise(
    solution=do_nothing_accuracy,
    hint="Clearing everything is right for every case that really is negative. Add the two cells "
    "of that row, in brackets, and divide by all four, in brackets.",
    lesson="Any matrix carries its own baseline: the bottom row’s share of the total.",
    slips=[
        Slip(
            lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn),
            "That is the model’s own accuracy. A model that flags nothing has no finds.",
        ),
        Slip(
            lambda tp, fp, fn, tn: tn / (tp + fp + fn + tn),
            "The false alarms are negatives too. Flag nothing, and they are rightly cleared.",
        ),
        Slip(
            lambda tp, fp, fn, tn: (fn + tn) / (tp + fp + fn + tn),
            "FP and FN are swapped. A false negative really is positive, so it stays a mistake.",
        ),
        Slip(
            lambda tp, fp, fn, tn: (tp + fn) / (tp + fp + fn + tn),
            "That is the score for flagging everything, which takes the wrong class as negative.",
        ),
        Slip(
            lambda tp, fp, fn, tn: fp + tn / (tp + fp + fn + tn),
            "Brackets are missing round the top. Python divides before it adds.",
        ),
        Slip(
            lambda tp, fp, fn, tn: (fp + tn) / tp + fp + fn + tn,
            "Brackets are missing round the bottom. Python divides before it adds.",
        ),
        Slip(
            lambda tp, fp, fn, tn: fp + tn / tp + fp + fn + tn,
            "Brackets are missing round both sums. Python divides before it adds.",
        ),
    ],
)
