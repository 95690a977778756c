"""What version 0.1.0 (commit 195d7c0) taught people to run still runs, unchanged.

`examples/` holds the code cells of its lessons and the Python blocks of its docs, word for word.
`docs_tables.py` uses the names that those docs give only in tables and prose. Never edit an
example to make it pass: learners hold copies.
"""

import json
import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from jupyter_client import KernelManager

from lessons_lib.cli import main
from lessons_lib.start.lab import CourseKernelOnly

EXAMPLES = Path(__file__).with_name("examples")
DATA = "lessons_lib/stories/data"
# "# %%" starts a cell, and "# %% card" one that showed an explorer or a question.
CELL = re.compile(r"^# %%( card)?\n(.*?)(?=^# %%|\Z)", re.M | re.S)
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The files that the examples name."""
    folder = tmp_path_factory.mktemp("released")
    (folder / "bookings.csv").write_text(
        "Outcome,Score\nforgotten,0.91\nkept,0.64\nforgotten,0.43\nkept,0.22\n"
    )
    tickets = pd.DataFrame(
        {
            "Final category": ["Security", "Security", "Network", "Access"] * 5,
            "Predicted category": ["Security", "Network", "Network", "Access"] * 5,
            "Security score": [0.9, 0.4, 0.6, 0.1] * 5,
            "Confidence": [0.9, 0.4, 0.8, 0.7] * 5,
            "Urgent": ["Yes", "Yes", "No", "No"] * 5,
            "Queue": ["Fast", "Slow", "Slow", "Slow"] * 5,
        }
    )
    tickets.to_csv(folder / "tickets.csv", index=False)
    tickets.to_excel(folder / "tickets.xlsx", sheet_name="June", index=False)
    return folder


@pytest.fixture(scope="module")
def run(folder):
    """Runs a cell and gives what it showed. One kernel serves all, to save starting many."""
    manager = KernelManager(kernel_spec_manager=CourseKernelOnly())
    manager.start_kernel(cwd=str(folder))
    client = manager.blocking_client()
    client.start_channels()

    def run(source):
        messages = []
        client.execute_interactive(source, output_hook=messages.append, timeout=120)
        for content in (message["content"] for message in messages):
            assert "traceback" not in content, "\n".join([source, *content["traceback"]])
            assert content.get("name") != "stderr", f"{source}\n{content['text']}"
        shown = ("execute_result", "display_data")
        return [each["content"]["data"] for each in messages if each["msg_type"] in shown]

    try:
        client.wait_for_ready(timeout=120)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_the_example_runs_and_its_cards_are_live(example, run):
    run("%reset -f")
    run("uploaded_bytes = __import__('pathlib').Path('tickets.xlsx').read_bytes()")
    cells = CELL.findall(example.read_text(encoding="utf-8"))
    assert cells
    for card, source in cells:
        shown = run(source)
        if card:
            assert any(WIDGET in data for data in shown), f"No live card from:\n{source}"
        for data in shown:
            assert len(data) > 1 or " at 0x" not in data["text/plain"], f"No picture:\n{source}"


@pytest.fixture
def lessons(folder, tmp_path, monkeypatch, capsys):
    """Runs a command line, in a folder laid out like a clone, and gives what it printed."""
    shutil.copytree(Path(__file__).parents[2] / DATA, tmp_path / DATA)
    for file in folder.glob("tickets.*"):
        shutil.copy(file, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))

    def lessons(line):
        assert main(shlex.split(line)) == 0
        return capsys.readouterr().out

    return lessons


@pytest.mark.parametrize("costs", ["", "--miss-cost 5 --false-alarm-cost 1"])
def test_the_report_on_the_breaches(costs, lessons):
    printed = lessons(
        f'report {DATA}/breaches.csv --actual Actual --score "Hacking score" '
        f"--positive Hacking {costs} --html report.html"
    )
    assert "94" in printed
    assert "Hacking" in Path("report.html").read_text(encoding="utf-8")


def test_the_report_on_tickets(lessons):
    line = 'report tickets.csv --actual "Final category" --predicted "Predicted category"'
    assert "Security" in lessons(line)


ALWAYS = (
    "rows_used rows_skipped rows_unanswered coverage positive threshold accuracy "
    "accuracy_interval do_nothing_accuracy summary cautions notes"
)
ONE_CLASS = (
    "tp fp fn tn precision recall false_alarm_rate f1 "
    "precision_interval recall_interval false_alarm_rate_interval"
)


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        (
            'tickets.xlsx --sheet June --actual "Final category" --predicted "Predicted category" '
            "--confidence Confidence --threshold 0.3",
            "macro_precision macro_recall macro_f1 categories matrix",
        ),
        (
            'tickets.csv --actual "Final category" --score "Security score" --positive Security '
            "--threshold 0.3 --miss-cost 5 --false-alarm-cost 1 --group Queue",
            f"{ONE_CLASS} average_precision roc_auc cost do_nothing_cost cheapest groups",
        ),
        (
            "tickets.csv --actual Urgent --predicted Queue --positive Yes "
            "--predicted-positive Fast",
            ONE_CLASS,
        ),
    ],
)
def test_every_option_and_json_key_of_the_report(options, keys, lessons):
    figures = json.loads(lessons(f"report {options} --json"))
    assert {*ALWAYS.split(), *keys.split()} - set(figures) == set()
    assert figures["accuracy"] == 0.75


@pytest.mark.parametrize(
    "line", ["copy", "copy ~/my-lessons", "start", "start my-lessons -- --debug"]
)
def test_copy_and_start(line, lessons, monkeypatch):
    # tests/start/test_lab.py runs the server itself.
    monkeypatch.setattr("lessons_lib.start.lab.serve", lambda *_: None)
    lessons(line)
    assert Path("my-lessons/00_start_here.ipynb").is_file()
