"""Scenarios, lessons and their printed form."""
