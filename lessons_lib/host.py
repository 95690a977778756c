"""Where the lesson is running."""

import sys

# True on the site, where Python runs inside the learner's browser.
IN_BROWSER = sys.platform == "emscripten"
