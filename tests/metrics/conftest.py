import numpy as np
import pandas as pd
import pytest


@pytest.fixture(params=range(40))
def random(request):
    """The test runs once for each seed."""
    return np.random.default_rng(request.param)


@pytest.fixture
def scored(random):
    """Labels and scores of a few cases, often with ties or with a single class."""
    size = random.choice([1, 2, 5, 30, 200])
    actual = random.random(size) < random.choice([0, 0.1, 0.3, 0.5, 0.5, 0.8, 1])
    scores = (random.random(size) + 0.3 * actual) / 1.3
    return actual, scores.round(random.choice([0, 1, 2, 12]))


TEXT_COLUMNS = {
    "list": list,
    "tuple": tuple,
    "iterator": iter,
    "numpy object": lambda values: np.array(values, dtype=object),
    "pandas str": lambda values: pd.Series(values, dtype="str"),
    "pandas string": lambda values: pd.Series(values, dtype="string"),
    "pandas object": lambda values: pd.Series(values, dtype=object),
    "pandas category": lambda values: pd.Series(values, dtype="category"),
    "pandas reindexed": lambda values: pd.Series(values, index=range(len(values), 0, -1)),
    "pandas index": pd.Index,
}


@pytest.fixture(params=TEXT_COLUMNS)
def text_column(request):
    """Turns a list of text, gaps included, into one of the forms that people have."""
    return TEXT_COLUMNS[request.param]
