"""Text from a file: safe to show, and comparable however it was typed."""

import re
import unicodedata
from collections.abc import Iterable

_COLOUR_CODE = r"\x1b\[[0-9;]*m"
# Control characters and direction marks act on a terminal; the rest cannot be seen or encoded.
_UNSEEN = re.compile(
    _COLOUR_CODE + r"|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f"
    r"\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LONGEST_QUOTE = 80


def plain(text: str) -> str:
    """One line of visible characters, with single spaces."""
    return " ".join(_UNSEEN.sub("", text).split())


def cell_text(text: str) -> str:
    """Exports put an apostrophe before text that a spreadsheet would take for a formula."""
    return re.sub(r"^'(?=[=+\-@])", "", plain(text))


def key(text: str) -> str:
    """The same for two spellings of one name: `Network`, `NETWORK.`; `1`, `1.0`, `TRUE`."""
    folded = unicodedata.normalize("NFKC", cell_text(text)).casefold().removesuffix(".").strip()
    # 10,000 is not 10.
    if whole := re.fullmatch(r"(?![1-9]\d{0,2},000$)(-?\d+)[.,]0+", folded):
        return whole[1]
    return {"true": "1", "false": "0"}.get(folded, folded)


def looks_like_a_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+\d.,%$£€ ]+([eE][-+]?\d+)?", text.strip()))


def quoted(text: str) -> str:
    shown = plain(text)
    return f"“{shown}”" if len(shown) <= _LONGEST_QUOTE else f"“{shown[:_LONGEST_QUOTE]}…”"


def listed(items: Iterable[str], most: int = 30) -> str:
    shown = list(items)
    more = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more
