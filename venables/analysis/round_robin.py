"""`analysis.tournament`: every player against every other."""

import zlib
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Any

import pandas as pd

from venables.analysis.games import GAMES
from venables.common import checks
from venables.common.description import Description
from venables.common.runs import seeds
from venables.common.runs.partial import note_new_run
from venables.common.runs.players import PlayerLike
from venables.common.runs.runner import Run
from venables.common.runs.series import joined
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
    played = game_for(options.pop("game", None), given, options.get("rules"))
    entrants = [played.roster.player(who) for who in given]
    seats = checks.integer("seats", options.pop("seats", 2), 2, played.seats[-1])
    if len(entrants) < seats or len({who.name for who in entrants}) < len(entrants):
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
    for line_up in combinations(entrants, seats):
        seated = sorted(line_up, key=lambda who: who.name)
        own_seed = zlib.crc32(repr((seed, *(who.name for who in seated))).encode())
        pairings.append(played.series(played, seated, own_seed, swap_sides=True, count=count, **options))
    return Run(pairings, count, **how).collect(partial(joined, names=[who.name for who in entrants]))


def game_for(name: str | None, players: Sequence[object], rules: object) -> Description:
    """The named game, or else the one that most of what was given belongs to. The main game wins a tie."""
    if name is not None:
        return GAMES[checks.choice("game", name, GAMES)]

    def signs(game: Description) -> int:
        known = [who for who in players if isinstance(who, str) and game.roster.is_built_in(who.strip())]
        made = [
            x for x in (*players, rules) if isinstance(x, game.roster.built_in | game.roster.own | game.rules)
        ]
        return len(known + made)

    return max(GAMES.values(), key=signs)
