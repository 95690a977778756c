"""A file to a table, literally: every row and every spelling is kept."""
