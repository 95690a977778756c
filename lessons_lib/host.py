"""Where the lesson is running."""

import sys

# True on the site, where Python runs inside the learner's browser.
IN_BROWSER = sys.platform == "emscripten"

# The media type by which Jupyter knows a live widget in a cell's output.
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
