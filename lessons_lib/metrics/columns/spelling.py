"""The one set of rules for when two texts are the same label."""

import re
import unicodedata

YES, NO = "1", "0"

_COLOUR_CODE = r"\x1b\[[0-9;]*m"
# Control characters and direction marks act on a terminal; the rest cannot be seen or encoded.
_UNSEEN = re.compile(
    _COLOUR_CODE + r"|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f"
    r"\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# An underscore or hyphen between words, though not the hyphen of 1-5.
_JOINER = re.compile(r"[_-](?<=[^\W_].)(?<!\d-)(?=[^\W_])")
# Some keyboards add this unseen character to a mark such as ✔.
_AS_EMOJI = "\ufe0f"
_WRAPPERS = {"**", "__", "``", '""', "''", "“”", "‘’", "„“", "«»", "「」", "[]"}
# A spreadsheet saves TRUE and FALSE in its own language.
_TRUE = ("yes", "y", "true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
_FALSE = ("no", "n", "false", "falsch", "faux", "falso", "onwaar")
YES_OR_NO = dict.fromkeys((*_TRUE, *"✓✔☑✅"), YES) | dict.fromkeys((*_FALSE, *"✗✘❌"), NO)


def visible(text: str) -> str:
    """One line of visible characters, with single spaces."""
    is_clean = text.isascii() and text.isprintable()
    return " ".join((text if is_clean else _UNSEEN.sub("", text)).split())


def cell_text(text: str) -> str:
    """Exports put an apostrophe before text that a spreadsheet would take for a formula."""
    text = visible(text)
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def name_key(text: str) -> str:
    """The same for two spellings of one name: `Final label`, `FINAL_LABEL`, `**final label**.`"""
    folded = unicodedata.normalize("NFKC", cell_text(text)).casefold()
    folded = folded.replace(_AS_EMOJI, "")
    # Marks alone, such as *** for three stars, are the label itself.
    if not any(map(str.isalnum, folded)):
        return folded
    start, end = 0, len(folded)
    while True:
        if folded[end - 1] in ".。 ":
            end -= 1
        elif folded[start] == " ":
            start += 1
        elif folded[start] + folded[end - 1] in _WRAPPERS:
            start, end = start + 1, end - 1
        else:
            return _JOINER.sub(" ", folded[start:end])


def label_key(text: str) -> str:
    """As `name_key`, and also the same for `1`, `1.0`, `TRUE` and `yes`."""
    key = name_key(text)
    # Drop a decimal part of zeros, but not the thousands of a number such as 10,000.
    if whole := re.fullmatch(r"(?![1-9]\d{0,2},000$)(-?\d+)[.,]0+", key):
        return whole[1]
    # The letter of a choice: (a) or a).
    if letter := re.fullmatch(r"\(?([a-z])\)", key):
        key = letter[1]
    return YES_OR_NO.get(key, key)
