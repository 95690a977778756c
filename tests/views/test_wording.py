import math

import pytest

from lessons_lib.views.templating import prose
from lessons_lib.views.wording import percent, score_text, threshold_text


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (20 / 28, "71.4%"),
        (0.8, "80%"),
        (1 / 16, "6.3%"),
        (0, "0%"),
        (1, "100%"),
        (0.00001, "under 0.1%"),
        (0.99999, "over 99.9%"),
        (math.nan, "undefined"),
    ],
)
def test_percent(share, text):
    assert percent(share) == text


@pytest.mark.parametrize(
    ("threshold", "text"),
    [
        (0.5, "0.50"),
        (0.533, "0.533"),
        (0.1 + 0.2, "0.30000000000000004"),
        (math.inf, "flag nothing"),
    ],
)
def test_a_threshold_is_never_rounded_past_a_score(threshold, text):
    assert threshold_text(threshold) == text


def test_prose_marks_up_code_and_emphasis_and_nothing_else():
    assert prose("*a* `x * y * <b>` <i>") == "<em>a</em> <code>x * y * &lt;b&gt;</code> &lt;i&gt;"


def test_only_a_perfect_summary_is_shown_as_one():
    assert list(map(score_text, [1, 0.9998, 0.0002, 0])) == [
        "1.000",
        "over 0.999",
        "under 0.001",
        "0.000",
    ]
