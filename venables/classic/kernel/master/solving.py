"""Calls into the exact searches, in the engine's terms. Importing this module brings in numba."""

from functools import lru_cache
from typing import NamedTuple

import numba
import numpy as np

from venables.classic.engine.board import Board
from venables.classic.engine.game import Game, replayed
from venables.classic.engine.icc import Move
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import Side
from venables.classic.kernel.layout import new_state
from venables.classic.kernel.master import endgame, proof
from venables.classic.kernel.master.calls import Searcher, thread_searcher

_LONGEST_WIN = 8  # in the winner's turns
# No turn gets more than this share of the nodes, or one large turn would starve the rest.
_TURN_SHARE, _NARROWEST = 16, 256
_STACK = 2**20
_WON, _SAFE = 0, 1  # in enemy pieces left


class Proof(NamedTuple):
    """`turns` are the winner's. A draw has none, and its `moves` are one turn that keeps it."""

    winner: Side | None
    turns: int
    moves: tuple[Move, ...]


class Prover:
    def __init__(self, searcher: Searcher, nodes: int) -> None:
        self._searcher, self._nodes = searcher, nodes
        self._claims = np.zeros(1, proof.CLAIM)
        self._claims["nodes"], self._claims["width"] = nodes, max(_NARROWEST, nodes // _TURN_SHARE)
        self._frames = np.zeros(2 * _LONGEST_WIN + 2, proof.FRAME)
        self._stack = np.empty(_STACK, proof.STACKED)

    def examine(self, game: Game, side: Side, left: int, turns: int) -> tuple[int, list[Move]]:
        """Can `side` leave the other so few pieces, in so many turns of its own?

        Also the mover's deciding line.
        """
        searcher, claims, by_mover = self._searcher, self._claims, side == game.position.to_move
        claims["by_mover"], claims["left"] = by_mover, left
        claims["turns"] = 2 * turns - 1 if by_mover else 2 * turns
        states = new_state(game.position)
        verdict, length = proof.examine(
            searcher.arenas, searcher.turns, states, claims, self._frames, self._stack
        )
        return verdict if by_mover else -verdict, searcher.line(length)

    def prove(self, game: Game) -> Proof | None:
        """By iterative deepening, so the first win that is found is the fastest."""
        mover, pieces = game.position.to_move, game.position.pieces
        # A side stays hopeful while it is sure that it has no faster win.
        hopeful = [side for side in (mover, mover.other) if len(pieces.of(side)) > 1]
        unsafe = [side for side in (mover, mover.other) if len(pieces.of(side.other)) > 1]
        saving_line = None
        for turns in range(1, _LONGEST_WIN + 1):
            for side in list(hopeful):
                verdict, _ = self.examine(game, side, _WON, turns)
                if verdict == proof.SUCCEEDS:
                    return Proof(side, turns, self._winning_line(game, side, turns))
                if verdict == proof.UNKNOWN:
                    hopeful.remove(side)
            for side in list(unsafe):
                verdict, line = self.examine(game, side, _SAFE, turns)
                if verdict == proof.SUCCEEDS:
                    unsafe.remove(side)
                    hopeful = [other for other in hopeful if other == side]
                    saving_line = line if side == mover else saving_line
            if not unsafe:
                # Against a lone piece any turn keeps the draw, so the first one found serves.
                return Proof(None, 0, tuple(saving_line or self._deciding_line(game, mover.other, 1)))
            if self._claims["nodes"][0] < 0:
                break
        return None

    def _deciding_line(self, game: Game, winner: Side, turns_of_both: int) -> list[Move]:
        searcher, claims = self._searcher, self._claims
        claims["by_mover"], claims["left"] = winner == game.position.to_move, _WON
        claims["turns"], claims["nodes"] = turns_of_both, 2 * self._nodes + _NARROWEST
        states = new_state(game.position)
        return searcher.line(
            proof.examine(searcher.arenas, searcher.turns, states, claims, self._frames, self._stack)[1]
        )

    def _winning_line(self, game: Game, winner: Side, turns: int) -> tuple[Move, ...]:
        """The loser plays whatever refutes a faster win, and so holds out longest."""
        game = Game(game.position, rules=game.rules)
        while not game.outcome:
            if game.position.to_move == winner:
                line = self._deciding_line(game, winner, 2 * turns - 1)
                turns -= 1
            else:
                line = self._deciding_line(game, winner, max(1, 2 * turns - 2))
            assert line, "the proof has just searched this"
            replayed(game, line)
        return game.moves


def solved_board(game: Game) -> endgame.Endgame | None:
    thread_searcher().set_up(game)
    return _solved(game.position.board, game.rules)


@lru_cache(maxsize=2)
def _solved(board: Board, rules: Rules) -> endgame.Endgame | None:
    """The arguments are only the key: this thread's searcher is set up with them."""
    table, searcher = endgame.new_endgame(), thread_searcher()
    return table if endgame.solve_board(searcher.arenas, searcher.turns, table) else None


def look_up(game: Game) -> Proof | None:
    """Two against one. The first position on a board solves all of them."""
    searcher, table = thread_searcher(), solved_board(game)
    if table is None:
        return None
    game, counts = Game(game.position, rules=game.rules), []
    while not game.outcome:
        turns, length = endgame.best_endgame_turn(
            searcher.arenas, searcher.turns, table, new_state(game.position)
        )
        if turns == endgame.UNSOLVED:
            return None
        if turns == endgame.NEVER:
            return Proof(None, 0, tuple(searcher.line(length)))
        counts.append(turns)
        replayed(game, searcher.line(length))
    return Proof(Side(game.outcome.result), counts[0], game.moves)


def prove(game: Game, nodes: int) -> Proof | None:
    searcher = thread_searcher()
    searcher.set_up(game)
    return Prover(searcher, nodes).prove(game)


def warm_up() -> None:
    game = Game.new(seed=0)
    prove(game, 1)
    # A table takes a while to fill, so its two functions are compiled without a call.
    arguments = [thread_searcher().arenas, thread_searcher().turns, endgame.new_endgame()]
    endgame.solve_board.compile(tuple(map(numba.typeof, arguments)))  # type: ignore[attr-defined]
    arguments.append(new_state(game.position))
    endgame.best_endgame_turn.compile(tuple(map(numba.typeof, arguments)))  # type: ignore[attr-defined]
