"""What a move did and how a game ended, as data and as sentences."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from venables.classic.engine.game_end import ends_by_stated_rule
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.classic.engine.sides import Side
from venables.common.frozen import field_setters
from venables.common.words import counted, listed

BlockingRule = Literal["same_square", "same_color", "taken", "sacrifices", "quiet_opening"]
Reason = Literal[
    "win", "loss", "draw", "capture", "one_piece", "stuck", "turn_limit", "no_piece", "several_pieces"
]

TURN_GOES_ON: tuple[Reason, ...] = ("no_piece", "several_pieces")

_BLOCKS: dict[BlockingRule, str] = {
    "same_square": "Same Square stops {origin}: it has already stood on {target} this turn.",
    "same_color": "Same Color stops {origin}: a teammate stands on {target}.",
    "taken": "The piece on {origin} stays: a teammate took {target} first.",
    "sacrifices": "A house rule stops {origin}: it may not sacrifice the teammate on {target}.",
    "quiet_opening": "The quiet opening stops {origin}: the first turn may not capture on {target}.",
}
_REASONS: dict[Reason, str] = {
    "win": "No enemy is left: the game is won, for {points}.",
    "draw": "One piece is left on each side: the game is drawn.",
    "capture": "A capture ends the turn.",
    "one_piece": "Moving exactly one piece ends the turn.",
    "stuck": "No cell of the ICC could move a piece now, so the turn ends.",
    "turn_limit": "That was the last move that the turn limit allows.",
    "no_piece": "The turn goes on.",
    "several_pieces": "More than one piece moved and none captured, so the turn goes on.",
}
# Where only `min_pieces` ends the game.
_TOO_FEW: dict[Reason, str] = {
    "win": "The enemy is down to {enemies}, below the minimum team: the game is won, for {points}.",
    "loss": "The team is down to {own}, below the minimum team: the game is lost.",
    "draw": "Both sides are below the minimum team: the game is drawn.",
}


class Step(NamedTuple):
    """One piece's step between two squares."""

    origin: str
    target: str

    def __str__(self) -> str:
        return f"{self.origin}→{self.target}"


class Block(NamedTuple):
    """A piece that had a neighbor of the "to" color and stayed, and the rule that stopped it."""

    origin: str
    target: str
    rule: BlockingRule

    def __str__(self) -> str:
        return _BLOCKS[self.rule].format(origin=self.origin, target=self.target)


@dataclass(frozen=True)
class Outcome:
    """The end of a game.

    Args:
        result: The side that won, "first" or "second", or else "draw".
        points: What the winner gets: one for each surviving piece.
        by_min_pieces: Whether only that house rule ended the game.

    Example:
        >>> print(vn.Outcome("first", 3))
        The first side wins 3 points.
    """

    result: Literal["first", "second", "draw"]
    points: int
    by_min_pieces: bool = field(default=False, repr=False, compare=False)

    def __str__(self) -> str:
        if self.result == "draw" and self.by_min_pieces:
            return "A draw: both sides are below the minimum team, and there are no points."
        if self.result == "draw":
            return "A draw: one piece against one, and no points."
        return f"The {self.result} side wins {counted(self.points, 'point')}."


@dataclass(frozen=True, slots=True, repr=False, init=False)
class MoveResult:
    """What one move did. `str()` tells it in plain words.

    Args:
        move: The move that was played.
        steps: The pieces that moved, each with its `origin` and `target`.
        captured: The squares on which an enemy was removed.
        sacrificed: The squares on which a teammate was removed.
        blocked: The pieces that a rule stopped, each with its `origin`, `target` and `rule`.
        reason: Why the turn ends ("win", "draw", "capture", "one_piece" or "stuck"),
            or goes on ("no_piece" or "several_pieces"). House rules add "loss" and "turn_limit".
        before: The position before the move.
        after: The position after it.

    Example:
        >>> result = vn.Game.new(seed=17).play("BY")
        >>> result.reason, result.ends_turn
        ('one_piece', True)
    """

    move: Move
    steps: tuple[Step, ...]
    captured: tuple[str, ...]
    sacrificed: tuple[str, ...]
    blocked: tuple[Block, ...]
    reason: Reason
    before: Position
    after: Position

    def __init__(
        self,
        move: Move,
        steps: tuple[Step, ...],
        captured: tuple[str, ...],
        sacrificed: tuple[str, ...],
        blocked: tuple[Block, ...],
        reason: Reason,
        before: Position,
        after: Position,
    ) -> None:
        _set_move(self, move)
        _set_steps(self, steps)
        _set_captured(self, captured)
        _set_sacrificed(self, sacrificed)
        _set_blocked(self, blocked)
        _set_reason(self, reason)
        _set_before(self, before)
        _set_after(self, after)

    @property
    def side(self) -> Side:
        """The side that made the move."""
        return self.before.to_move

    @property
    def ends_turn(self) -> bool:
        """Whether the side's turn is over."""
        return self.reason not in TURN_GOES_ON

    def __str__(self) -> str:
        moved = f"{counted(len(self.steps), 'piece')} ({', '.join(map(str, self.steps))})"
        deeds = [f"moves {moved if self.steps else 'no piece'}"]
        if self.captured:
            deeds.append(f"captures on {listed(self.captured)}")
        if self.sacrificed:
            teammates = "a teammate" if len(self.sacrificed) == 1 else "teammates"
            deeds.append(f"sacrifices {teammates} on {listed(self.sacrificed)}")
        what = f"{self.move.words.capitalize()} {listed(deeds)}."
        return " ".join((what, *map(str, self.blocked), self._consequence()))

    def _consequence(self) -> str:
        own, enemies = (len(self.after.pieces.of(side)) for side in (self.side, self.side.other))
        has_too_few = self.reason in _TOO_FEW and not ends_by_stated_rule(own, enemies)
        return (_TOO_FEW if has_too_few else _REASONS)[self.reason].format(
            points=counted(own, "point"), own=counted(own, "piece"), enemies=counted(enemies, "piece")
        )

    def __repr__(self) -> str:
        return f"<{self.move}: {self}>"


_set_move, _set_steps, _set_captured, _set_sacrificed, _set_blocked, _set_reason, _set_before, _set_after = (
    field_setters(MoveResult)
)


def shifts_of(turn: Iterable[MoveResult]) -> list[MoveResult]:
    """The moves that move a piece."""
    return [result for result in turn if result.steps]
