"""The coach: it judges the turns of a game."""
