"""Sphinx's settings."""

from pathlib import Path

project = html_title = "Beyond Accuracy"
copyright = "2026 The Beyond Accuracy contributors. Words CC BY 4.0, code MIT"
language = "en"

extensions = ["myst_nb", "scripts.site.repository_links"]
nb_execution_mode = "off"
myst_heading_anchors = 4
myst_enable_extensions = ["attrs_block"]
highlight_language = "text"
# It would turn the two hyphens of an option into a dash.
smartquotes = False

html_theme = "furo"
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["site.css"]
html_js_files = ["site.js"]
html_copy_source = False
html_search_scorer = str(Path(__file__).with_name("search_scorer.js"))
html_use_index = False
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-dark"


def _colours(accent: str, quiet: str, code: str) -> dict[str, str]:
    return {
        **{f"color-brand-{use}": accent for use in ("primary", "content", "visited")},
        "color-foreground-muted": quiet,
        "color-code-background": code,
    }


html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": _colours(accent="#5b3fc4", quiet="#5a5c63", code="#f8f9fb"),
    "dark_css_variables": _colours(accent="#b3a2f7", quiet="#a5a9b0", code="#1e2024"),
}
