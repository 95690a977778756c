import pytest

from scripts.kit import build


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    return build(tmp_path_factory.mktemp("kit")).parent
