"""A class's tournament: players from files, each in a process of its own, with forfeits and a report."""

from venables.common.signatures import lazy_names

__getattr__, __dir__, __all__ = lazy_names(__name__, __file__)
