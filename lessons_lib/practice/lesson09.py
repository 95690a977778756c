"""Practice for lesson 09: how sure are you?"""

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import cases_for_margin
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Number, Option, Prediction

prediction = Prediction(
    text="Suppose that, in the long run, only half of a model’s flags are right. You check two of "
    "them. How often will you see a perfect 2 of 2?",
    options=[
        Option(
            "Hardly ever: under 1 time in 20",
            "It would take five flags in a row to be that rare.",
        ),
        Option(
            "1 time in 4",
            "It is two heads in two tosses of a coin. A mediocre model looks perfect quite often.",
            right=True,
        ),
        Option("Half the time", "That is the chance for one flag. Both have to be right."),
    ],
)

resampling = [
    Challenge(
        "At a true recall of 70%, enlarge the test sets until all 100 measure from 60% to 80%.",
        lambda now: now.true_recall == 70 and now.lowest >= 0.6 and now.highest <= 0.8,
        "It takes well over 100 frustrated callers in each, which means well over 1,000 calls.",
        solution={"positives": 150},
    ),
    Challenge(
        "Show the intervals, which are each test’s margin of error. With the largest test sets, "
        "does every one reach the dashed line?",
        lambda now: now.intervals and now.positives == 300,
        "Not quite. More cases make the intervals shorter, but about 1 in 20 still falls short.",
        solution={"positives": 300, "intervals": True},
    ),
]

planning = [
    Challenge(
        "Check every one of the 2,000 flagged calls, but only 100 cleared ones.",
        lambda now: (now.flagged_checked, now.cleared_checked, now.per_hundred) == (2000, 100, 1),
        "Twice the work, and an interval over twice as wide. The doubt is all in the other pile.",
        solution={"flagged_checked": 2000, "cleared_checked": 100},
    ),
    Challenge(
        "Leave the third slider at 1. Narrow the interval to 15 points or less, on "
        "2,500 checks at most.",
        lambda now: now.per_hundred == 1 and now.width <= 0.15 and now.checks <= 2500,
        "Nearly all of the effort goes on calls that the model said were fine.",
        solution={"flagged_checked": 200, "cleared_checked": 2300},
    ),
]

rescued = Choice(
    text="A sales tool flags deals that are about to fall through. Its maker says: “Last month it "
    "rescued $50,000 of sales, so it clearly catches most of them.” What does the figure tell you "
    "about recall?",
    hint="Recall is finds out of finds and misses. Which of those does the figure describe?",
    options=[
        Option(
            "That it is high, since the sum is large",
            "Finds say nothing of misses. $50,000 could be out of $60,000 at risk, or out of "
            "$5 million.",
        ),
        Option(
            "Nothing, until someone checks the flagged deals one by one",
            "That would give you the precision. The misses are not among the flagged deals.",
        ),
        Option(
            "Nothing, until someone checks deals that it did not flag",
            "Only there can a miss turn up. It is also worth asking how many of the rescued "
            "deals would have closed anyway.",
            right=True,
        ),
    ],
)

fresh_audit = Number(
    text="A filter blocked 400 emails, and you confirm that 300 of them were phishing. It let "
    "20,000 through. You check 500 of those at random, and 5 are phishing. Estimate its recall.",
    answer=300 / (300 + 200),
    working="5 in 500 is 1%, and 1% of 20,000 is 200 missed. So it found 300 of about 500. With "
    "only 5 seen, that estimate is rough.",
    hint="Scale the 5 up to the whole pile that was let through, before you work out recall.",
    slips={
        300 / 305: "That takes the 5 you saw for all the misses. You looked at only 1 in 40 of "
        "the emails let through.",
        300 / 400: "That is the precision: 300 of the 400 blocked.",
        400 / 600: "That counts all 400 blocked emails as finds. Only 300 were.",
        495 / 500: "That is the share of the emails let through that were honest.",
    },
)

_needed = cases_for_margin(0.1, expected=0.7)

how_many = Number(
    text=f"To measure a recall near 70% to within about 10 points, you need {_needed} positive "
    "cases. One parcel in 50 is damaged. On average, how many must you open at "
    "random to get that many?",
    answer=_needed * 50,
    unit="parcels",
    working=f"Only damaged parcels count towards recall, and it takes 50 parcels to get each of "
    f"the {_needed}.",
    hint="Recall is so many, out of which parcels?",
    slips={
        _needed: f"Those {_needed} have to be *damaged* parcels. Sound ones say nothing of recall.",
        _needed / 50: "That divides by 50. Rare cases call for more parcels, not fewer.",
    },
)

is_b_better = Choice(
    text="Two models are run on the same 200 frauds. A finds 150 and B finds 156. What would best "
    "tell you whether B’s recall is really higher?",
    hint="A fraud that both found, or both missed, does not separate them.",
    options=[
        Option(
            "How many frauds only A found, and how many only B",
            "A split of 0 to 6 is hard to put down to luck (p = 0.03). A split of 30 to 36 is "
            "easy (p = 0.54).",
            right=True,
        ),
        Option(
            "The two recalls: 78% is more than 75%",
            "It is on these 200. Another 200 could well turn the order round.",
        ),
        Option(
            "Whether the intervals of the two recalls overlap",
            "Separate intervals ignore that both sat the same exam. If B found every fraud that "
            "A did and 6 more, that is evidence, although the intervals overlap.",
        ),
    ],
)


def audited_recall(found: int, cleared: int, checked: int, misses_seen: int) -> float:
    return found / (found + cleared * misses_seen / checked)


exercise = Exercise(
    solution=audited_recall,
    inputs=[
        {"found": 120, "cleared": 9000, "checked": 300, "misses_seen": 6},
        {"found": 45, "cleared": 2000, "checked": 400, "misses_seen": 3},
        {"found": 800, "cleared": 50000, "checked": 1000, "misses_seen": 4},
    ],
    hint="Scale `misses_seen` up to all the cleared cases. Then it is found / (found + missed).",
    lesson="Report it with an interval: it rests on the few misses that you saw.",
    slips=[
        Slip(
            lambda found, cleared, checked, misses_seen: found / (found + misses_seen),
            "That takes the misses you saw for all there are. Scale them up first.",
        ),
        Slip(
            lambda found, cleared, checked, misses_seen: found / (found + misses_seen / checked),
            "That adds the *rate* of misses. Multiply it by the number cleared.",
        ),
        Slip(
            lambda found, cleared, checked, misses_seen: 1 + cleared * misses_seen / checked,
            "Brackets are missing round the sum that you divide by.",
        ),
        Slip(
            lambda found, cleared, checked, misses_seen: cleared * misses_seen / checked,
            "Those are the misses, rightly scaled up. Now work out recall from them.",
        ),
        Slip(
            lambda found, cleared, checked, misses_seen: 1 - misses_seen / checked,
            "That is the share of cleared cases that were rightly cleared. Recall starts from "
            "the positive cases.",
        ),
    ],
)
