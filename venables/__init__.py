"""Learn, draw and study the strategy games Venables and Tirnoval in Jupyter."""

import sys

# `python -m venables` searches the current folder first, where a learner's random.py would hide Python's own.
if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)] == __name__ and not sys.flags.safe_path:
    sys.path.append(sys.path.pop(0))

from venables.common.signatures import lazy_names

__version__ = "0.1.0"

# The public names are listed in __init__.pyi, and each is imported on first use.
__getattr__, __dir__, __all__ = lazy_names(__name__, __file__)
