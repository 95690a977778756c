"""Bytes to text: chardet names the encoding, and decoding is strict."""

import io
from collections.abc import Iterator

from lessons_lib.report.errors import ReportError
from lessons_lib.report.reading import limits
from lessons_lib.report.text import quoted

# What spreadsheets save. A few labels say too little to choose among every encoding there is.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
}
_OTHER_UNICODE = ("ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le")
_PIECE = 20_000


class Text:
    """A file's text, decoded piece by piece so that it is never held twice."""

    def __init__(self, data: bytes, encoding: str | None) -> None:
        self.data = data
        self.encoding = _detected(data) if encoding is None else encoding.strip()
        is_sure = encoding is not None or self.encoding.startswith(("utf", "ascii"))
        self.guess = None if is_sure else self.encoding

    def start(self) -> str:
        """Enough to tell the format by."""
        return next(self.pieces(0), ("", 0))[0]

    def pieces(self, longest_line: int = limits.LONGEST_LINE) -> Iterator[tuple[str, float]]:
        """Runs of whole lines, which end in \\n alone, each with the share of the file read.

        With a `longest_line` of 0, a piece may end anywhere.
        """
        stream = io.BytesIO(self.data)
        try:
            text = io.TextIOWrapper(stream, self.encoding)
            while piece := text.read(_PIECE):
                rest = text.readline(longest_line)
                if rest and len(rest) == longest_line:
                    raise ReportError(
                        f"A line is longer than {longest_line:,} characters, which is the "
                        "limit. Export the file without its longest texts, one case to a line."
                    )
                yield piece + rest, stream.tell() / len(self.data)
        except LookupError:
            raise ReportError(
                f"There is no text encoding {quoted(self.encoding)}. Common ones are utf-8 and "
                "cp1252.",
                setting="encoding",
            ) from None
        except UnicodeError:
            raise ReportError(
                f"{self._first_bad_line()} is not valid {self.encoding} text. Mend it, save the "
                "file again as “CSV UTF-8”, or choose another encoding.",
                setting="encoding",
            ) from None

    def _first_bad_line(self) -> str:
        try:
            self.data.decode(self.encoding)
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
            return f"Line {line:,}"
        except UnicodeError:
            pass
        return "The file"


def described(encoding: str) -> str:
    return f"{ENCODINGS[encoding]} text ({encoding})" if encoding in ENCODINGS else encoding


def _detected(data: bytes) -> str:
    # Imported on use, since a workbook needs none of its models.
    import chardet

    # All of it, since the first accent may come in the last row.
    found = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=[*ENCODINGS, *_OTHER_UNICODE],
        prefer_superset=False,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise ReportError(
            "The file is not a table: it is not text, or is full of control characters. "
            "Save the predictions as a CSV, TSV or Excel file."
        )
    return found["encoding"]
