"""A lesson as it reads where nothing runs."""

import ast
import base64
import hashlib
import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from markupsafe import Markup
from PIL import Image

# A section on working a notebook gives way to this text. What its cells show stays.
_SECTIONS = {
    "Run the lesson": (
        "## Reading it here\n\nEach lesson has **explorers**: pictures with sliders to move. On "
        "this site they stand still, and a link above each one leads to the [live version]"
        "(../live.md). Try a question in your head, then open its **Answer**."
    ),
    "If nothing moves": "",
}
_REWORDINGS = {
    r" Choose \*\*Run ▸ Run All Cells\*\*, then scroll back here\.": "",
    r"(\. Then|, and) press \*\*Shift\+Enter\*\*(\. The last line tries [^.]+)?": "",
    r"Change a count and run the cell again": "In the live version, you can change a count",
}
_POINTER = Markup('<b>A still picture.</b> <a href="{}">Move the controls in the live version.</a>')
_PICTURE = Markup(
    '<a class="picture" href="{link}"><img class="ba-preview" src="{link}" alt="{words}" '
    'width="{size[0]}" height="{size[1]}" loading="lazy"></a>'
    '<p class="picture-words" aria-hidden="true">{words} <i>Tap the picture to enlarge it.</i></p>'
)
_EXERCISE = Markup(
    "Work out what goes in place of the three dots, then compare it with the solution. "
    '<a href="{}">The live version</a> checks your own code.'
)


def reading_edition(notebook: Any, *, live: str, pictures: Path) -> Any:
    """Rewrites `notebook` in place, and saves its pictures. `live` is where it can be run."""
    section = ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            heading = re.match(r"#+ (.+)", cell.source)
            section = heading[1] if heading else section
            if section in _SECTIONS:
                cell.source = _SECTIONS[section] if heading else ""
            for pattern, words in _REWORDINGS.items():
                cell.source = re.sub(pattern, words, cell.source)
        elif cell.cell_type == "code":
            drawn = [out.data for out in cell.outputs if "text/html" in out.get("data", {})]
            for bundle in drawn:
                bundle["text/html"] = _for_reading(bundle["text/html"], live, pictures)
            if code := code_worth_reading(cell.source, draws=bool(drawn)):
                cell.source = code
            else:
                # An emptied cell would lose its output too.
                cell.metadata["tags"] = ["remove-input" if cell.outputs else "remove-cell"]
    return notebook


def code_worth_reading(source: str, *, draws: bool) -> str:
    """A cell without the lines that only fetch the course's own parts or put one on show."""
    lines = source.splitlines()
    statements = ast.parse(source).body
    for statement in reversed(statements):
        code = ast.unparse(statement)
        shows = draws and statement is statements[-1] and isinstance(statement, ast.Expr)
        if code.startswith("from lessons_lib") or (
            shows and code.startswith(("explorers.", "practice.", "stories."))
        ):
            del lines[statement.lineno - 1 : statement.end_lineno]
    return "\n".join(lines).strip()


def _for_reading(html: str, live: str, pictures: Path) -> str:
    output = BeautifulSoup(html, "html.parser")
    for selector, words in ((".ba-preview-note", _POINTER), (".ba-open", _EXERCISE)):
        for note in output.select(selector):
            note.clear()
            note.append(BeautifulSoup(words.format(live), "html.parser"))
    for image in output.select("img.ba-preview"):
        # A file of its own can be opened at full size, which a phone needs.
        png = base64.b64decode(str(image["src"]).partition(",")[2])
        file = pictures / f"{hashlib.sha256(png).hexdigest()[:12]}.png"
        pictures.mkdir(parents=True, exist_ok=True)
        file.write_bytes(png)
        with Image.open(file) as picture:
            link = f"../{pictures.name}/{file.name}"
            tag = _PICTURE.format(link=link, words=image["alt"], size=picture.size)
        image.replace_with(BeautifulSoup(tag, "html.parser"))
    return str(output)
