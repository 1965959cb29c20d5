"""Puzzles of two turns, in which the computer defends.

The plain engine judges them, so they need no compiling.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from venables.classic.engine.game import Game, replayed, split_turns
from venables.classic.engine.icc import Move
from venables.classic.engine.lines import Line, Lines
from venables.classic.engine.position import Position, squares_of
from venables.classic.engine.result import TURN_GOES_ON, MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.lessons.exercise import Exercise, Goal, Verdict
from venables.common.files.paths import bundled
from venables.common.files.reading import check_version, parse_toml, read_text
from venables.common.runs.seeds import PUZZLES, Stream
from venables.common.words import counted

# Each kind, and the most pieces that the enemy may keep. One piece alone can no longer win.
KINDS = {"win in two turns": 0, "save the draw": 1}
# In the stored puzzles, every search that comes up empty is complete within this.
NODES = 4_000
# The most moves that a learner should have to find for one turn.
LONGEST_TURN = 12
_RULES = Rules()


@dataclass(frozen=True)
class TwoTurns(Goal):
    def __str__(self) -> str:
        if KINDS[self.kind] == 0:
            return "Win within two turns, against the best defense."
        return "Save the draw: bring the enemy down to one piece within two turns."


def endings(position: Position) -> Iterator[Line]:
    """The shortest line to each way in which the turn can end."""
    seen = set()
    for line in Lines(position, _RULES, NODES):
        ending = squares_of(line.effect.trails), line.moves[-1]
        if line.effect.reason not in TURN_GOES_ON and ending not in seen:
            seen.add(ending)
            yield line


def after(position: Position, moves: Sequence[Move]) -> Game:
    return replayed(Game(position), moves)


@lru_cache(maxsize=4096)
def finish(position: Position, may_keep: int) -> tuple[Move, ...] | None:
    """The shortest turn that leaves the enemy so few pieces. It has no moves if that is so already."""
    enemies = len(position.pieces.of(position.to_move.other))
    if enemies <= may_keep and position.trails:
        return ()
    return next(
        (line.moves for line in endings(position) if enemies - len(line.effect.captured) <= may_keep), None
    )


def defense(position: Position, may_keep: int) -> tuple[Move, ...]:
    """A reply that spoils the plan, if there is one. Else the stiffest that a person can still answer."""
    lengths = {}
    for reply in endings(position):
        answer = finish(after(position, reply.moves).position, may_keep)
        if answer is None:
            return reply.moves
        lengths[reply.moves] = len(answer)
    within_reach = [moves for moves, length in lengths.items() if length <= LONGEST_TURN]
    return max(within_reach or lengths, key=lengths.__getitem__)


@dataclass(frozen=True)
class Duel(Exercise):
    """Its `solution` has the learner's first turn, the defense and the second turn.

    Par counts only the learner's.
    """

    @property
    def _may_keep(self) -> int:
        return KINDS[self.goal.kind]

    @property
    def par(self) -> int:
        return self.moves_made(after(self.game.position, self.solution).history)

    def moves_made(self, tried: Sequence[MoveResult]) -> int:
        return len([result for result in tried if result.side == self.game.position.to_move])

    def onward(self, tried: Sequence[MoveResult]) -> tuple[Move, ...]:
        rest = super().onward(tried)
        position = tried[-1].after if tried else self.game.position
        return rest[: len(split_turns(after(position, rest).history)[0])] if rest else ()

    def reply(self, tried: Sequence[MoveResult]) -> tuple[Move, ...]:
        is_due = tried[-1].ends_turn and len(split_turns(tried)) == 1 and self.grade(tried).state == "open"
        return defense(tried[-1].after, self._may_keep) if is_due else ()

    def grade(self, tried: Sequence[MoveResult]) -> Verdict:
        if not tried or not tried[-1].ends_turn:
            return Verdict("open")
        side, position, turns = tried[0].side, tried[-1].after, len(split_turns(tried))
        own, enemies = len(position.pieces.of(side)), len(position.pieces.of(side.other))
        if own and enemies <= self._may_keep:
            made = self.moves_made(tried)
            what = "Won" if enemies == 0 else "Drawn" if own == 1 else "You can no longer lose"
            praise = "That is par." if made <= self.par else f"Par is {self.par}."
            return Verdict("solved", f"{what}, after {counted(made, 'move')}. {praise}")
        if Game(position).outcome:
            return Verdict("failed", "The game is drawn." if own else "You have lost your last piece.")
        if turns == 2 and finish(position, self._may_keep) is None:
            return Verdict("failed", "After this defense, no second turn can do it.")
        if turns == 3:
            return Verdict("failed", "Your first turn was right, but the second one falls short.")
        return Verdict("open")


@cache
def _stored() -> dict[str, list[str]]:
    document = parse_toml(read_text(bundled("data/duels.toml")))
    check_version(document.pop("version"), 1, "list of puzzles")
    return document


def duel(seed: int, number: int, kind: str) -> Duel:
    """A seed goes through the stored puzzles of a kind in an order of its own, and then begins again."""
    stream = Stream(seed, 0, PUZZLES)
    shuffled = sorted(_stored()[kind], key=lambda _: stream.next())
    position, moves = shuffled[(number - 1) % len(shuffled)].split(": ")
    return Duel(Game(position), TwoTurns(kind), tuple(map(Move, moves.split())))
