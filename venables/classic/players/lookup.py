"""`vn.player`: from a name or a function to a player."""

import re
from dataclasses import replace

from venables.classic.players.levels import LEVELS, MAX_NODES, Level
from venables.classic.players.own import OwnPlayer, PlayerFunction
from venables.common import checks
from venables.errors import VenablesError

Player = Level | OwnPlayer
PlayerLike = str | PlayerFunction

_TUNED = re.compile(r"\s*(\w+)\s*\(\s*nodes\s*=\s*([0-9]{1,12})\s*\)\s*", re.IGNORECASE)


def player(who: PlayerLike, *, nodes: int | None = None, name: str | None = None) -> Player:
    """A built-in level by name, or a function `(game, rng) -> move` of your own.

    nodes: a level's budget, in states searched for each turn.
    name: what results call your own player; by default, the function's name.
    """
    if isinstance(who, Level):
        who = who.name
    if isinstance(who, str):
        if name is not None:
            raise VenablesError("A built-in level keeps its own name, so that its games can be recreated.")
        return _level(who, nodes)
    if not callable(who):
        raise VenablesError(
            f"A player is one of {', '.join(LEVELS)}, or a function (game, rng) -> move; "
            f"not {checks.shown(who)}."
        )
    if nodes is not None:
        raise VenablesError("nodes= tunes a built-in level, not a function of your own.")
    return OwnPlayer(who.function if isinstance(who, OwnPlayer) else who, checks.player_name(who, name))


def _level(text: str, nodes: int | None) -> Level:
    if tuned := _TUNED.fullmatch(text):
        text, nodes = tuned[1], int(tuned[2]) if nodes is None else nodes
    level = checks.choice("player", text, LEVELS)
    if nodes is None:
        return Level(level, LEVELS[level][1])
    if level == "random":
        raise VenablesError("random does not search, so it takes no nodes=.")
    return Level(level, checks.integer("nodes", nodes, 1, MAX_NODES))


def pair(players: object) -> tuple[Player, Player]:
    """Two players, whose names differ unless they are the same player."""
    if not isinstance(players, tuple | list) or len(players) != 2:
        raise VenablesError(
            f'players must be two players, such as ("greedy", "random"), not {checks.shown(players)}.'
        )
    first, second = map(player, players)
    if isinstance(second, OwnPlayer) and first != second and first.name == second.name:
        second = replace(second, name=f"{second.name} (2)")
    return first, second
