"""Write the workshop kit: slides, cheat sheet, call cards, quizzes and answer key."""

import argparse
import sys
from pathlib import Path

from scripts.course import NOTEBOOKS
from scripts.kit import KitError, build


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.kit", description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=NOTEBOOKS.parent / "build" / "kit",
        help="where to write it (default: build/kit in the clone)",
    )
    try:
        index = build(parser.parse_args(arguments).folder)
    except KitError as error:
        sys.exit(str(error))
    print(f"The kit is ready. Open {index}")


if __name__ == "__main__":
    main()
