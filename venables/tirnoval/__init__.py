"""Tirnoval, the second game: a race to the center of a pentagon, after a 2007 draft by Aaron Pogue."""

from venables.common.signatures import lazy_names

__getattr__, __dir__, __all__ = lazy_names(__name__, __file__)
