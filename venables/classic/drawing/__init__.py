"""The board, the ICC and their marks, as scenes."""
