import base64
import io
import re
from datetime import UTC, datetime
from pathlib import Path

import openpyxl
import pytest
from ipywidgets.widgets import widget

from lessons_lib import ConfusionMatrix, explorers
from lessons_lib.explorers.own_file.guesses import guess_columns, guess_positive
from lessons_lib.explorers.own_file.parts import close
from lessons_lib.report import evaluate, read_table
from lessons_lib.stories.real import BREACH_CATEGORIES_FILE, BREACHES_FILE

EXPORTS = Path(__file__).parents[1] / "report/exports"
REFUSED = {"column-twice.csv": "2 columns are named", "scores-as-words.csv": "holds “High”"}


@pytest.fixture
def panel():
    panel = explorers.own_file()
    yield panel
    close(panel)


def upload(panel, file):
    data = file.read_bytes() if isinstance(file, Path) else file
    sent = {"name": "mine.csv", "type": "", "size": len(data), "last_modified": datetime.now(UTC)}
    panel.source.upload.value = [sent | {"content": memoryview(data)}]


def choose(panel, **values):
    for name, value in values.items():
        panel.choices.fields[name].widget.value = value


def titles(panel):
    return [explorer.title for explorer in panel.results.explorers]


def downloaded(panel):
    panel.report()
    return base64.b64decode(re.search(r'base64,([^"]+)', panel.page.value)[1]).decode()


def assert_nothing_on_show(panel):
    *_, results, last_step = panel.children
    assert (results.children, last_step.layout.display, panel.page.value) == ((), "none", "")


@pytest.mark.parametrize("file", sorted(EXPORTS.iterdir()), ids=lambda file: file.name)
def test_an_export_is_judged_rightly_or_refused_with_no_choice_made(panel, file):
    upload(panel, file)
    assert panel.source.upload.value == ()
    if file.name in REFUSED:
        assert REFUSED[file.name] in panel.choices.status.text
        assert_nothing_on_show(panel)
    else:
        fn, tn = (4, 12) if "unanswered" in file.name else (2, 11)
        right = ConfusionMatrix(tp=4, fp=3, fn=fn, tn=tn)
        assert panel.results.explorers[0].scene.facts["matrix"] == right
        assert "Guessed, so check: " in panel.choices.status.text
        assert panel.results.report().prices is None


def test_the_report_follows_the_sliders_and_they_follow_each_other(panel):
    threshold, cost = panel.results.explorers
    panel.report()
    threshold.move(threshold=0.3)
    assert (cost.values["threshold"], panel.page.value) == (0.3, "")
    cost.move(threshold=0.2, miss_cost=8)
    assert threshold.values["threshold"] == 0.2
    choose(panel, group="Organisation type")
    columns = {"actual": "Actual", "score": "Hacking score", "group": "Organisation type"}
    settings = {"threshold": 0.2, "miss_cost": 8, "false_alarm_cost": 10}
    expected = evaluate(BREACHES_FILE, **columns, positive="Hacking", **settings)
    assert downloaded(panel) == expected.to_html()


def test_a_slider_can_stand_on_any_typed_number(panel):
    choose(panel, threshold="53.3%", miss_cost="1250000", false_alarm_cost="0,35")
    cost = panel.results.explorers[1]
    assert cost.values == {"threshold": 0.533, "miss_cost": 1_250_000, "false_alarm_cost": 0.35}
    for control in cost.controls.values():
        steps = control.value / control.widget.step
        assert steps == pytest.approx(round(steps), abs=1e-6)


def test_many_categories_fold_and_the_cut_off_reaches_the_report(panel):
    upload(panel, BREACH_CATEGORIES_FILE)
    assert titles(panel) == ["One against the rest", "Let it say “I don’t know”"]
    assert (panel.choices["score"], panel.results.report().threshold) == (None, None)
    abstain = panel.results.explorers[1]
    abstain.move(cutoff=0.6)
    assert panel.results.report().answered == abstain.scene.facts["matrix"].answered < 1057
    choose(panel, positive="Loss")
    assert titles(panel)[0] == "Four counts and their metrics"


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("actual", "Report id", "ticket number"),
        ("actual", "", "Choose the column of actual labels"),
        ("score", "", "Choose the column of scores"),
        ("positive", "", "Choose the label to find"),
        ("threshold", "50", "another scale"),
        ("miss_cost", "lots", "must be a number"),
        ("miss_cost", "-1", "not negative"),
        ("kind", "predicted", "Choose the column of predicted labels"),
    ],
)
def test_a_bad_choice_takes_the_results_away_until_it_is_undone(panel, name, value, message):
    before, page = panel.choices[name], downloaded(panel)
    choose(panel, **{name: value})
    assert message in panel.choices.status.text
    assert_nothing_on_show(panel)
    choose(panel, **{name: before})
    assert downloaded(panel) == page


@pytest.mark.parametrize("data", [b"", b"Actual,Score\n", b"%PDF-1.7 and more", b"PK\x03\x04"])
def test_a_refused_file_leaves_nothing_of_the_last_one(panel, data):
    upload(panel, data)
    assert "ba-refused" in panel.source.status.widget.value
    assert (panel.source.rows.value, panel.choices.box.layout.display) == ("", "none")
    assert_nothing_on_show(panel)
    upload(panel, EXPORTS / "clean.csv")
    assert titles(panel) == ["Move the threshold"]


def test_a_path_may_be_quoted_and_a_wrong_one_is_named(panel):
    panel.source.sent_path.value = f' "{EXPORTS / "clean.csv"}" '
    assert panel.results.report().matrix.total == 20
    panel.source.sent_path.value = "nowhere.csv"
    assert "Cannot read “nowhere.csv”" in panel.source.status.text
    assert_nothing_on_show(panel)


def test_another_sheet_can_be_chosen_even_after_a_refused_one(panel):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in (("May", 3), ("June", 5)):
        sheet = book.create_sheet(name)
        for row in [["Actual", "Predicted"], *[["yes", "no"], ["no", "no"]] * rows]:
            sheet.append(row)
    book.save(file)
    upload(panel, file.getvalue())
    assert (panel.source.sheet.value, panel.results.report().matrix.total) == ("June", 10)
    panel.source.sheet.widget.value = "Sheet"
    assert_nothing_on_show(panel)
    panel.source.sheet.widget.value = "May"
    assert panel.results.report().matrix.total == 6


def test_replaced_widgets_are_closed(panel):
    alive = len(widget._instances)
    upload(panel, BREACH_CATEGORIES_FILE)
    panel.source.open_sample()
    assert len(widget._instances) == alive


@pytest.mark.parametrize("on_binder", [True, False])
def test_binder_is_called_public_above_the_upload(monkeypatch, on_binder):
    for name in ("BINDER_LAUNCH_HOST", "BINDER_SERVICE_HOST", "BINDER_REPO_URL"):
        monkeypatch.delenv(name, raising=False)
    if on_binder:
        monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    _, notice, *_ = explorers.own_file().source.box.children
    assert ("a public server" in notice.value) is on_binder


def test_a_confidence_is_never_taken_for_a_score_in_silence(panel):
    upload(panel, b"Actual,Predicted,Score,Confidence\n1,1,0.9,0.9\n0,0,0.4,0.4\n0,1,0.6,0.6\n")
    assert (panel.choices["kind"], panel.choices["score"]) == ("predicted", None)
    choose(panel, kind="score", score="Confidence")
    assert "named like a confidence" in panel.choices.status.widget.value


def test_a_score_named_after_another_class_gets_a_caution(panel):
    choose(panel, positive="Not hacking")
    assert "is named after “Hacking”" in panel.choices.status.widget.value


@pytest.mark.parametrize(
    ("header", "roles"),
    [
        ("y_true,y_pred,y_prob", "actual predicted score"),
        (
            "Final Output Value,Predicted Output Value,Predicted Confidence",
            "actual predicted confidence",
        ),
        ("Actual,x,prediction", "actual - score"),
        ("label,x,score", "- - score"),
        ("Actual,Old score,New score", "actual - -"),
        ("trueLabel,finalLabel,x", "- - -"),
    ],
)
def test_columns_are_guessed_only_where_one_fits(header, roles):
    guess = guess_columns(read_table(f"{header}\n1,1,0.9\n0,1,0.6\n".encode()))
    found = {column: role for role, column in guess.items()}
    assert " ".join(found.get(name, "-") for name in header.split(",")) == roles


@pytest.mark.parametrize(
    ("labels", "score", "positive"),
    [
        (["Not spam", "Spam"], "Spam score", "Spam"),
        (["Not spam", "Spam"], "Not spam score", "Not spam"),
        (["Ham", "Spam"], "Non-spam score", None),
        (["Ham", "Spam"], "Score", None),
        (["1", "0"], "Score", "1"),
        (["1", "0"], "prob_0", "0"),
        (["Spam", "Not spam"], None, "Spam"),
        (["Ham", "Spam"], None, "Spam"),
        (["A", "B", "C"], None, None),
    ],
)
def test_the_positive_class_is_guessed_only_on_evidence(labels, score, positive):
    assert guess_positive(labels, score) == positive


def calls(**rows):
    """A file with that many rows of each Actual_Predicted pair."""
    lines = (f"{pair.replace('_', ',')}\n" * count for pair, count in rows.items())
    return f"Actual,Predicted\n{''.join(lines)}".encode()


def test_the_learner_matches_labels_that_differ_and_the_match_is_not_carried_over(panel):
    word = panel.choices.fields["predicted_positive"]
    assert not word.shown
    file = calls(Yes_Frustrated=3, Yes_Calm=2, No_Frustrated=1, No_Calm=9)
    upload(panel, file)
    assert word.shown
    assert "the predicted label that means “Yes”" in panel.choices.status.text
    assert_nothing_on_show(panel)
    choose(panel, predicted_positive="Frustrated", miss_cost="$200", false_alarm_cost="$15")
    assert panel.results.report().matrix == ConfusionMatrix(tp=3, fn=2, fp=1, tn=9)
    assert panel.results.report().to_dict()["cost"] == 415
    choose(panel, positive="No")
    assert (word.shown, word.value) == (True, None)
    assert_nothing_on_show(panel)
    choose(panel, predicted_positive="Calm")
    upload(panel, file)
    assert_nothing_on_show(panel)
    panel.source.open_sample()
    assert not word.shown


def test_a_stray_label_is_named_and_does_not_put_the_commonest_class_first(panel):
    upload(panel, calls(Calm_Calm=80, Frustrated_Calm=6, Frustrated_Frustrated=4, Y_Frustrated=1))
    shown = panel.results.explorers[0].scene.facts["matrix"]
    assert (shown.positive, shown.tp, shown.fn) == ("Frustrated", 4, 6)
    for page in (panel.choices.status.widget.value, downloaded(panel)):
        assert "holds “Y” (1 row), counted as not “Frustrated”" in page


def test_many_categories_open_on_the_weakest_but_never_the_commonest(panel):
    upload(panel, calls(A_A=10, A_B=40, B_B=20, C_C=5, C_A=4))
    (fold,) = panel.results.explorers
    fold.reset()
    shown = fold.scene.facts["matrix"]
    assert (shown.positive, shown) == ("C", ConfusionMatrix(tp=5, fn=4, fp=0, tn=70))
    assert "two main labels" not in panel.choices.status.widget.value
    assert (
        fold.controls["category"].label
        not in panel.choices.fields["positive"].box.children[0].value
    )


@pytest.mark.parametrize(("positives", "offered"), [(19, False), (20, True)])
def test_the_cost_explorer_needs_as_many_positives_as_the_report(panel, positives, offered):
    upload(panel, b"Actual,Score\n" + b"1,0.8\n" * positives + b"0,0.3\n" * 30)
    choose(panel, miss_cost="5", false_alarm_cost="1")
    assert ("What the mistakes cost" in titles(panel)) is offered
    assert ("cost explorer is left out" in panel.choices.status.text) is not offered
    assert "If a miss costs 5" in downloaded(panel)


@pytest.mark.parametrize("dragged", [0, 1])
def test_the_explorer_being_dragged_is_sent_first_and_each_is_sent_once(panel, dragged):
    sent = []
    for at, explorer in enumerate(panel.results.explorers):
        explorer.picture.observe(lambda _, at=at: sent.append(at), "value")
    panel.results.explorers[dragged].controls["threshold"].widget.set_state({"value": 0.3})
    assert sent == [dragged, 1 - dragged]


def test_the_top_points_to_the_report_button_and_the_hints_tell_a_score(panel):
    route = panel.children[panel.children.index(panel.source.box) - 1]
    assert "press “Show and download the report”" in route.value
    for name in ("score", "confidence"):
        assert (
            "negative cases have low numbers?" in panel.choices.fields[name].box.children[-1].value
        )


def test_the_cost_explorer_and_the_report_give_the_same_sums(panel):
    upload(panel, b"actual,score\n" + b"1,0.9\n0,0.2\n0,\n1,\n" * 20)
    choose(panel, miss_cost="0.004", false_alarm_cost="0.001")
    explorer = panel.results.explorers[1]
    assert "= 0.08 units" in explorer.scene.sentence
    assert re.search(r"Flag everything\s+0\.04\s", re.sub("<[^>]*>", " ", explorer.picture.value))
    assert "Flagging every case would cost 0.04." in downloaded(panel)


@pytest.mark.parametrize(("typed", "used"), [("", 0.5), ("0.3", 0.3)])
def test_the_report_states_the_threshold_even_beyond_the_sliders_end(panel, typed, used):
    upload(panel, b"actual,score\n" + b"1,0.08\n0,0.01\n" * 3)
    choose(panel, threshold=typed)
    assert panel.results.report().threshold == used
