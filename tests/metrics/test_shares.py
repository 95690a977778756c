import pytest
from scipy.stats import fisher_exact

from lessons_lib.metrics.shares import fisher_p_value


def test_agrees_with_scipy(random):
    wholes = random.integers(1, random.choice([5, 50, 5000, 500_000]), 2)
    parts = random.binomial(wholes, random.random() * random.uniform(0.9, 1, 2))
    peer = fisher_exact([parts, wholes - parts]).pvalue
    assert fisher_p_value(*zip(parts, wholes, strict=True)) == pytest.approx(
        peer, rel=1e-6, abs=1e-15
    )


def test_nothing_to_compare():
    assert fisher_p_value((0, 0), (3, 9)) == fisher_p_value((0, 5), (0, 9)) == 1
