"""Tirnoval, the second game: a race to the center of a pentagon, after a 2007 draft by Aaron Pogue."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
