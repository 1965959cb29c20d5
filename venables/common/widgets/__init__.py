"""One view, `Panel`, over controllers that need no browser."""
