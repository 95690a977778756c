"""What programs and people write where there is no value."""

import re

from lessons_lib.metrics.columns.spelling import cell_text, name_key

# People also use these for "nothing found", and NA may be North America.
_DOUBTFUL = frozenset({"-", "--", "–", "—", "?", "na", "n/a", "n.a"})
# `None` is not among them: it is a common category.
_GAPS = _DOUBTFUL | {"", "nan", "null", "(null)", "<na>", "\\n", "(blank)"}
_LONGEST_GAP = 40
# In every language a spreadsheet's error is a # and capitals: #N/A, #NV, #WERT!, #ДЕЛ/0!.
_ERROR = re.compile(r"#[¡¿]?([^\W\d]|[/. ]|(?<=/)0)+[!?]?|Err:5\d\d")


def is_gap(text: str) -> bool:
    text = text.strip()
    return len(text) <= _LONGEST_GAP and (name_key(text) in _GAPS or is_error(text))


def may_be_a_label(gap: str) -> bool:
    """True for words such as NA, and for a hashtag such as #VPN, which looks like an error."""
    is_hashtag = re.fullmatch(r"#\w{3,}", gap)
    return name_key(gap) in _DOUBTFUL or bool(is_hashtag)


def is_error(text: str) -> bool:
    text = cell_text(text)
    return bool(_ERROR.fullmatch(text)) and (text[0] != "#" or text == text.upper())
