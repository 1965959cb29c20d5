"""Tirnoval's widgets."""
