"""`vn.solve` and `vn.evaluate`: what a position is worth, for certain or by estimate."""

from dataclasses import dataclass

from venables.classic.engine.game import Game, as_game
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.classic.engine.sides import Side
from venables.classic.kernel import loader
from venables.classic.kernel.levels import LEVELS
from venables.classic.master.curves import chances
from venables.classic.players.levels import MAX_NODES
from venables.classic.players.refusals import check_master_plays
from venables.common import checks
from venables.common.words import counted

USUAL_NODES = LEVELS["master"].nodes
# A compiled search cannot be interrupted, and this many take some seconds.
_MAX_PROOF_NODES = 100_000_000
_INSTEAD = "best_turns, rollouts and the coach's review work under all rules."


@dataclass(frozen=True)
class Solution:
    """A proven result: "first", "second" or "draw".

    `turns` are the fewest that the winner needs against the best defense, the present one included, and
    `moves` are both sides' to the end. A draw has 0 turns, and its moves are one turn that keeps it.
    """

    result: str
    turns: int
    moves: tuple[Move, ...]

    def __repr__(self) -> str:
        verdict = "draw" if self.result == "draw" else f"{self.result} wins in {counted(self.turns, 'turn')}"
        return f"<Solution {verdict}: {' '.join(self.moves)}>"


@dataclass(frozen=True)
class Evaluation:
    """The chances of `first`, `second` and a `draw`, which add up to 1, and the `moves` of the best turn.

    They are an estimate unless they are `proven`.
    """

    first: float
    second: float
    draw: float
    moves: tuple[Move, ...]
    proven: bool

    def __repr__(self) -> str:
        shares = f"first {self.first:.0%}, second {self.second:.0%}, draw {self.draw:.0%}"
        return f"<Evaluation {shares}{', proven' if self.proven else ''}: {' '.join(self.moves)}>"


def score_of(evaluation: Evaluation, side: Side) -> float:
    """A side's chances as one number, in which a draw counts half."""
    return (evaluation.first if side == Side.FIRST else evaluation.second) + evaluation.draw / 2


def solve(game: Game | Position | str, *, nodes: int = 2_000_000) -> Solution | None:
    """The proven result of a position, with the fewest turns and the line; or None if it is not known.

    Two against one is looked up in a table, which the first such position on a board fills.
    A draw means that neither side can force a win, so the game may also go on for ever.

    Args:
        game: A game, a position, or a position's line. It may be in mid-turn, and is left unchanged.
        nodes: The most states to look at for a proof, up to 100,000,000.

    Example:
        >>> vn.solve(vn.Game.new(seed=1)) is None
        True
        >>> vn.solve(vn.scenario("win").start).turns
        1
    """
    game, nodes = as_game(game), checks.integer("nodes", nodes, 1, _MAX_PROOF_NODES)
    check_master_plays(game.rules, "solve", _INSTEAD)
    return _solution(game, nodes, table_first=True)


def _solution(game: Game, nodes: int, *, table_first: bool) -> Solution | None:
    if game.outcome:
        return Solution(game.outcome.result, 0, ())
    solver, is_in_table = loader.solver(), sorted(map(len, game.position.pieces)) == [1, 2]
    proof = solver.look_up(game) if is_in_table and table_first else None
    proof = proof or solver.prove(game, nodes)
    if proof is None and is_in_table and not table_first:
        proof = solver.look_up(game)
    if proof is None:
        return None
    return Solution(proof.winner.value if proof.winner else "draw", proof.turns, proof.moves)


def evaluate(game: Game | Position | str, *, nodes: int = USUAL_NODES) -> Evaluation:
    """Each side's chances if both play on as well as `master` does, and the best turn.

    Args:
        game: A game, a position, or a position's line. It may be in mid-turn, and is left unchanged.
        nodes: The budget of the search, up to 5,000,000. The chances are calibrated for the default.

    Example:
        >>> vn.evaluate(vn.scenario("win").start).first
        1.0
    """
    game, nodes = as_game(game), checks.integer("nodes", nodes, 1, MAX_NODES)
    check_master_plays(game.rules, "evaluate", _INSTEAD)
    if solution := _solution(game, nodes, table_first=False):
        first, second, draw = (float(solution.result == result) for result in ("first", "second", "draw"))
        return Evaluation(first, second, draw, _first_turn(game, solution.moves), True)
    mover, pieces = game.position.to_move, game.position.pieces
    moves, value = loader.master().best_turn(game, nodes, 0)
    win, loss, draw = chances(
        value, len(pieces.of(mover)), len(pieces.of(mover.other)), game.rules.min_pieces
    )
    first, second = (win, loss) if mover == Side.FIRST else (loss, win)
    return Evaluation(first, second, draw, tuple(moves), False)


def _first_turn(game: Game, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    for count, move in enumerate(moves, start=1):
        if game.play(move).ends_turn:
            return moves[:count]
    return moves
