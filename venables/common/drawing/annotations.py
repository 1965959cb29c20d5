"""An author's own arrows and marks, by the names of squares or tiles."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from venables.common import checks
from venables.common.drawing.scene import OUTLINE, WHITE, Group, Point, Rect, Text
from venables.common.files.reading import check_length, located
from venables.common.words import listed, one_line
from venables.errors import VenablesError

# Names, or names with their labels.
Named = str | Iterable[str] | Mapping[str, str | int]

_LONGEST_LABEL, _MOST = 12, 200
_JOINT = re.compile(r"\s*(?:->|[-–>→])\s*")


class Annotations(NamedTuple):
    """Each arrow's stops and each mark's place, with a label that may be empty."""

    arrows: tuple[tuple[tuple[str, ...], str], ...] = ()
    marks: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        arrows = [f"{' to '.join(stops)} {label}".strip() for stops, label in self.arrows]
        marks = [f"{place} {label}".strip() for place, label in self.marks]
        named = (("Arrows", arrows), ("Marked", marks))
        return " ".join(f"{kind}: {listed(items)}." for kind, items in named if items)


NO_ANNOTATIONS = Annotations()


def annotations(arrows: object, marks: object, place: Callable[[object], str], example: str) -> Annotations:
    """`place` checks a name and spells it properly. `example` is an arrow, for a message."""
    with located("arrows"):
        paths = tuple((_stops(name, place, example), label) for name, label in _labeled(arrows))
    with located("marks"):
        return Annotations(paths, tuple((place(name), label) for name, label in _labeled(marks)))


def _labeled(given: object) -> list[tuple[object, str]]:
    if isinstance(given, str):
        given = _JOINT.sub("-", given).replace(",", " ").split()
    if not isinstance(given, Iterable):
        raise VenablesError(
            f"Give a list of names, or a dict of names and labels, not {checks.shown(given)}."
        )
    pairs = list(given.items()) if isinstance(given, Mapping) else [(name, "") for name in given]
    check_length(len(pairs), _MOST, "names")
    labeled = [(name, one_line(str(label))) for name, label in pairs]
    for _, label in labeled:
        if len(label) > _LONGEST_LABEL:
            raise VenablesError(
                f"A label has at most {_LONGEST_LABEL} characters, not {checks.shown(label)}."
            )
    return labeled


def _stops(name: object, place: Callable[[object], str], example: str) -> tuple[str, ...]:
    names = name if isinstance(name, tuple | list) else _JOINT.split(str(name).strip())
    if len(names) == 1 or not names:
        raise VenablesError(f"An arrow has a start and an end, as in {example!r}, not {checks.shown(name)}.")
    stops = tuple(map(place, names))
    if any(start == end for start, end in pairwise(stops)):
        raise VenablesError(f"The arrow {checks.shown(name)} ends where it begins.")
    return stops


def label_at(at: Point, label: str, size: float, right_edge: float) -> Group:
    """A label on a white plate, which keeps within the picture."""
    width, height = size * (0.5 + 0.7 * len(label)), 1.2 * size
    plate = Rect(-width / 2, -height / 2, width, height, height / 3, fill=WHITE, stroke=OUTLINE)
    shapes = (plate, Text(0, 0, label, size, OUTLINE, bold=True)) if label else ()
    return Group(shapes, min(max(at[0], width / 2), right_edge - width / 2), at[1], role="label")
