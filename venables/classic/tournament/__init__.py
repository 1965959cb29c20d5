"""This game's part in a tournament of players' files."""
