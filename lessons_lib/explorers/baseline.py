"""Hold a claimed accuracy against the score for doing nothing."""

from collections.abc import Sequence
from dataclasses import replace

from lessons_lib.explorers import controls
from lessons_lib.explorers.explorer import Explorer, Scene
from lessons_lib.stories import Story
from lessons_lib.views.baseline_chart import baseline_chart, claim_against_baseline
from lessons_lib.views.challenge import Challenge
from lessons_lib.views.chart import Backdrop
from lessons_lib.views.matrix import matrix_table
from lessons_lib.views.wording import counted, percent


def baseline(story: Story, *, challenges: Sequence[Challenge] = ()) -> Explorer:
    day = story.matrix
    backdrop = Backdrop.draw(lambda ax: baseline_chart(day, ax=ax), top=20)

    def draw(positives: int, claim: int) -> Scene:
        nothing = replace(day, tp=0, fp=0, fn=positives, tn=100 - positives)
        lead = claim - nothing.tn
        gap = counted(abs(lead), "point")
        verdict = f"{gap} better" if lead > 0 else f"{gap} worse" if lead else "no better"
        everything = nothing.flagging_everything().accuracy
        rival = ""
        if everything > nothing.accuracy:
            rival = f" But the score to beat is now {percent(everything)}, for flagging them all."
        return Scene(
            f"With {story.some(positives, day.positive)} in 100, a model that always says "
            f"“{day.negative}” finds none of them and scores {percent(nothing.accuracy)}. "
            f"A claim of {claim}% is {verdict}.{rival}",
            [matrix_table(nothing), claim_against_baseline(backdrop, nothing, claim / 100)],
            {"lead": lead},
        )

    share, accuracy = (day.positives / day.total, day.accuracy) if day.total else (0, 0)
    inputs = {
        "positives": controls.whole_number(
            f"{day.positive} {story.cases} in every 100", round(100 * share), most=100
        ),
        "claim": controls.whole_number("Claimed accuracy (%)", round(100 * accuracy), most=100),
    }
    return Explorer("What doing nothing scores", inputs, draw, challenges)
