import pytest

from lessons_lib.explorers import Explorer
from scripts.course import LESSONS, shown
from tests.explorers.driving import assert_sound, drive_to_the_ends, positions, send


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def explorers(request):
    found = shown(request.param, Explorer)
    assert found
    yield found
    for explorer in found:
        explorer.reset()


def test_every_combination_of_ends_draws(explorers):
    for explorer in explorers:
        drive_to_the_ends(explorer)


def test_every_stop_draws_and_every_control_does_something(explorers):
    for explorer in explorers:
        for name, control in explorer.controls.items():
            explorer.reset()
            seen = {(explorer.scene.sentence, explorer.picture)}
            for position in positions(control):
                send(explorer, name, position)
                assert_sound(explorer)
                seen.add((explorer.scene.sentence, explorer.picture))
            assert len(seen) > 1, f"{explorer.title}: {name} changes nothing"
