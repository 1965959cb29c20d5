"""Computer players: the built-in levels, and users' own functions."""
