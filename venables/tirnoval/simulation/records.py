"""A saved game as a row of results."""

import json
from typing import Any

import numpy as np

from venables.common.options import stored_options
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.kind import TirnovalKind
from venables.tirnoval.engine.record import to_record
from venables.tirnoval.simulation.series import MAX_ROUNDS, TirnovalSeries


class TirnovalRecords(TirnovalKind):
    def row_of(self, game: Game) -> dict[str, Any]:
        """It carries its record: people may roll a real die, construct a position, or stop at any point."""
        course, stand_ins = course_of(game), TirnovalSeries.default_players[:1] * len(game.colors)
        max_rounds = max(MAX_ROUNDS, course.state.round)
        series = TirnovalSeries(
            stand_ins, course.seed, game.rules, colors=game.colors, board=game.board, max_rounds=max_rounds
        )
        return {
            "seed": course.seed,
            "opening": course.number,
            **series.cells_of(series.tally_of(game)),
            **stored_options(game.rules),
            **series.settings(np.array([course.number])),
            "record": json.dumps(to_record(course, None), separators=(",", ":")),
            "decision_path": series.script_of(game),
        }
