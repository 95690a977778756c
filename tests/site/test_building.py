import pytest

from scripts.site.building import render
from scripts.site.errors import SiteError


@pytest.fixture
def built(tmp_path):
    """Builds a site whose one page stands where docs/page.md would, and gives that page."""

    def built(text, remote=""):
        source = tmp_path / "source"
        (source / "docs").mkdir(parents=True)
        (source / "index.md").write_text("# Front\n\n```{toctree}\ndocs/page\n```\n")
        (source / "docs/page.md").write_text(f"# Page\n\n{text}\n")
        render(source, tmp_path / "site", remote)
        return (tmp_path / "site/docs/page.html").read_text(encoding="utf-8")

    return built


OUTSIDE = "[the *settings*](../pyproject.toml#L3), [tests](../tests) and [setup](setup.md)"


def test_a_link_to_a_repository_file_is_plain_text_until_there_is_a_remote(built):
    page = built(OUTSIDE)
    assert "the <em>settings</em>" in page
    assert "pyproject.toml" not in page


def test_it_then_leads_to_github_without_the_remotes_password(built):
    page = built(OUTSIDE, "https://ann:secret@github.com/ann/course.git")
    assert 'href="https://github.com/ann/course/blob/HEAD/pyproject.toml#L3"' in page
    assert "secret" not in page


def test_a_broken_link_stops_the_build(built):
    with pytest.raises(SiteError, match="gone"):
        built("[gone](../gone.py)")
