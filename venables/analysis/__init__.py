"""Statistics and plots over tables of games. It knows no rules."""

from venables.common.signatures import lazy_names

__getattr__, __dir__, __all__ = lazy_names(__name__, __file__)
