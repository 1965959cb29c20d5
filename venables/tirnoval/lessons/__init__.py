"""The tutorial's pages, and the reconstructed pictures."""
