import pytest

from tests.browser.hosts import InJupyter, OnTheSite


@pytest.fixture
def jupyter(lab):
    return InJupyter(lab)


@pytest.fixture
def on_the_site(site):
    with site.visitor() as visitor:
        yield OnTheSite(site, visitor)


@pytest.fixture(params=["jupyter", "on_the_site"])
def host(request):
    """Each host in turn, with a learner who has no progress yet."""
    return request.getfixturevalue(request.param)
