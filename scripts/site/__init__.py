"""The reading site: the saved lessons and the docs as static pages."""
