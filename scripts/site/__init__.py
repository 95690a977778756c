"""The site: every lesson live in the browser, and the docs, as static files."""
