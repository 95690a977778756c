"""Practice for lesson 00: start here."""

from lessons_lib.cards.challenge import Challenge
from lessons_lib.practice.questions import Choice, Option

filtering = [
    Challenge(
        "Catch all the spam, and throw away as few real emails as you can.",
        lambda now: now.matrix.fn == 0 and now.matrix.fp == 5,
        "It takes five real emails to get the last spam. No position of the slider is perfect.",
        solution={"junked": 12},
    )
]

best_setting = Choice(
    text="Which position of the slider is best?",
    hint="Would you choose the same one for a job hunter’s inbox and for a child’s?",
    options=[
        Option(
            "The one that catches all the spam",
            "It also throws away five real emails. Suppose that one of them is a job offer.",
        ),
        Option(
            "It depends on whose inbox it is",
            "The best setting depends on what each kind of mistake costs. By lesson 06 you will "
            "be able to work it out.",
            right=True,
        ),
        Option(
            "The one that makes the fewest mistakes",
            "That treats a lost job offer and one more advert as equally bad.",
        ),
    ],
)
