"""The rules of Tirnoval in plain Python."""
