"""Tables of results: their columns, and how they are read and written."""
