"""Reading, checking and saving what users store."""
