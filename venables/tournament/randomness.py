"""In a player's process: makes its games repeat, wherever it takes its random numbers from."""

import gc
import hashlib
import os
import random
import sys
import traceback
from collections import Counter
from typing import Any

import numpy as np

_GENERATORS = (random.Random, np.random.RandomState, np.random.BitGenerator)
# These make names for the whole machine, which must differ from process to process.
_NAME_MAKERS = ("tempfile", "multiprocessing.shared_memory")


class Randomness:
    """`folder` holds the player's own code, and `main` is the file that plays."""

    def __init__(self, folder: str, main: str, seed: int) -> None:
        self._folder, self._main, self._seed = folder, main, seed
        self._draws: Counter[tuple[str, int]] = Counter()
        self._kept: list[tuple[Any, Any]] = []
        gc.freeze()  # so that `note_generators` sees only what the player's import makes
        self.begin(seed)

        # A generator without a seed asks the system: NumPy's and `secrets` through this name.
        random._urandom = self._entropy  # type: ignore[attr-defined]
        seed_as_given = random.Random.seed

        def seed_repeatably(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed_as_given(generator, self._entropy(16) if a is None else a, version)

        random.Random.seed = seed_repeatably  # type: ignore[method-assign, assignment]
        random.seed = random._inst.seed
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._count_fork, after_in_child=self._begin_child)

    def _count_fork(self) -> None:
        self._forks += 1

    def _begin_child(self) -> None:
        """Workers that drew the same numbers would all do the same work."""
        self._seed = hash((self._seed, self._forks))
        random.seed(self._seed)

    def note_generators(self) -> None:
        """Those that the import made would carry on from whichever games this process has played."""
        found = [thing for thing in gc.get_objects() if issubclass(type(thing), _GENERATORS)]
        self._kept = [(it, it.__getstate__()) for it in found if not isinstance(it, random.SystemRandom)]

    def begin(self, seed: int) -> None:
        """Before each game."""
        self._seed, self._forks = seed, 0
        self._draws.clear()
        for generator, state in self._kept:
            generator.__setstate__(state)
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002

    def _entropy(self, size: int) -> bytes:
        """Each line of the player has its own, so a library that loads in one game only shifts nothing."""
        for frame, line in traceback.walk_stack(sys._getframe()):
            if frame.f_globals.get("__name__") in _NAME_MAKERS:
                break
            if (file := frame.f_code.co_filename).startswith(self._folder):
                # The player's file and its folders may bear the student's name.
                place = "" if file == self._main else file.rpartition(os.sep)[2], line
                self._draws[place] += 1
                return hashlib.shake_128(ascii((self._seed, place, self._draws[place])).encode()).digest(size)
        return os.urandom(size)
