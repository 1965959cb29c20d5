"""The home page of both games, for Voilà and for a static site."""
