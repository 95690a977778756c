"""Figures to sentences, tables, the page, the terminal and JSON."""
