"""A table and the choices made about it, to figures or to a question."""
