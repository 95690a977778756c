import pytest

from lessons_lib.metrics.columns.spelling import label_key


@pytest.mark.parametrize(
    ("spelling", "plain"), [("✔\ufe0f", "yes"), ("✅", "✓"), ("❌", "no"), ("❤\ufe0f", "❤")]
)
def test_marks_that_mean_the_same_are_one_label(spelling, plain):
    assert label_key(spelling) == label_key(plain) != label_key("?")
