"""Run the lessons and save their outputs, with a picture of each explorer.

uv run python -m scripts.refresh_lessons [NUMBER ...]
"""

import base64
import io
import sys
from pathlib import Path

from markupsafe import Markup
from nbclient import NotebookClient
from PIL import Image

from lessons_lib.start.saving import drop_live_views
from scripts.course import LESSONS, read, write
from scripts.lab import Lab, chromium, running_lab

_PICTURE_PLACE = '<div class="ba-preview-place">'
_PICTURE = Markup(
    '<img class="ba-preview" alt="{}" src="data:image/png;base64,{}" '
    'style="display:block;width:100%;margin:8px 0;border-radius:4px">'
)
# The explorers of a learner's own file share one picture, which shows the first of them.
_PICTURED = ".ba-own-file, .ba-explorer:not(.ba-own-file *)"
# The preview lists the challenges as text, inside a frame of its own.
# The page behind it is hidden, or it would show in the last row of pixels.
_POSE = f"""
body {{ background: #fff }}
#main {{ opacity: 0 }}
.ba-challenges, .ba-results > :nth-child(n + 2) {{ display: none }}
{_PICTURED} {{ border: 0 !important; max-width: 860px !important }}
.ba-card, .ba-card button {{ font-family: Arial, "Liberation Sans", sans-serif }}
"""
_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(lab: Lab, path: Path) -> None:
    notebook = read(path)
    NotebookClient(
        notebook, kernel_name="python3", record_timing=False, store_widget_state=False
    ).execute(cwd=lab.folder)
    notebook.metadata = _METADATA
    bundles = [
        output["data"]
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if "data" in output
    ]
    drop_live_views(notebook)
    write(notebook, lab.folder / path.name)
    previews = [bundle for bundle in bundles if _PICTURE_PLACE in bundle.get("text/html", "")]
    for bundle, picture in zip(previews, _pictures(lab, path.name), strict=True):
        tag = str(_PICTURE.format(bundle["text/plain"], base64.b64encode(picture).decode()))
        bundle["text/html"] = bundle["text/html"].replace(_PICTURE_PLACE, _PICTURE_PLACE + tag)
    write(notebook, path)


def _pictures(lab: Lab, name: str) -> list[bytes]:
    with lab.open(name, height=1800, scale=1.5) as lesson:
        lesson.run_all()
        lesson.page.add_style_tag(content=_POSE)
        pictures = []
        for explorer in lesson.page.locator(_PICTURED).element_handles():
            # Pinned to whole pixels, so that the text above it cannot change the picture.
            explorer.evaluate(
                """card => {
                    card.style.cssText = 'position:fixed;left:0;top:0;z-index:9999;background:#fff';
                    document.body.append(card);
                }"""
            )
            pictures.append(_compact(explorer.screenshot(animations="disabled")))
            explorer.evaluate("card => { card.style.display = 'none'; }")
        return pictures


def _compact(png: bytes) -> bytes:
    picture = Image.open(io.BytesIO(png)).convert("RGB").quantize(128, dither=Image.Dither.NONE)
    file = io.BytesIO()
    picture.save(file, "PNG", optimize=True)
    return file.getvalue()


def main(numbers: list[str]) -> None:
    chosen = [path for path in LESSONS if not numbers or path.name[:2] in numbers]
    if unknown := set(numbers) - {path.name[:2] for path in chosen}:
        sys.exit(f"There is no lesson {min(unknown)}. Give two digits, such as 03.")
    with chromium() as browser, running_lab(browser) as lab:
        for path in chosen:
            refresh(lab, path)
            print(f"Refreshed {path.name}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
