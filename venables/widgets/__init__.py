"""Notebook widgets: one view, `Panel`, over controllers that need no browser."""
