import copy

from lessons_lib import explorers
from lessons_lib.practice import lesson01
from lessons_lib.start.saving import LIVE_ONLY, WIDGET_STATE, WIDGET_VIEW, before_saving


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


def test_other_widgets_and_plain_files_are_left_alone():
    for saved in (
        model({WIDGET_VIEW: {}, "text/html": "<b>mine</b>"}),
        {"type": "file", "content": "text"},
    ):
        before = copy.deepcopy(saved)
        before_saving(saved)
        assert saved == before


def test_saved_widget_state_keeps_no_card_and_no_card_points_into_it():
    bundle = lesson01.prediction._repr_mimebundle_()
    state = {bundle[WIDGET_VIEW]["model_id"]: {}, "mine": {}}
    before_saving(model(bundle, metadata={"widgets": {WIDGET_STATE: {"state": state}}}))
    assert WIDGET_VIEW not in bundle
    assert state == {"mine": {}}


def test_a_cell_that_only_works_live_is_saved_with_no_output():
    saved = model({WIDGET_VIEW: {}})
    (cell,) = saved["content"]["cells"]
    cell["metadata"] = {"tags": [LIVE_ONLY]}
    before_saving(saved)
    assert cell["outputs"] == []
