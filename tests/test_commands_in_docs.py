"""A command that the docs show means the same when pasted into bash, zsh or PowerShell 5."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *ROOT.glob("scripts/**/*.md")]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
PROGRAM = r"(?:uvx?|pipx?|python3?|lessons|sudo|brew|winget|conda|micromamba|git|npm|cd) "
# Words, and double quotes round text in which no shell expands anything.
PORTABLE = re.compile(r'(?:[\w ./:=+~-]|"[^"$`!\\]*")+')


def commands(page):
    """Each line of a block for the shell, and each command in the prose."""
    page = re.sub(r"{{.*?}}", "VALUE", page)
    page = re.sub(r"{%.*?%}", "", page)
    for language, block in FENCE.findall(page):
        if language in ("sh", "bash", "powershell") or (not language and re.match(PROGRAM, block)):
            yield from filter(None, block.splitlines())
    for code in re.findall(r"`([^`]+)`", FENCE.sub("", page)):
        if re.match(PROGRAM, code):
            yield " ".join(code.split())


def faulty(page):
    return [command for command in commands(page) if not PORTABLE.fullmatch(command)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_command_can_be_pasted(page):
    assert faulty(page.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "command",
    [
        pytest.param("uv run pytest  # runs the tests", id="zsh passes a comment on"),
        pytest.param("uv run python -m benchmarks.explorers [05]", id="zsh expands brackets"),
        pytest.param("pip install uv && uv run pytest", id="PowerShell 5 has no &&"),
        pytest.param("lessons report a.csv \\", id="PowerShell joins no lines with a backslash"),
        pytest.param('lessons report "$5.csv"', id="every shell expands a dollar"),
    ],
)
@pytest.mark.parametrize("page", ["```sh\n{}\n```", "```\n{}\n```", "Run `{}` first."])
def test_a_faulty_command_is_found(command, page):
    assert len(faulty(page.format(command))) == 1
