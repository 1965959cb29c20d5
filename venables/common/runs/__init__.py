"""Plays series of games: seeds, players, chunks and workers."""
