"""Fill the HTML templates. Every value is escaped unless it is already Markup."""

import re
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from lessons_lib.views import outcomes, wording


def prose(text: str) -> Markup:
    """The course's own sentences, which may hold `code` and *emphasis*."""

    def tag(match: re.Match[str]) -> str:
        return f"<code>{match[1]}</code>" if match[1] else f"<em>{match[2]}</em>"

    return Markup(re.sub(r"`([^`]+)`|\*(\w[^*]*)\*", tag, str(escape(text))))


def templates_of(package: str) -> Environment:
    """A package's templates, with the course's wording and colours."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(
        amount=wording.amount,
        opening=wording.opening,
        percent=wording.percent,
        prose=prose,
        tint=outcomes.tint,
    )
    templates.globals.update(OUTCOMES=outcomes.OUTCOMES, ACCENT=outcomes.ACCENT, GREY=outcomes.GREY)
    return templates


_templates = templates_of("lessons_lib.views")


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_templates.get_template(template).render(values))


@dataclass(frozen=True)
class Shown:
    """Something a cell can show: HTML for people, and plain text for tests and terminals."""

    html: Markup
    text: str

    def _repr_html_(self) -> str:
        return str(self.html)

    def __repr__(self) -> str:
        return self.text
