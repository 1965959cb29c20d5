"""Why a move did what it did, for a learner who expected something else."""

from collections.abc import Collection

from venables.classic.engine.result import MoveResult
from venables.common.words import listed, spelled


def why_turn_ended(last: MoveResult) -> str:
    """For a turn after which the game goes on."""
    if last.captured:
        return f"{last.move.words.capitalize()} takes {listed(last.captured)}, and a capture ends the turn."
    if last.reason == "stuck":
        return f"After {last.move.words}, none of your pieces can move, and that ends the turn."
    if last.reason == "turn_limit":
        return f"{last.move.words.capitalize()} is the last move that the turn limit allows."
    moved = f"{last.move.words.capitalize()} moves only one piece ({last.steps[0]}), and that ends the turn."
    return " ".join((moved, *map(str, last.blocked)))


def why_drawn_or_lost(last: MoveResult) -> str:
    deeds = [f"takes {listed(last.captured)}"] if last.captured else []
    if last.sacrificed:
        deeds.append(f"sacrifices {listed(last.sacrificed)}")
    return f"{last.move.words.capitalize()} {' and '.join(deeds)}. That leaves {_game_over(last)}."


def _game_over(last: MoveResult) -> str:
    if last.reason == "loss":
        return "your team below the minimum, a loss"
    is_one_each = all(len(team) == 1 for team in last.after.pieces)
    return "one against one, a draw" if is_one_each else "both sides below the minimum team, a draw"


def why_no_capture(last: MoveResult) -> str:
    move, words = last.move, last.move.words.capitalize()
    if last.steps:
        return f"{words} moves {spelled(len(last.steps), 'piece')}, and none lands on an enemy."
    if last.blocked:
        return " ".join((f"{words} moves no piece.", *map(str, last.blocked)))
    if not on_from_color(last):
        return f"{words} moves nothing: you have no piece on {move.from_color.word}."
    return (
        f"{words} moves nothing: your pieces on {move.from_color.word} have no {move.to_color.word} neighbor."
    )


def on_from_color(result: MoveResult) -> tuple[str, ...]:
    board, team = result.before.board, result.before.pieces.of(result.side)
    return tuple(square for square in team if board[square] == result.move.from_color)


def why_pieces_move_or_stay(result: MoveResult, squares: Collection[str]) -> list[str]:
    """A sentence for each of these pieces of the mover. Those with the same reason share one."""
    origin, target = result.move.from_color.word, result.move.to_color.word
    sentences = [
        f"The piece on {step.origin} moves: it stands on {origin}, and {step.target} beside it is {target}."
        for step in result.steps
        if step.origin in squares
    ]
    sentences += [
        f"The piece on {step.target} does not move: it is sacrificed when {step.origin} lands on it."
        for step in result.steps
        if step.target in squares and step.target in result.sacrificed
    ]
    sentences += [str(block) for block in result.blocked if block.origin in squares]
    explained = {square for square, *_ in (*result.steps, *result.blocked)} | set(result.sacrificed)
    others, on_color = sorted(set(squares) - explained), on_from_color(result)
    if alone := [square for square in others if square in on_color]:
        sentences.append(_stay(alone, f"it has no {target} neighbor", f"they have no {target} neighbor"))
    if astray := [square for square in others if square not in on_color]:
        sentences.append(_stay(astray, f"it is not on {origin}", f"they are not on {origin}"))
    return sentences


def _stay(squares: list[str], of_one: str, of_several: str) -> str:
    if len(squares) == 1:
        return f"The piece on {squares[0]} stays: {of_one}."
    return f"The pieces on {listed(squares)} stay: {of_several}."


def why_turn_ends_or_not(result: MoveResult) -> str:
    if result.captured:
        return f"The turn ends, because the move captures on {listed(result.captured)}."
    if result.reason in ("draw", "loss"):
        return f"The turn ends, and so does the game: the move leaves {_game_over(result)}."
    if result.reason == "turn_limit":
        return "The turn ends, because this is the last move that the turn limit allows."
    if result.reason == "stuck":
        return "The turn ends, because none of your pieces could move after this."
    if result.ends_turn:
        return "The turn ends, because exactly one piece moves."
    if result.steps:
        return f"The turn goes on, because {spelled(len(result.steps), 'piece')} move and none captures."
    return "The turn goes on, because no piece moves."
