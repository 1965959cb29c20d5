"""Puzzles of two turns, in which the computer defends.

The plain engine judges them, so they need no compiling.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from venables.classic.engine.game import Game, replayed, split_turns
from venables.classic.engine.icc import Move
from venables.classic.engine.lines import Line, Lines
from venables.classic.engine.position import Position, squares_of
from venables.classic.engine.result import TURN_GOES_ON, MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.lessons import reasons
from venables.classic.lessons.exercise import Exercise, Goal, Verdict, failed
from venables.common.files.paths import bundled
from venables.common.files.reading import check_version, parse_toml, read_text
from venables.common.runs.seeds import PUZZLES, Stream
from venables.common.words import counted, listed, spelled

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

    is_defended = True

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
        last, left = tried[-1], position.pieces.of(side.other)
        if turns == 2:
            is_refuted = Game(position).outcome or finish(position, self._may_keep) is None
            return self._refuted(split_turns(tried)[1]) if is_refuted else Verdict("open")
        praise = "Your first turn was right. " if turns == 3 else ""
        if last.reason == "draw":
            return failed(f"{praise}{reasons.why_drawn_or_lost(last)}", (*position.pieces.of(side), *left))
        if turns == 3:
            return failed(
                f"{praise}{reasons.why_turn_ended(last)} Your opponent still has {listed(left)}.", left
            )
        return Verdict("open")

    def _refuted(self, reply: Sequence[MoveResult]) -> Verdict:
        last = reply[-1]
        deed = f"takes {listed(last.captured)}" if last.captured else "gets away"
        told = f"Your opponent {deed} in {spelled(len(reply), 'move')}."
        if last.reason == "win":
            return failed(f"{told} You have no piece left.", last.captured)
        if last.reason == "draw":
            return failed(
                f"Your opponent replies. {reasons.why_drawn_or_lost(last)}", last.captured + last.sacrificed
            )
        return failed(f"{told} {_why_no_finish(last.after, self._may_keep)}", last.after.pieces.of(last.side))


def _why_no_finish(position: Position, may_keep: int) -> str:
    own, enemies = len(position.trails), position.pieces.of(position.to_move.other)
    needed = len(enemies) - may_keep
    if needed == 1:
        return f"Now every way to {listed(enemies, 'or')} ends your turn before you get there."
    need = f"You would now have to take {spelled(needed, 'piece')} at once"
    if own < needed:
        return f"{need}, and you have only {spelled(own, 'piece')} to do it with."
    if max(Counter(position.board[square] for square in enemies).values()) < needed:
        colors = listed(f"{square} is on {position.board[square].word}" for square in enemies)
        return f"{need}. But a move captures on only one color, and {colors}."
    return f"{need}, and your turn always ends before {spelled(needed, 'attacker')} are in place."


@cache
def _stored() -> dict[str, list[str]]:
    document = parse_toml(read_text(bundled("data/duels.toml")))
    check_version(document["version"], 1, "list of puzzles")
    return {kind: names for kind, names in document.items() if isinstance(names, list)}


def duel(seed: int, number: int, kind: str) -> Duel:
    """A seed goes through the stored puzzles of a kind in an order of its own, and then begins again."""
    stream = Stream(seed, 0, PUZZLES)
    shuffled = sorted(_stored()[kind], key=lambda _: stream.next())
    position, moves = shuffled[(number - 1) % len(shuffled)].split(": ")
    return Duel(Game(position), TwoTurns(kind), tuple(map(Move, moves.split())))
