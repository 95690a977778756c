import subprocess

import pytest

from scripts.binder_link import binder_link, write_badge

README = "Above\n<!-- binder -->\nNo address yet.\n<!-- /binder -->\nBelow\n"


@pytest.mark.parametrize(
    ("remote", "source"),
    [
        ("https://github.com/OWNER/NAME", "gh/OWNER/NAME"),
        ("https://GitHub.com/OWNER/NAME.git/", "gh/OWNER/NAME"),
        ("https://user:password@github.com/OWNER/NAME.git", "gh/OWNER/NAME"),
        ("git@github.com:OWNER/NAME.git", "gh/OWNER/NAME"),
        ("ssh://git@github.com:22/OWNER/NAME.git", "gh/OWNER/NAME"),
        ("git@gitlab.com:GROUP/TEAM/NAME.git", "gl/GROUP%2FTEAM%2FNAME"),
        ("https://me:pw@example.org:8443/A/B", "git/https%3A%2F%2Fexample.org%3A8443%2FA%2FB"),
    ],
)
def test_the_link_comes_from_the_remote(remote, source):
    assert binder_link(remote, "00_a.ipynb") == (
        f"https://mybinder.org/v2/{source}/HEAD?urlpath=lab/tree/notebooks/00_a.ipynb"
    )


@pytest.mark.parametrize("remote", ["/srv/course.git", "../course", "file:///a/b", "C:/course"])
def test_a_folder_is_no_address(remote):
    with pytest.raises(ValueError, match="not a public address"):
        binder_link(remote, "00_a.ipynb")


@pytest.fixture
def clone(tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    (tmp_path / "README.md").write_text(README)
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/00_a.ipynb").touch()
    return tmp_path


def add_remote(clone):
    address = "git@github.com:OWNER/NAME.git"
    subprocess.run(["git", "remote", "add", "origin", address], cwd=clone, check=True)


def test_without_a_remote_it_says_so_and_writes_nothing(clone):
    with pytest.raises(ValueError, match="no remote named origin"):
        write_badge(clone, "origin")
    assert (clone / "README.md").read_text() == README


def test_only_the_marked_line_is_rewritten_however_often_it_runs(clone):
    add_remote(clone)
    for _ in range(2):
        link = write_badge(clone, "origin")
        badge = f"[![Open the course on Binder](https://mybinder.org/badge_logo.svg)]({link})"
        assert (clone / "README.md").read_text() == README.replace("No address yet.", badge)


def test_a_readme_without_marks_is_explained(clone):
    add_remote(clone)
    (clone / "README.md").write_text("No marks")
    with pytest.raises(ValueError, match="marks to fill"):
        write_badge(clone, "origin")
