"""`vn.player`: from a name or a function to a player."""

from collections.abc import Sequence

from venables.classic.engine.game import Game
from venables.classic.engine.sides import BySide
from venables.classic.kernel.levels import LEVELS, MAX_MOVES, MAX_TURNS
from venables.classic.players.levels import Level
from venables.classic.players.own import OwnPlayer
from venables.common.runs.players import PlayerLike, Roster
from venables.common.runs.seeds import Stream
from venables.errors import VenablesError

Player = Level | OwnPlayer

ROSTER = Roster(LEVELS, Level, OwnPlayer)


def played_out(
    game: Game,
    players: Sequence[Player],
    stream: Stream,
    max_turns: int = MAX_TURNS,
    max_moves: int = MAX_MOVES,
) -> Game:
    """The game, played on in the engine until it ends or reaches a limit."""
    seated, turns, moves = BySide(*players), 0, 0
    while not game.outcome and turns < max_turns and moves < max_moves:
        for move in seated.of(game.position.to_move).plan(game, stream)[: max_moves - moves]:
            moves += 1
            if game.play(move).ends_turn:
                turns += 1
    return game


def player(who: PlayerLike, *, nodes: int | None = None, name: str | None = None) -> Player:
    """A player, which can be called as `player(game, rng)` for a move.

    Args:
        who: A level's name, or a function of your own that takes `(game, rng)` and returns a move,
            or a list of moves such as a whole turn.
        nodes: A level's budget, in states searched for each turn, up to 5,000,000.
        name: What results call your own player. By default, the function's name.

    Example:
        >>> vn.player("expert", nodes=5000)
        <Player expert(nodes=5000)>
        >>> vn.player(lambda game, rng: rng.choice(game.legal_moves()), name="mine")
        <Player mine>
    """
    if nodes is not None:
        if not isinstance(who, str | Level):
            raise VenablesError("nodes= tunes a built-in level, not a function of your own.")
        who = Level.named(who if isinstance(who, str) else who.name, nodes)
    return ROSTER.player(who, name)
