"""`lessons class`: summarise a folder of progress files."""

import argparse
import os
import sys
from itertools import islice
from pathlib import Path

from lessons_lib.cards.progress_file import MOST_BYTES
from lessons_lib.classroom import summary
from lessons_lib.classroom.room import MOST_FILES, Room
from lessons_lib.report import ReportError
from lessons_lib.report.writing.saving import check_is_new, save_new, save_page
from lessons_lib.report.writing.terminal import laid_out, wrapped


def run(arguments: argparse.Namespace) -> int:
    try:
        if arguments.csv:
            check_is_new(arguments.csv)
        room = read_folder(Path(os.path.expanduser(arguments.folder)))
        print(as_text(room))
        if not room.learners:
            raise ReportError("No file could be counted, so nothing was written.")
        if arguments.html and (earlier := save_page(summary.page(room), arguments.html, None)):
            print(f"The earlier page is now “{earlier}”.", file=sys.stderr)
        if arguments.csv:
            save_new(summary.table(room), arguments.csv)
    except ReportError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def read_folder(folder: Path) -> Room:
    """Subfolders are read too, since a learning platform gives each learner one."""
    if not folder.is_dir():
        raise ReportError(f"“{folder}” is not a folder. Name the one that holds the class’s files.")
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    visible = (path for path in paths if not any(part.startswith(".") for part in path.parts))
    names = sorted(islice(visible, MOST_FILES + 1))
    if not 0 < len(names) <= MOST_FILES:
        held = f"over {MOST_FILES:,} files" if names else "no files"
        raise ReportError(
            f"“{folder}” holds {held}. Put the progress files in a folder by themselves."
        )
    room = Room()
    for name in names:
        try:
            with (folder / name).open("rb") as stream:
                room.add(name.as_posix(), stream.read(MOST_BYTES + 1))
        except OSError as error:
            room.left_out.append((repr(name.as_posix()), f"It cannot be read: {error.strerror}."))
    return room


def as_text(room: Room) -> str:
    blocks = []
    for heading, text, grid in summary.sections(room):
        blocks.append(f"{heading.upper()}\n{wrapped(text)}")
        if grid and grid.words > 1:
            # Rows of sentences are too long for a terminal's table.
            for name, words, *count in grid.rows:
                blocks.append(" ".join([name, *(f"({n})" for n in count)]) + f"\n{wrapped(words)}")
        elif grid:
            blocks.append(laid_out(grid))
    return "\n\n".join(blocks)
