"""Where the repository is, on this disk and once it is published."""

import subprocess
from pathlib import Path
from urllib.parse import quote

from scripts.binder_link import binder_link

ROOT = Path(__file__).resolve().parents[2]


def origin() -> str:
    """The address of the git remote, or nothing."""
    command = ["git", "remote", "get-url", "origin"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip()


def on_binder(remote: str, lesson: str) -> str:
    """The link that opens a lesson, or nothing if Binder cannot reach the remote."""
    try:
        return binder_link(remote, lesson)
    except ValueError:
        return ""


def on_github(remote: str) -> str:
    """The repository's page, or nothing. Binder's link already holds its name, with no password."""
    _, found, rest = on_binder(remote, "").partition("/v2/gh/")
    return f"https://github.com/{rest.partition('/HEAD?')[0]}" if found else ""


def file_on_github(page: str, path: Path) -> str:
    return f"{page}/blob/HEAD/{quote(path.relative_to(ROOT).as_posix())}"
