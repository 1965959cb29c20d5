"""Seeds, players, series of games and their tables of results."""
