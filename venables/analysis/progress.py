"""A class's progress in the lessons of both games."""

import warnings
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from venables.classic.lessons import puzzles
from venables.classic.lessons.lesson import load_lesson
from venables.common.files.paths import PathLike
from venables.common.lessons.classroom import gather_class
from venables.common.lessons.progress import Entry, Key, Outline
from venables.common.words import never_a_formula

if TYPE_CHECKING:
    import pandas as pd

_FIGURES = ("done", "attempts", "hinted", "moves", "par")


@cache
def built_in_outlines() -> dict[str, Outline]:
    """Those of the lessons that wrote progress files of version 1, which hold none."""
    tutorial = load_lesson()
    return {tutorial.title: tutorial.outline, puzzles.LESSON_TITLE: ()}


def read_progress(files: PathLike | Iterable[PathLike]) -> "pd.DataFrame":
    """A class's progress as one table, with a row for each learner and each item of the class's lessons.

    A file without a learner's name goes by its own. A file that was handed in twice counts once, and a
    damaged one is named in a warning. `moves` and `par` are missing where there are none.

    Args:
        files: A folder of progress files, one such file, or several.

    Example:
        >>> widget = vn.tutorial(progress="ada.json")
        >>> vn.read_progress("ada.json")[["learner", "item", "done"]].head(2)
          learner    item   done
        0     ada  Page 1   True
        1     ada  Page 2  False
    """
    import pandas as pd

    classroom = gather_class(files, built_in_outlines())
    for problem in classroom.problems:
        warnings.warn(f"Left out: {problem}", stacklevel=2)
    rows = []
    for member in classroom.members:
        for key, topic, entry in list(classroom.items(member)) or [(Key("", "", ""), "", Entry())]:
            figures = (getattr(entry, name) for name in _FIGURES)
            rows.append((member.name, *key, *figures, member.file, topic, member.progress.active))
    table = pd.DataFrame(rows, columns=["learner", *Key._fields, *_FIGURES, "file", "topic", "last_active"])
    for column in ("moves", "par"):
        table[column] = table[column].astype("Int64").mask(table[column] == 0)
    for column in ("learner", *Key._fields, "file", "topic"):
        table[column] = table[column].map(never_a_formula).astype(str)
    table["last_active"] = pd.to_datetime(table["last_active"], utc=True, errors="coerce")
    return table
