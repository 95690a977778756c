"""Write the kit's pages without costing a teacher any file, or any change made to one."""

import hashlib
from collections.abc import Mapping
from pathlib import Path


class KitError(Exception):
    """The kit cannot be written. The message says why, and what to do."""


def save(pages: Mapping[str, str], folder: Path) -> None:
    """Writes nothing unless every page's place is free, or holds an untouched earlier page."""
    try:
        if taken := [name for name in pages if not _is_replaceable(folder / name)]:
            raise KitError(
                f"Nothing was written. In “{folder}”, the kit did not make these, or they have "
                f"been changed since: {', '.join(taken)}. Move them, or choose another folder."
            )
        folder.mkdir(parents=True, exist_ok=True)
        for name, page in pages.items():
            (folder / name).write_bytes(_sealed(page.encode()))
    except OSError as error:
        raise KitError(f"Cannot write the kit in “{folder}”: {error.strerror}.") from None


def _sealed(page: bytes) -> bytes:
    """A last line with the page's checksum, which any edit will break."""
    return page + f"\n<!-- Beyond Accuracy kit {hashlib.sha256(page).hexdigest()} -->".encode()


def _is_replaceable(path: Path) -> bool:
    if path.is_symlink():
        return False
    if not path.is_file():
        return not path.exists()
    content = path.read_bytes()
    return content == _sealed(content.rpartition(b"\n")[0])
