"""Run the lessons and save their outputs.

uv run python -m scripts.refresh_lessons [NUMBER ...]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient import NotebookClient

from lessons_lib.start.saving import drop_live_views
from scripts.course import LESSONS, read, write

_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = read(path)
    with TemporaryDirectory() as scratch:
        NotebookClient(notebook, kernel_name="python3", record_timing=False).execute(cwd=scratch)
    notebook.metadata = _METADATA
    drop_live_views(notebook)
    write(notebook, path)


def main(numbers: list[str]) -> None:
    chosen = [path for path in LESSONS if not numbers or path.name[:2] in numbers]
    if unknown := set(numbers) - {path.name[:2] for path in chosen}:
        sys.exit(f"There is no lesson {min(unknown)}. Give two digits, such as 03.")
    for path in chosen:
        refresh(path)
        print(f"Refreshed {path.name}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
