import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lessons_lib.cli import main
from lessons_lib.start.copies import course_folder


@pytest.mark.parametrize(
    ("words", "folder", "jupyter_arguments"),
    [
        ([], "my-lessons", []),
        (["--", "--port=9000"], "my-lessons", ["--port=9000"]),
        (["class b", "--", "--port", "9000"], "class b", ["--port", "9000"]),
        (["~/mine"], "mine", []),
    ],
)
def test_start_tells_the_folder_from_jupyters_arguments(
    words, folder, jupyter_arguments, tmp_path, monkeypatch
):
    calls = []
    monkeypatch.setattr("lessons_lib.start.lab.serve", lambda *arguments: calls.append(arguments))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert main(["start", *words]) == 0
    assert calls == [(tmp_path / folder, "00_start_here.ipynb", jupyter_arguments)]


def test_copy_gives_every_lesson(tmp_path, capsys):
    assert main(["copy", str(tmp_path)]) == 0
    assert str(tmp_path) in capsys.readouterr().out
    lessons = {path.name for path in course_folder().glob("*.ipynb")}
    assert lessons
    assert {path.name for path in tmp_path.glob("*.ipynb")} == lessons


def test_a_bad_folder_gives_a_sentence_and_a_failing_status(tmp_path, capsys):
    (tmp_path / "notes").touch()
    assert main(["start", str(tmp_path / "notes")]) == 1
    assert "a file is in the way" in capsys.readouterr().err


def test_no_command_shows_the_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        main([])
    assert "usage: lessons" in capsys.readouterr().err


def test_report_is_a_command(tmp_path, capsys):
    file = tmp_path / "calls.csv"
    file.write_text("truth,model\nyes,yes\nyes,no\nno,no\nno,no\n")
    assert main(["report", str(file), "--actual", "truth", "--predicted", "model", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["accuracy"] == 0.75


def test_a_tilde_that_names_nobody_is_part_of_the_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["copy", "~my-lessons"]) == 0
    assert (tmp_path / "~my-lessons/00_start_here.ipynb").is_file()


def test_a_reader_that_has_gone_causes_no_traceback(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [Path(sys.executable).with_name("lessons"), "copy", tmp_path]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")
