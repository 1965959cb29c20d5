"""Venables, the main game. Its public names are those of `venables` itself."""
