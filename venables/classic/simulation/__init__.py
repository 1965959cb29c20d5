"""Plays many games, and reports each as a row."""
