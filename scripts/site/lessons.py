"""Turn a notebook into a page of the site."""

import ast
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from scripts.site.errors import SiteError
from scripts.site.rehearsing import Result

_COURSE_NAMES = ("explorers.", "practice.", "stories.")


@dataclass(frozen=True)
class Cell:
    """A cell in the site's wording. One that `needs` a library shows its `saved` outputs."""

    id: str
    source: str
    is_code: bool = True
    needs: str = ""
    picture: str = ""
    saved: list[Any] = field(default_factory=list)

    @property
    def runs(self) -> bool:
        return self.is_code and not self.needs

    @property
    def shows_progress(self) -> bool:
        return self.source.startswith("explorers.progress(")


IMPORTING = Cell("importing", "from lessons_lib import explorers")


def cells_of(notebook: Any, number: str) -> list[Cell]:
    """A lesson that does not show the learner's progress gets its own share at the foot."""
    cells = [_cell(cell) for cell in notebook.cells]
    if not any(cell.shows_progress for cell in cells):
        foot = f'explorers.progress(only="{number}", link="{{}}.html")'
        cells += [IMPORTING, Cell("progress", foot)]
    return [cell for cell in cells if cell.source]


def _cell(cell: Any) -> Cell:
    own = {"source": cell.source, **cell.metadata.get("site", {})}
    saved = cell.get("outputs", [])
    if not own.get("picture") and any("image/png" in out.get("data", {}) for out in saved):
        raise SiteError(
            f'Cell {cell.id} draws a picture. Describe it: see "picture" in docs/site.md.'
        )
    return Cell(id=cell.id, is_code=cell.cell_type == "code", saved=saved, **own)


def teaches(source: str, *, draws: bool) -> bool:
    """False if a cell only fetches the course's own parts, or puts one of them on show."""
    statements = ast.parse(source).body
    last = statements[-1]
    if draws and isinstance(last, ast.Expr) and ast.unparse(last).startswith(_COURSE_NAMES):
        statements.pop()
    return not all(ast.unparse(line).startswith("from lessons_lib") for line in statements)


def page(
    cells: list[Cell], results: list[Result], bundle: dict[str, Any], *, number: str = ""
) -> list[tuple[str, str]]:
    """The page's parts in order, each marked "markdown" or "html". The front page has no number."""
    root = "../" if number else "./"
    settings = json.dumps({"root": root, "lesson": number, "bundle": bundle})
    parts = []
    ran = iter(results)
    for cell in cells:
        if cell.runs:
            result = next(ran)
            draws = not result["html"].startswith("<pre")
            editable = teaches(cell.source, draws=draws)
            parts.append(_html("cell.html", cell=cell, result=result, editable=editable))
        elif cell.is_code:
            parts.append(_html("saved_cell.html", cell=cell, root=root))
        else:
            parts.append(("markdown", cell.source))
    start = _html("start.html", root=root, files=root + bundle["page"], settings=settings)
    # A lesson's title has to come first, and its opening words are worth reading at once.
    parts.insert(1 if number else 0, start)
    return parts


def _html(template: str, **values: Any) -> tuple[str, str]:
    return "html", _templates.get_template(template).render(values)


def _highlighted(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), HtmlFormatter()))


def _folds(html: str) -> Markup:
    return Markup("".join(map(str, BeautifulSoup(html, "html.parser").select("details"))))


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(highlighted=_highlighted, folds=_folds)
