"""A chart of both teams' pieces over a game."""

from collections.abc import Sequence

from venables.classic.drawing.shields import TEAM_COLORS
from venables.classic.engine.sides import BySide
from venables.common.drawing.scene import Point, Polyline, Scene, Shape, Text

_WIDTH, _HEIGHT = 400, 84
_LEFT, _RIGHT, _TOP, _BOTTOM = 18, 394, 18, 72


def material_chart(counts: Sequence[tuple[int, int]], names: BySide[str], now: int) -> Scene:
    """`counts[i]` are the pieces after i moves."""
    most = max(counts[0])

    def x(move: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * move / max(len(counts) - 1, 1)

    def y(pieces: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * pieces / most

    shapes: list[Shape] = [Polyline(((_LEFT, _TOP), (_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)), stroke="#9aa0a8")]
    shapes += [Text(_LEFT - 4, y(pieces), str(pieces), 10, anchor="end") for pieces in (0, most)]
    shapes.append(Text(_LEFT, 6, "Pieces by move", 11, anchor="start"))
    # One line is thick and one thin, so that color is not the only cue.
    for side, (name, width) in enumerate(zip(names, (3.5, 1.6), strict=True)):
        color, _ = TEAM_COLORS[name]
        points: list[Point] = [(x(0), y(counts[0][side]))]
        for move, count in enumerate(counts):
            if y(count[side]) != points[-1][1] or move == len(counts) - 1:
                points += [(x(move), points[-1][1]), (x(move), y(count[side]))]
        key = 150 + 125 * side
        shapes += [
            Polyline(line, stroke=color, stroke_width=width)
            for line in (tuple(points), ((key, 6), (key + 16, 6)))
        ]
        shapes.append(Text(key + 22, 6, name, 11, anchor="start"))
    shapes.append(Polyline(((x(now), _TOP - 3), (x(now), _BOTTOM + 2)), stroke="#4a90e2", stroke_width=2))
    return Scene(
        _WIDTH, _HEIGHT, tuple(shapes), f"Pieces by move. Now {counts[now][0]} against {counts[now][1]}."
    )
