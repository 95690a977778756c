"""Practice for lesson 11: judge a real model. The questions are the course's final quiz."""

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import PRECISION, ConfusionMatrix
from lessons_lib.practice import lesson03
from lessons_lib.practice.drawing import Setting
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Option, Prediction
from lessons_lib.practice.slips import metric_question

prediction = Prediction(
    text="You try every threshold on half of the breaches, keep the cheapest, and note its cost. "
    "Then you use it on the other half. Over many such trials, how do the two costs compare?",
    options=[
        Option(
            "The same on average, since the halves are alike",
            "They are alike until you tune to one of them. The winner won partly by luck, and "
            "its luck does not come along.",
        ),
        Option(
            "The other half costs more on average",
            "The cost that you noted is flattered by the choosing. Here the other half costs "
            "about 14% more.",
            right=True,
        ),
        Option(
            "The other half costs more every single time",
            "On average, yes. But in any one trial, the luck of the split can outweigh that.",
        ),
    ],
)

choosing = [
    Challenge(
        "On shuffle 1, move to the ring. Only then, open the other half.",
        lambda now: now.on_ring and now.opened and now.unseen > now.seen,
        "The second figure is the one to report. Go back and tune to it, and it is spoiled too.",
        solution={"threshold": 0.07, "opened": True},
    ),
    Challenge(
        "Do the same on other shuffles, in which the ring moves. Find one where the sealed "
        "half is the cheaper.",
        lambda now: now.on_ring and now.opened and now.unseen < now.seen,
        "With 47 hacks in each half, luck can swamp the flattery. One split is a noisy judge.",
        solution={"threshold": 0.07, "shuffle": 7, "opened": True},
    ),
]

slicing = [
    Challenge(
        "Find a slice of 50 or more breaches whose bar does not reach the diagonal.",
        lambda now: not now.fits and now.cases >= 50,
        "The scores say 37.4%, and 34 of the 64 were hacks. Among seven slices, though, one "
        "stray can be chance.",
        solution={"number": 4},
    ),
    Challenge(
        "Find the slice about which you know next to nothing.",
        lambda now: now.cases < 5,
        "The model’s two surest cases were both wrong. Two cases are a warning, not a finding.",
        solution={"number": 7},
    ),
]

_bags = ConfusionMatrix(tp=21, fp=39, fn=9, tn=531, positive="overweight", negative="within limit")

quiz_names = Choice(
    revisit="01",
    text="A smoke alarm stays silent during a fire. With fire as the positive class, what is that?",
    hint="What did the alarm say, and was it right?",
    options=[
        Option("A false positive", "The fire is positive, but the second word is what was *said*."),
        Option("A false negative", "It said “no fire”, and it was wrong: a miss.", right=True),
        Option("A true negative", "It did say “no fire”, but *true* would mean that it was right."),
    ],
)

quiz_baseline = Choice(
    revisit="02",
    text="One invoice in 200 is a duplicate. A checker is 99% accurate. How does that compare "
    "with passing every invoice?",
    hint="How many of 200 invoices does passing them all get right?",
    options=[
        Option("It makes far fewer mistakes", "Passing everything is wrong only 1 time in 200."),
        Option("It makes about as many", "99% is 2 mistakes in 200. Count the other’s."),
        Option(
            "It makes twice as many",
            "Doing nothing scores 99.5%. The checker may still be useful, but accuracy cannot "
            "show it.",
            right=True,
        ),
    ],
)

quiz_precision = metric_question(
    PRECISION,
    _bags,
    Setting("A camera", "bag", "bags", "overweight", "within limit"),
    skill=lesson03.WORK_OUT_PRECISION,
    revisit="03",
    text=f"A camera guesses which of {_bags.total} bags are overweight. It stops {_bags.flagged}, "
    f"of which {_bags.tp} are overweight, and lets {_bags.fn} overweight ones by. What is its "
    "precision?",
)

quiz_recall = Choice(
    revisit="04",
    text="Your team reviews every flag, and finds that 9 in 10 are right. What do you now know "
    "about recall?",
    hint="Where would a miss be?",
    options=[
        Option("Nothing yet", "The misses are among the cases that nobody reviewed.", right=True),
        Option("It is 90%", "That is the precision. Recall starts from the real positives."),
        Option("It is low", "High precision can go with low recall, but it need not."),
    ],
)

quiz_threshold = Choice(
    revisit="05",
    text="You lower a model’s threshold, on the same cases. Which of these cannot happen?",
    hint="Lowering it only ever adds flags.",
    options=[
        Option("Precision rises", "It can, if the new flags are mostly right."),
        Option("Accuracy rises", "It can, if the new flags bring more finds than false alarms."),
        Option("There are more misses", "Every earlier find is still flagged.", right=True),
    ],
)

quiz_cost = Choice(
    revisit="06",
    text="Scores are calibrated, and a miss costs four false alarms. Where is the break-even "
    "threshold?",
    hint="One miss and four false alarms are how many cases?",
    options=[
        Option("0.2", "One positive to four negatives is one case in five.", right=True),
        Option("0.25", "1 *to* 4 is 1 *in* 5."),
        Option("0.8", "That would suit a false alarm that cost four misses."),
    ],
)

quiz_one_number = Choice(
    revisit="07",
    text="Model A has a higher F1 than model B on your cases. What follows?",
    hint="What does F1 know about your prices?",
    options=[
        Option("A’s mistakes cost you less", "F1 has its own exchange rate, and it is not yours."),
        Option("A has the better curve", "F1 judges one threshold. B might win at another."),
        Option("Neither of those", "Price the mistakes, and compare the curves.", right=True),
    ],
)

quiz_prevalence = Choice(
    revisit="08",
    text="A model moves from a ward where an illness is common to a town where it is rare. The "
    "ill and the healthy each look as they did. What falls?",
    hint="Which metric takes cases from both rows of the matrix?",
    options=[
        Option("Recall", "It sees only the ill, who look as they did."),
        Option("Precision", "Fewer finds now sit among more false alarms.", right=True),
        Option("Neither: it is the same model", "Precision depends on the mix as well."),
    ],
)

quiz_uncertainty = Choice(
    revisit="09",
    text="A test on 10,000 cases, 10 of them positive, finds 9. How well do you know the recall?",
    hint="Recall is so many, out of how many?",
    options=[
        Option("To within a point or so", "The 9,990 negative cases say nothing of recall."),
        Option("Only roughly", "9 of 10 gives an interval from 60% to 98%.", right=True),
        Option("Exactly: it is 90%", "It is on those ten. The next ten will differ."),
    ],
)

quiz_coverage = Choice(
    revisit="10",
    text="A routing model answers 40% of tickets, and 95% of its answers are right. What share "
    "of all tickets does it route rightly?",
    hint="Picture 100 tickets.",
    options=[
        Option("38%", "95% of 40%.", right=True),
        Option("40%", "That is the coverage, which includes the wrong answers."),
        Option("95%", "That is out of the answered tickets only."),
    ],
)

quiz_held_out = Choice(
    revisit="11",
    text="A colleague tries 100 thresholds on last month’s cases, and reports the best one’s "
    "cost on those cases. What is wrong?",
    hint="Why might one threshold out of 100 do best on one month?",
    options=[
        Option(
            "Nothing, since the cases are real",
            "They are real, but they chose the threshold. Testing it on them flatters it.",
        ),
        Option(
            "The cost is likely to be too low",
            "Test it on cases that had no part in the choice.",
            right=True,
        ),
        Option(
            "100 thresholds are too few",
            "Trying more would fit that month’s luck more closely still.",
        ),
    ],
)


def break_even_price(extra_finds: int, extra_alarms: int, alarm_cost: float) -> float:
    return extra_alarms * alarm_cost / extra_finds


exercise = Exercise(
    solution=break_even_price,
    inputs=[
        {"extra_finds": 23, "extra_alarms": 146, "alarm_cost": 10},
        {"extra_finds": 6, "extra_alarms": 8, "alarm_cost": 20},
        {"extra_finds": 40, "extra_alarms": 30, "alarm_cost": 2},
    ],
    hint="Work out what the extra false alarms cost in all. Share that among the extra finds.",
    lesson="Your manager need not know the exact price of a miss, only which "
    "side of this it is on.",
    slips=[
        Slip(
            lambda extra_finds, extra_alarms, alarm_cost: extra_finds * alarm_cost / extra_alarms,
            "The finds and the false alarms are swapped. `alarm_cost` goes with the false alarms.",
        ),
        Slip(
            lambda extra_finds, extra_alarms, alarm_cost: extra_alarms * alarm_cost,
            "That is the cost of all the extra false alarms. You need it per extra find.",
        ),
        Slip(
            lambda extra_finds, extra_alarms, alarm_cost: extra_alarms / extra_finds,
            "That is false alarms per find. Each has a price.",
        ),
    ],
)
