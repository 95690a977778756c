"""Practice for lesson 10: more categories, and "I don't know"."""

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import CategoryMatrix
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Number, Option, Prediction

prediction = Prediction(
    text="With five categories, a blind guess is right 1 time in 5. This model is right on 57.5% "
    "of the reports. Of the reports in its *worst* category, how many does it get right?",
    options=[
        Option(
            "About 4 in 10",
            "That supposes that the categories are of similar size. One big one can carry the "
            "whole score.",
        ),
        Option(
            "About 2 in 10, no better than guessing",
            "A model can do worse than guessing on a small category, by never naming it.",
        ),
        Option(
            "None at all",
            "It never once predicts Loss. Nearly all of those reports are filed under Theft.",
            right=True,
        ),
    ],
)

folding = [
    Challenge(
        "Find the category whose precision is undefined.",
        lambda now: now.matrix.flagged == 0,
        "It misses all 79. A lost laptop and a stolen one look the same in the data it was given.",
        solution={"category": "Loss"},
    ),
    Challenge(
        "The security team cares about hacking alone. Give them their matrix.",
        lambda now: now.category == "Hacking",
        "It finds 27 of the 77. A loss filed as a theft is *rightly cleared* here: wrong, but "
        "not their problem.",
        solution={"category": "Hacking"},
    ),
]

abstaining = [
    Challenge(
        "Get at least 80% of the answers right, while answering as many as you can. Finish "
        "with the arrow keys.",
        lambda now: now.cutoff == 0.54,
        "The dashboard now shows a far better precision, and over half of the "
        "reports go to people.",
        solution={"cutoff": 0.54},
    ),
    Challenge(
        "Get over 90% right. Which columns of the matrix are still in use?",
        lambda now: now.matrix.dashboard_precision > 0.9 and now.matrix.answered > 100,
        "Only Theft. It reached that score by never naming a hack.",
        solution={"cutoff": 0.8},
    ),
]

_queues = CategoryMatrix(
    categories=["Billing", "Delivery", "Legal"], counts=[[144, 12, 4], [10, 18, 2], [6, 1, 3]]
)

fresh_macro = Number(
    text="A model routes 200 emails. It gets 144 of the 160 Billing emails right, 18 of the 30 "
    "Delivery ones and 3 of the 10 Legal ones. What is its macro recall?",
    answer=_queues.macro_recall,
    working="The three recalls are 90%, 60% and 30%, and each has one vote.",
    hint="Work out each category’s recall. Then take their plain average.",
    slips={
        _queues.weighted_recall: "That is the weighted recall, which is the accuracy. In a macro "
        "mean, Legal counts as much as Billing.",
        3 * _queues.macro_recall: "That is the sum of the three recalls. Divide it by three.",
        _queues.fold("Billing").recall: "That is Billing alone.",
    },
)

dashboard_words = Number(
    text="A dashboard says that of 500 tickets, the model answered 300 and was right on 270. It "
    "uses the service-desk words from the table above. What does it show as *recall*?",
    answer=270 / 500,
    working="Right, out of all tickets: 270 of 500. It is coverage (60%) times precision (90%).",
    hint="On such a dashboard, an unanswered ticket counts against recall.",
    slips={
        300 / 500: "That is coverage: the share that got any answer, right or wrong. It is never "
        "recall, in the dashboard’s sense or the textbook’s.",
        270 / 300: "That is the dashboard’s precision: right, out of answered.",
        470 / 500: "That counts the 200 unanswered tickets as right.",
    },
)

precision_went_up = Choice(
    text="After a change of settings, a routing dashboard’s precision jumps from 70% to 93%. What "
    "do you look at first?",
    hint="What is the easiest way to be right more often?",
    options=[
        Option(
            "Nothing: the model has improved",
            "The same model scores higher if it keeps quiet on the hard tickets.",
        ),
        Option(
            "How many tickets now go to people",
            "Coverage has probably fallen. A higher cut-off buys precision by handing tickets "
            "back, and the small categories "
            "are often the first to go.",
            right=True,
        ),
        Option(
            "The weighted precision of the answered tickets",
            "That also sees only the answered tickets, so it will have risen in the same way.",
        ),
    ],
)


def left_for_people(tickets: int, coverage: float, precision: float) -> float:
    return tickets * (1 - coverage * precision)


exercise = Exercise(
    solution=left_for_people,
    inputs=[
        {"tickets": 1000, "coverage": 0.6, "precision": 0.9},
        {"tickets": 400, "coverage": 0.25, "precision": 0.8},
        {"tickets": 2500, "coverage": 0.9, "precision": 0.7},
    ],
    hint="A ticket needs nobody only if it is answered *and* right. All the others need someone.",
    lesson="A wrong answer usually costs more than no answer, so price the two apart, as in "
    "lesson 06, before you choose a cut-off.",
    slips=[
        Slip(
            lambda tickets, coverage, precision: tickets * (1 - coverage),
            "Those are the unanswered tickets. Someone has to fix the wrong answers too.",
        ),
        Slip(
            lambda tickets, coverage, precision: tickets * coverage * precision,
            "Those are the tickets that need nobody. You want the rest.",
        ),
        Slip(
            lambda tickets, coverage, precision: tickets * (2 - coverage - precision),
            "That applies the error rate to all tickets. Only answered ones can be wrong.",
        ),
        Slip(
            lambda tickets, coverage, precision: tickets - coverage * precision,
            "Brackets are missing: a share is being taken away from a count.",
        ),
    ],
)
