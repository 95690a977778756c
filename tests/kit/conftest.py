import pytest

from scripts.kit import build
from scripts.lab import chromium


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    return build(tmp_path_factory.mktemp("kit")).parent


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def pytest_collection_modifyitems(items):
    """Playwright runs once at a time, so this browser closes before tests/browser opens its own."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/kit/test_in_a_browser.py"))
