"""A saved game as a row of results."""

from typing import Any

from venables.classic.engine.game import Game
from venables.classic.engine.kind import ClassicKind
from venables.classic.kernel.levels import MAX_MOVES, MAX_TURNS
from venables.classic.simulation.series import ClassicSeries
from venables.common.options import stored_options
from venables.common.words import digest

_SEED_DIGITS = 12  # hexadecimal ones, and so few enough for a spreadsheet


class ClassicRecords(ClassicKind):
    def row_of(self, game: Game) -> dict[str, Any]:
        """The seed is a digest of the start, so that the intervals know which games shared a deal."""
        series, start = ClassicSeries(ClassicSeries.default_players, 0, game.rules), str(game.start)
        figures = series.cells_of(series.tally_of(game))
        return {
            "seed": int(digest(start.encode(), _SEED_DIGITS), 16),
            "opening": 0,
            **figures,
            **stored_options(game.rules),
            "start": start,
            "max_turns": max(MAX_TURNS, figures["turns"]),
            "max_moves": max(MAX_MOVES, figures["moves"]),
            "cursor_path": series.script_of(game),
        }
