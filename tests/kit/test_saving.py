import pytest

from scripts.kit import KitError
from scripts.kit.saving import save

PAGES = {"index.html": "<p>one</p>", "slides.html": "<p>two</p>\n"}
NEWER = {name: f"{page} and more" for name, page in PAGES.items()}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def assert_refused(folder):
    before = contents(folder)
    with pytest.raises(KitError, match=r"Nothing was written.*slides\.html"):
        save(NEWER, folder)
    assert contents(folder) == before


def test_it_replaces_its_own_pages_and_leaves_other_files_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    save(PAGES, tmp_path)
    save(NEWER, tmp_path)
    assert all((tmp_path / name).read_text().startswith(page) for name, page in NEWER.items())
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("content", [b"my talk", b"", b"\xff\xfe\n"])
def test_someone_elses_file_stops_every_page(tmp_path, content):
    (tmp_path / "slides.html").write_bytes(content)
    assert_refused(tmp_path)


@pytest.mark.parametrize("edit", [lambda page: page.replace("two", "2"), lambda page: page + "\nx"])
def test_a_page_that_a_teacher_has_changed_is_theirs(tmp_path, edit):
    save(PAGES, tmp_path)
    page = tmp_path / "slides.html"
    page.write_text(edit(page.read_text()))
    assert_refused(tmp_path)


def test_a_folder_with_a_pages_name_is_left(tmp_path):
    (tmp_path / "slides.html").mkdir()
    assert_refused(tmp_path)


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "slides.html").symlink_to(tmp_path / "elsewhere.html")
    assert_refused(tmp_path)


def test_a_file_in_place_of_the_folder_gets_a_message(tmp_path):
    (tmp_path / "kit").write_text("mine")
    with pytest.raises(KitError, match="Cannot write the kit"):
        save(PAGES, tmp_path / "kit")
    assert (tmp_path / "kit").read_text() == "mine"
