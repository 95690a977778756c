import pytest

from scripts.site.links import broken_links


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        (
            '<a href="b%20c.html?short#here"></a><a href="#"></a><a href="https://a.test/"></a>',
            None,
        ),
        ('<img src="data:,">', None),
        ('<a href="gone.html"></a>', "is not a file of the site"),
        ('<img src="gone.png">', "is not a file of the site"),
        ('<a href="../beside.html"></a>', "is not a file of the site"),
        ('<a href="b%20c.html#gone"></a>', "names no anchor"),
        ('<a href="#here"></a>', "names no anchor"),
        ('<script src="//a.test/a.js"></script>', "another host"),
        ('<link rel="stylesheet" href="https://a.test/a.css">', "another host"),
    ],
)
def test_each_kind_of_link(tmp_path, html, fault):
    site = tmp_path / "site"
    site.mkdir()
    (tmp_path / "beside.html").touch()
    (site / "b c.html").write_text('<p id="here"></p>')
    (site / "a.html").write_text(html)
    assert [fault in line for line in broken_links(site)] == ([True] if fault else [])
