"""`analysis.tournament`: every player against every other."""

import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd

from venables.analysis.games import GAMES
from venables.common import checks
from venables.common.runs import seeds
from venables.common.runs.fixtures import round_robin
from venables.common.runs.partial import note_new_run
from venables.common.runs.players import PlayerLike
from venables.common.runs.rows import joined
from venables.common.runs.runner import Run
from venables.common.runs.series import Series
from venables.common.seats import Seated
from venables.errors import VenablesError


def tournament(
    players: Sequence[PlayerLike], count: int, *, seed: int | None = None, **options: Any
) -> pd.DataFrame:
    """Games between every two players, or every line-up of more, as one table like that of `simulate`.

    If it stops early, `vn.partial_results()` has the finished games of every pairing.

    Args:
        players: Two or more players, all with different names.
        count: How many games each pairing plays. Each opening is played from every seat, so it must be a
            multiple of their number.
        seed: Each pairing gets a seed of its own from this and the two names, so pairings are independent.
        options: Any others of `simulate`, such as `rules` or `executor`. The game is the one that the players
            or the rules belong to; `game="tirnoval"` settles it where both games have those names.
            For Tirnoval, `seats` puts three to five players in each game.

    Example:
        >>> games = analysis.tournament(["random", "beginner", "greedy"], 10, seed=1)
        >>> len(games)
        30
    """
    note_new_run()
    given = players if isinstance(players, tuple | list) else []
    series_class = series_class_for(options.pop("game", None), given, options.get("rules"))
    entrants = {who.name: who for who in map(series_class.roster.player, given)}
    seats = checks.integer("seats", options.pop("seats", 2), 2, series_class.schema.seats[-1])
    if len(given) < seats or len(entrants) < len(given):
        least = "two" if seats == 2 else seats
        raise VenablesError(
            f"A tournament needs a list of {least} or more players, all with different names."
        )
    if checks.integer("count", count, 0) % seats or "swap_sides" in options:
        wanted = "an even count" if seats == 2 else f"a count that is a multiple of {seats}"
        raise VenablesError(
            f"A tournament plays each opening from every seat: give {wanted}, and no swap_sides."
        )

    how = {name: options.pop(name) for name in ("workers", "executor", "progress") if name in options}
    seed, pairings = seeds.resolve(seed), []
    for line_up in round_robin(entrants, seats):
        seated, own_seed = [entrants[name] for name in line_up], zlib.crc32(repr((seed, *line_up)).encode())
        pairings.append(series_class(seated, own_seed, swap_sides=True, count=count, **options))
    return Run(pairings, count, **how).collect(partial(joined, names=list(entrants)))


def series_class_for(game: str | None, players: Sequence[object], rules: object) -> type[Series[Seated]]:
    """That of the named game, or else of the game that most players and rules belong to.

    The main game wins a tie.
    """
    if game is not None:
        return GAMES[checks.choice("game", game, GAMES)].series

    def belonging_to(series: type[Series[Seated]]) -> int:
        roster = series.roster
        classes = roster.built_in | roster.own | series.schema.rules
        names = [who for who in players if isinstance(who, str) and roster.is_built_in(who.strip())]
        return len(names) + sum(isinstance(given, classes) for given in (*players, rules))

    return max((each.series for each in GAMES.values()), key=belonging_to)
