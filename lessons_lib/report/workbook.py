"""The rows of one sheet of an Excel or OpenDocument workbook."""

import io
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lessons_lib.report import limits
from lessons_lib.report.errors import ReportError, suggestion
from lessons_lib.report.text import key, listed, plain, quoted


class Workbook:
    separator = ""

    def __init__(self, data: bytes, sheet: str | None) -> None:
        """Without `sheet`, take the longest visible one: the others are usually notes."""
        try:
            if data.startswith(b"PK"):
                parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
                limits.check_bytes(sum(part.file_size for part in parts))
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            names = [
                found.name
                for found in book.sheets_metadata
                if found.typ == SheetTypeEnum.WorkSheet
                and found.visible == SheetVisibleEnum.Visible
            ]
            self.sheets = tuple(map(plain, names))
            wanted = [name for name in names if sheet is None or key(name) == key(sheet)]
            if not wanted:
                raise ReportError(
                    f"There is no sheet {quoted(sheet or '')}.{suggestion(sheet or '', names)} "
                    f"The visible sheets are: {listed(map(quoted, names))}."
                )
            loaded = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
            self._cells = max(loaded, key=lambda cells: (cells.width > 1, cells.height))
        except (CalamineError, zipfile.BadZipFile, NotImplementedError) as error:
            raise ReportError(
                f"The file cannot be opened as a workbook ({error}). If it is a zip archive, "
                "unpack it. If it has a password or is damaged, save its table again as CSV."
            ) from None
        self.sheet = plain(self._cells.name)

    def rows(self) -> Iterator[list[str]]:
        if self._cells.height:
            for row in self._cells.iter_rows():
                yield list(map(str, map(_whole, row)))

    def share_read(self, rows: int) -> float:
        return min(1.0, rows / self._cells.height)


def _whole(cell: object) -> object:
    """A workbook stores the label 1 as 1.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
