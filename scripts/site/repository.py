"""Where the repository is, once it is published."""

from pathlib import Path
from urllib.parse import quote

from scripts.binder_link import ROOT, binder_link, host_and_path


def on_binder(remote: str, lesson: str) -> str:
    """The link that opens a lesson, or nothing if Binder cannot reach the remote."""
    try:
        return binder_link(remote, lesson)
    except ValueError:
        return ""


def on_github(remote: str) -> str:
    """The repository's page, or nothing."""
    host, path = host_and_path(remote)
    return f"https://{host}/{quote(path)}" if host == "github.com" and path else ""


def file_on_github(page: str, path: Path) -> str:
    return f"{page}/blob/HEAD/{quote(path.relative_to(ROOT).as_posix())}"
