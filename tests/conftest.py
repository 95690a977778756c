import pytest

from scripts.lab import chromium, running_lab
from scripts.site.driving import running_site


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser):
    with running_lab(browser) as lab:
        yield lab


@pytest.fixture(autouse=True)
def no_progress_yet(monkeypatch):
    monkeypatch.setattr("lessons_lib.cards.progress._store", {})
    monkeypatch.setattr("lessons_lib.cards.progress._failure", None)


@pytest.fixture(scope="session")
def site(browser):
    with running_site(browser) as site:
        yield site
