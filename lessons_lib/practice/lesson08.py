"""Practice for lesson 08: when the mix changes."""

from lessons_lib.cards.challenge import Challenge
from lessons_lib.metrics import expected_counts, precision_at
from lessons_lib.practice.exercises import Exercise, Slip
from lessons_lib.practice.questions import Choice, Number, Option, Prediction

prediction = Prediction(
    text="The model works on your calls exactly as well as it did in the test. But on the "
    "orders line, only 1 caller in 100 is frustrated. Of every 10 flags, how many will be real?",
    options=[
        Option(
            "About 1",
            "In 1,000 calls it finds 9 and raises 89 false alarms.",
            right=True,
        ),
        Option(
            "About 5",
            "That is what you would get if 1 caller in 11 were frustrated. At 1 in 100 it is far "
            "worse.",
        ),
        Option(
            "About 9, as in the test",
            "Recall carries over from the test. Precision does not, because the calm callers who "
            "produce the false alarms now vastly outnumber the rest.",
        ),
    ],
)

diluting = [
    Challenge(
        "Leave the model as it is. Find the prevalence at which half of the flags are false.",
        lambda now: (now.prevalence, now.recall, now.false_alarm_rate) == (9, 90, 9),
        "81 finds and 82 false alarms. It happens about when prevalence sinks to the "
        "false-alarm rate.",
        solution={"prevalence": 9},
    ),
    Challenge(
        "At a prevalence of 1%, try to rescue precision with a perfect recall.",
        lambda now: (now.prevalence, now.recall, now.false_alarm_rate) == (1, 100, 9),
        "One more find among 89 false alarms. Recall is not the problem.",
        solution={"prevalence": 1, "recall": 100},
    ),
    Challenge(
        "At 1%, with recall back at 90%, get precision to 50% or more.",
        lambda now: (now.prevalence, now.recall) == (1, 90) and now.matrix.precision >= 0.5,
        "The false-alarm rate has to fall tenfold. On rare cases, that is the number to ask about.",
        solution={"prevalence": 1, "false_alarm_rate": 0.9},
    ),
]

_clinic = expected_counts(prevalence=0.02, recall=0.8, false_alarm_rate=0.05)

screening = Number(
    text="Of the people who come to a clinic, 2% have an illness. A test finds 80% of those who "
    "have it, and wrongly flags 5% of those who do not. You are flagged. What is the chance that "
    "you have it?",
    answer=_clinic.precision,
    working=f"Of 1,000 people, {_clinic.positives} are ill and {_clinic.tp} of them are flagged. "
    f"So are {_clinic.fp} of the {_clinic.negatives} healthy. That is {_clinic.tp} of "
    f"{_clinic.flagged}.",
    hint="Picture 1,000 people. How many are ill and flagged? How many are healthy and flagged?",
    slips={
        _clinic.recall: "That is the recall: the chance of a flag if you are ill. You need the "
        "chance of being ill if you are flagged, which is the precision.",
        1 - _clinic.false_alarm_rate: "That is the chance of being cleared if you are healthy. "
        "Start from the people who were flagged.",
        _clinic.prevalence: "That was your chance before the test. The flag has raised it.",
        _clinic.tp / _clinic.fp: "That sets the finds against the false alarms. Precision sets "
        "them against all the flags, finds included.",
        0.8 / 0.85: "That would be the precision if half of the people were ill.",
    },
)

which_way_round = Choice(
    text="An airport scanner has 90% recall for forbidden items. It flags your bag. The guard "
    "says: “So there is a 90% chance that something is in here.” Is the guard right?",
    hint="Which bags is the 90% a share of?",
    options=[
        Option(
            "Yes, that is what 90% recall means",
            "Recall starts from the bags with something in them. The guard is starting from the "
            "flagged bags, which is precision, and that depends on prevalence.",
        ),
        Option(
            "No: the chance could be tiny",
            "If such items are rare, most flagged bags are innocent, however high the recall.",
            right=True,
        ),
        Option(
            "No: the chance is 10%",
            "10% is the share of forbidden items that it misses. Neither figure starts from the "
            "flagged bags.",
        ),
    ],
)

_ours = expected_counts(prevalence=0.05, recall=0.6, false_alarm_rate=0.2)

converting = Number(
    text="A vendor tests on 100 phishing emails and 100 honest ones, and reports 60% recall and "
    "75% precision. Of your emails, 5% are phishing. What precision should you expect?",
    answer=_ours.precision,
    working=f"60 finds at 75% precision means 80 flags, so 20 of the 100 honest emails were "
    f"flagged. In 1,000 of yours, that makes {_ours.tp} finds and {_ours.fp} false alarms.",
    hint="Rebuild their matrix to get the false-alarm rate. Then apply both rates to 1,000 emails.",
    slips={
        0.75: "That is their precision, on a mix in which half of the emails were phishing.",
        0.2: "That is their false-alarm rate, and a good first step. Now apply it, and the recall, "
        "to 1,000 of your emails.",
        0.6: "That is the recall, which does carry over. Precision does not.",
        precision_at(prevalence=0.05, recall=0.6, false_alarm_rate=0.25): "25% is the share of "
        "their *flags* that were false. The false-alarm rate is a share of the *honest emails*.",
        _ours.tp
        / _ours.fp: "That sets the finds against the false alarms. Divide by all the flags.",
    },
)


def daily_flags(cases: int, prevalence: float, recall: float, alarm_rate: float) -> float:
    return cases * prevalence * recall + cases * (1 - prevalence) * alarm_rate


exercise = Exercise(
    solution=daily_flags,
    inputs=[
        {"cases": 2000, "prevalence": 0.04, "recall": 0.75, "alarm_rate": 0.15},
        {"cases": 400, "prevalence": 0.25, "recall": 0.6, "alarm_rate": 0.1},
        {"cases": 5000, "prevalence": 0.1, "recall": 0.9, "alarm_rate": 0.02},
    ],
    hint="Flags come from two places: positive cases that are found, and negative cases that "
    "raise a false alarm. Count each, and add.",
    lesson="On a rare problem, the second term sets the workload.",
    slips=[
        Slip(
            lambda cases, prevalence, recall, alarm_rate: cases * prevalence * recall,
            "Those are the finds. The team has to open the false alarms too.",
        ),
        Slip(
            lambda cases, prevalence, recall, alarm_rate: (
                cases * (prevalence * recall + alarm_rate)
            ),
            "The false-alarm rate applies only to the negative cases, not to all of them.",
        ),
        Slip(
            lambda cases, prevalence, recall, alarm_rate: (
                cases * prevalence * recall + cases * 1 - prevalence * alarm_rate
            ),
            "Brackets are missing round `1 - prevalence`.",
        ),
        Slip(
            lambda cases, prevalence, recall, alarm_rate: (
                cases * (1 - prevalence) * recall + cases * prevalence * alarm_rate
            ),
            "The classes are swapped. Prevalence is the share of positive cases.",
        ),
    ],
)
