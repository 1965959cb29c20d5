"""Computer players: the built-in strategies, and users' own functions."""
