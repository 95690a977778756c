import copy

from lessons_lib import explorers
from lessons_lib.practice import lesson01
from lessons_lib.start.saving import WIDGET_VIEW, before_saving


def model(*bundles, metadata=()):
    cell = {"source": "my notes", "outputs": [{"data": bundle} for bundle in bundles]}
    return {"type": "notebook", "content": {"metadata": dict(metadata), "cells": [cell]}}


def test_explorers_and_questions_lose_their_live_view_and_nothing_else():
    live = [shown._repr_mimebundle_() for shown in (explorers.spam_filter(), lesson01.prediction)]
    saved = model(*copy.deepcopy(live))
    before_saving(saved, path="01.ipynb")
    for bundle in live:
        del bundle[WIDGET_VIEW]
    assert saved == model(*live)


def test_other_widgets_saved_state_and_plain_files_are_left_alone():
    for saved in (
        model({WIDGET_VIEW: {}, "text/html": "<b>mine</b>"}),
        model(lesson01.prediction._repr_mimebundle_(), metadata={"widgets": {}}),
        {"type": "file", "content": "text"},
    ):
        before = copy.deepcopy(saved)
        before_saving(saved)
        assert saved == before
