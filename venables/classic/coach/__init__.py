"""The coach: it judges a turn by what a person can see. It is plain Python, and needs no compiling."""
