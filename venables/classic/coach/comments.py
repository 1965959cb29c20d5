"""The coach's sentences. Each claim in them can be played out on the board.

Every comment says what the turn took and gave, and what can now be taken. Then it names one idea.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from venables.classic.coach import ideas
from venables.classic.coach.advice import passed, threats
from venables.classic.coach.exchanges import Count, Exchange, captures, endings, taking_back, weigh
from venables.classic.coach.sight import Sight
from venables.classic.engine.icc import Move
from venables.classic.engine.lines import CountedLine
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rulebook import played_out
from venables.classic.engine.rules import Rules
from venables.common.words import abridged, listed, spelled


class SlipKind(StrEnum):
    MISSED_WIN = "missed win"
    MISSED_DRAW = "missed draw"
    MISSED_CAPTURE = "missed capture"
    PIECE_LEFT_OPEN = "piece left open"
    BAD_TRADE = "bad trade"
    NEEDLESS_SACRIFICE = "needless sacrifice"


class Played(NamedTuple):
    """A turn that was played, what it comes to within the `sight`, and what the `opponent` is called."""

    turn: Sequence[MoveResult]
    exchange: Exchange
    rules: Rules
    sight: Sight
    opponent: str

    @property
    def captured(self) -> tuple[str, ...]:
        return self.turn[-1].captured

    @property
    def sacrificed(self) -> list[str]:
        return [square for result in self.turn for square in result.sacrificed]

    @property
    def replies(self) -> tuple[CountedLine, ...]:
        """The opponent's captures in sight, shortest first."""
        return captures(self.turn[-1].after, self.rules, self.sight.reply)


def on_good_turn(played: Played, best: Exchange | None) -> str:
    exchange, reach = played.exchange, played.sight.turn
    if exchange.at_once.end == "win":
        return _sentences(_deeds(played, "This"), way_of(played.turn, played.rules))
    rescued = []
    if exchange.is_safe and not exchange.at_once.end and not played.sacrificed:
        rescued = list(threats(played.turn[0].before, played.rules, played.sight.reply))
    told = _sentences(_deeds(played, "This", rescued), _idea(played, bool(rescued)), _danger(played))
    if best and exchange.value > best.value and (played.captured or exchange.at_once.end or rescued):
        return f"Well found! {told} No turn of up to {reach} does as well."
    if best and exchange.in_the_end.end == "loss":
        return f"{told} Every turn of up to {reach} loses."
    if best and (exchange.reply or played.sacrificed or exchange.at_once.end):
        lead = "That is an even trade, and no" if ideas.even_trade(played.turn, exchange) else "No"
        return f"{told} {lead} turn of up to {reach} does better."
    return _sentences(told, _safety(played))


def fault(slip: SlipKind, played: Played, best: Exchange) -> str:
    """What was wrong with the turn. It does not give the better line away."""
    distance, better = played.sight.turn.length_of(best.line), "better " if played.captured else ""
    missed = {
        SlipKind.MISSED_WIN: f"This misses a win in {distance}.",
        SlipKind.MISSED_DRAW: f"This misses a draw in {distance}.",
        SlipKind.MISSED_CAPTURE: f"This misses a {better}capture in {distance}.",
    }.get(slip, "")
    return _sentences(
        missed, _deeds(played, "It" if missed else "This"), _danger(played, explains=not missed)
    )


def advice(played: Played, best: Exchange) -> str:
    """The better line, what it achieves, and how."""
    turn, gains = played_out(played.turn[0].before, best.line.moves, played.rules), []
    if taken := best.line.effect.captured:
        gains.append(f"takes {listed(taken)}")
    if sacrificed := [square for result in turn for square in result.sacrificed]:
        gains.append(f"sacrifices {_teammates(sacrificed)}")
    if best.at_once.end:
        gains.append(_ending(best.at_once))
    elif best.is_safe:
        gains.append(f"leaves no piece open within {played.sight.reply}")
    elif not best.reply:
        gains.append(f"allows at most an even trade within {played.sight.reply}")
    elif played.exchange.in_the_end.end == "loss":
        gains.append("still loses a piece, but not the game")
    else:
        ahead = spelled(best.value - played.exchange.value, "piece")
        gains.append(f"can be answered, but comes out {ahead} better")
    way = way_of(turn, played.rules) if taken else ""
    return _sentences(f"Better is {abridged(best.line.moves)}, which {listed(gains)}.", way)


def _sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def _deeds(played: Played, subject: str, rescued: Sequence[str] = ()) -> str:
    deeds, count = [], played.exchange.at_once
    if played.captured:
        attacker = ideas.attacker_taken(played.turn, played.rules, played.sight.reply)
        named = (f"the attacker on {it}" if it == attacker else it for it in played.captured)
        deeds.append(f"takes {listed(named)}")
    if played.sacrificed:
        deeds.append(f"sacrifices {_teammates(played.sacrificed)}")
    if rescued:
        deeds.append(f"ends the threat to {listed(rescued)}")
    if count.end:
        deeds.append(_ending(count))
    return f"{subject} {listed(deeds)}." if deeds else ""


def _ending(count: Count) -> str:
    if count.end != "draw":
        return "wins the game" if count.end == "win" else "loses the game"
    return f"draws, with {'one against one' if count.own == count.enemies == 1 else 'both teams too small'}"


def _teammates(squares: Sequence[str]) -> str:
    if len(squares) == 1:
        return f"a teammate on {squares[0]}"
    return f"{spelled(len(squares), 'teammate')} on {listed(dict.fromkeys(squares))}"


def _danger(played: Played, *, explains: bool = True) -> str:
    """The reply that costs most and how it goes, a shorter one if there is any, and what else is open."""
    if not (replies := played.replies):
        return ""
    after, opponent = played.turn[-1].after, played.opponent[:1].upper() + played.opponent[1:]
    main, shortest = played.exchange.reply or replies[0], replies[0]
    told = [f"{opponent} can now take {_capture(main, played)}{_outcome(main, played)}."]
    if played.exchange.reply and explains:
        told.append(way_of(played_out(after, main.moves, played.rules), played.rules, "Their"))
    if main != shortest:
        told.append(f"The shortest reply takes {_capture(shortest, played)}.")
    named = {*main.effect.captured, *shortest.effect.captured}
    if others := sorted({square for reply in replies for square in reply.effect.captured} - named):
        told.append(f"Also open within {played.sight.reply}: {listed(others)}.")
    return _sentences(*told)


def _capture(line: CountedLine, played: Played) -> str:
    distance = played.sight.reply.length_of(line)
    return f"{listed(line.effect.captured)} in {distance}, with {abridged(line.moves)}"


def _outcome(reply: CountedLine, played: Played) -> str:
    count, recapture = taking_back(played.turn[-1].after, reply, played.rules, played.sight)
    if count.end:
        return {"loss": ", and win", "draw": ", and the game is drawn", "win": ", but then loses the game"}[
            count.end
        ]
    if count.value >= played.exchange.at_once.value:
        return ", but loses at least as much for it"
    return ", though not for nothing" if recapture or count.enemies < played.exchange.at_once.enemies else ""


def way_of(turn: Sequence[MoveResult], rules: Rules, whose: str = "The") -> str:
    """How a line comes to its capture."""
    last = turn[-1]
    if together := ideas.moving_together(turn):
        origins = [step.origin for step in together.steps]
        pieces = f"{whose} pieces on {listed(origins)} {'both' if len(origins) == 2 else 'all'}"
        told = f"{pieces} stand on {together.move.from_color.word}, so they move together and keep the turn"
        opened = ideas.opened_cell(turn, rules)
        return f"{told}, and the cursor can then cross {_cell(opened)}." if opened else f"{told}."
    if ideas.free_walk(turn):
        stands = "stands" if len(last.captured) == 1 else "stand"
        target = f"{listed(last.captured)} {stands} on {last.move.to_color.word}"
        return f"{whose} cursor can walk to {_cell(last.move)}, and {target}."
    return ""


def _cell(move: Move) -> str:
    return move.words.replace(" ", "-")


def _idea(played: Played, has_rescued: bool) -> str:
    """The main idea of a good turn. Where the reply costs something, that is the main thing."""
    turn, rules, sight = played.turn, played.rules, played.sight
    if played.exchange.reply or played.exchange.at_once.end:
        return ""
    if played.captured:
        return way_of(turn, rules)
    if parked := ideas.parked_for(turn, rules):
        target = listed(parked.effect.captured)
        return f"The cursor is parked to take {target} next turn, at {_cell(parked.moves[-1])}."
    if played.exchange.is_safe and (beside := ideas.out_of_the_walk(turn, rules)):
        square, cell = beside
        return f"The piece on {square} is beside an enemy, whose cursor cannot walk to {_cell(cell)}."
    if targets := threats(turn[-1].after, rules, sight.turn):
        return f"This threatens to take {listed(targets, 'or')} within {sight.turn}."
    if ideas.shut_in(passed(turn[-1].after), rules):
        return f"From {_cell(turn[-1].move)} the cursor cannot get out: every cell beside it ends the turn."
    return "" if has_rescued or not played.exchange.is_safe else _road_not_taken(played)


def _road_not_taken(played: Played) -> str:
    """For a turn in which nothing happens: what it passed up, or what it avoided."""
    start, rules, sight = played.turn[0].before, played.rules, played.sight
    if chances := captures(start, rules, sight.turn):
        return f"Taking {listed(chances[0].effect.captured)} would have done no better."
    for line in endings(start, rules, sight.turn.nearer()):
        if reply := weigh(start, line, rules, sight).reply:
            return (
                f"Playing {abridged(line.moves)} instead would have left "
                f"{listed(reply.effect.captured)} open."
            )
    last = played.turn[-1]
    if not last.steps:
        return "This passes, with nothing in sight to take."
    ways = (f"{step.origin} to {step.target}" for step in last.steps)
    return f"With nothing in sight to take, this ends by moving {listed(ways)}."


def _safety(played: Played) -> str:
    """How far the coach looked, where nothing else has said so."""
    if played.exchange.at_once.end:
        return ""
    if played.exchange.is_safe:
        return f"No piece is open within {played.sight.reply}."
    return "" if played.exchange.reply else f"No reply of up to {played.sight.reply} gains anything."
