"""The rules of Venables in plain Python."""
