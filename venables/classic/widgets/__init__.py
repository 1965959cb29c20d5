"""Venables' widgets."""
