"""The coach's sentences. Each claim in them can be played out on the board."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from venables.classic.coach.exchanges import Exchange
from venables.classic.coach.sight import Sight
from venables.classic.engine.lines import Line
from venables.common.words import listed, spelled


class SlipKind(StrEnum):
    MISSED_WIN = "missed win"
    MISSED_DRAW = "missed draw"
    MISSED_CAPTURE = "missed capture"
    PIECE_LEFT_OPEN = "piece left open"
    BAD_TRADE = "bad trade"
    NEEDLESS_SACRIFICE = "needless sacrifice"


class Played(NamedTuple):
    """A turn that was played, and the squares on which it sacrificed a teammate."""

    exchange: Exchange
    sacrificed: tuple[str, ...]


def blames_reply(played: Exchange, best: Exchange) -> bool:
    """Whether the reply to the played turn does more harm than it would have had to."""
    return played.at_once.value - played.value > best.at_once.value - best.value


def on_good_turn(
    played: Played, best: Exchange | None, threatened: Collection[str], sight: Sight, opponent: str
) -> str:
    """`threatened` are the pieces that could have been taken as the turn began."""
    exchange, captured = played.exchange, played.exchange.line.effect.captured
    if exchange.at_once.end == "win":
        gain = "This wins the game"
    elif exchange.at_once.end == "draw":
        gain = "This draws the game"
    elif exchange.at_once.end == "loss":
        gain = "This loses the game"
    elif captured:
        gain = f"This takes {listed(captured)}"
    elif threatened and exchange.is_safe and not played.sacrificed:
        gain = f"This ends the threat to {listed(threatened)}"
    else:
        gain = ""
    if best and exchange.value > best.value:
        found = f"No line of up to {spelled(sight.turn, 'move')} does as well."
        return f"Well found! {gain}. {found}" if gain else f"Well found! {found}"
    if exchange.at_once.end == "win":
        return f"{gain}."
    if exchange.reply:
        danger = f"{opponent} can now take {listed(exchange.reply.effect.captured)}"
        return f"{gain + '. ' if gain else ''}{danger}, but nothing in sight does better."
    return f"{gain}, and nothing in sight does better." if gain else "Nothing in sight does better."


def on_slip(slip: SlipKind, played: Played, best: Exchange, team: int, opponent: str) -> str:
    """`team` is the number of the mover's pieces as the turn began."""
    exchange, line, taken = played.exchange, " ".join(best.line.moves), best.line.effect.captured
    also = _also_open(exchange, best, opponent)
    if slip is SlipKind.MISSED_WIN:
        left = "the enemy is below the minimum team" if best.at_once.enemies else "no enemy is left"
        return f"This misses a win: {line} takes {listed(taken)}, and {left}.{also}"
    if slip is SlipKind.MISSED_DRAW:
        how = f"takes {listed(taken)}, and leaves" if taken else "leaves"
        return f"This misses a draw: {line} {how} {_drawn(best)}.{also}"
    price = _price(best, exchange, team)
    if slip is SlipKind.MISSED_CAPTURE:
        return f"{_missed_capture(exchange, best, team)}: {line} takes {listed(taken)}.{price}"
    reply = _reply_to_blame(exchange, best)
    lost = len(played.sacrificed) + (len(reply.effect.captured) if reply else 0)
    return (
        f"{fault(slip, played, best, team, opponent)} {line} {_instead(best, exchange, team, lost)}.{price}"
    )


def fault(slip: SlipKind, played: Played, best: Exchange, team: int, opponent: str) -> str:
    """What was wrong with the turn. It does not give the better line away."""
    exchange = played.exchange
    if slip in (SlipKind.MISSED_WIN, SlipKind.MISSED_DRAW):
        return f"This misses a {best.at_once.end}.{_also_open(exchange, best, opponent)}"
    if slip is SlipKind.MISSED_CAPTURE:
        return f"{_missed_capture(exchange, best, team)}."

    deeds, captured = [], exchange.line.effect.captured
    if played.sacrificed:
        deeds.append(f"sacrifices {_teammates(played.sacrificed)}")
    if reply := _reply_to_blame(exchange, best):
        deeds.append(f"leaves {_open_to(reply, exchange, opponent)}")
    opening = f"This takes {listed(captured)}, but " if captured else "This "
    endings = {
        "draw": f" That is {_drawn(exchange)}, a draw.",
        "loss": " That takes the team below the minimum, and loses the game.",
    }
    return f"{opening}{', and '.join(deeds)}.{endings.get(exchange.at_once.end or '', '')}"


def _drawn(exchange: Exchange) -> str:
    own, enemies, _ = exchange.at_once
    return "one against one" if own == enemies == 1 else "both sides below the minimum team"


def _reply_to_blame(played: Exchange, best: Exchange) -> Line | None:
    return played.reply if blames_reply(played, best) else None


def _also_open(played: Exchange, best: Exchange, opponent: str) -> str:
    reply = _reply_to_blame(played, best)
    return f" The turn also leaves {_open_to(reply, played, opponent)}." if reply else ""


def _missed_capture(played: Exchange, best: Exchange, team: int) -> str:
    if played.line.effect.captured:
        return "There was more to take"
    if best.is_safe and best.at_once.own == team:
        return f"This misses {'a free piece' if len(best.line.effect.captured) == 1 else 'free pieces'}"
    return "This misses a capture"


def _teammates(squares: Sequence[str]) -> str:
    if len(squares) == 1:
        return f"a teammate on {squares[0]}"
    return f"{spelled(len(squares), 'teammate')}, on {listed(dict.fromkeys(squares))}"


def _open_to(reply: Line, exchange: Exchange, opponent: str) -> str:
    taken = reply.effect.captured
    them = {1: "it", 2: "both"}.get(len(taken), "them all")
    told = f"{listed(taken)} open: {opponent} takes {them} in {spelled(len(reply.moves), 'move')}"
    if exchange.recapture:
        told += f", and loses only {spelled(len(exchange.recapture.effect.captured), 'piece')} for it"
    endings = {"loss": ", and wins", "draw": ", and the game is drawn"}
    return told + endings.get(exchange.in_the_end.end or "", "")


def _instead(best: Exchange, played: Exchange, team: int, lost: int) -> str:
    is_free = best.is_safe and best.at_once.own == team
    if taken := best.line.effect.captured:
        would = "would also" if taken == played.line.effect.captured else "would"
        return f"{would} have taken {listed(taken)}{' safely' if is_free else ''}"
    saved = {1: "it", 2: "both"}.get(lost, "them all")
    return f"would have saved {saved}" if is_free else "was better"


def _price(best: Exchange, played: Exchange, team: int) -> str:
    """A further sentence, if the better line is not free."""
    if not best.reply and best.at_once.own == team:
        return "" if best.is_safe else " At worst, an even trade follows."
    if played.in_the_end.end == "loss":
        return " That costs something too, but not the game."
    return f" That costs something too, but comes out {spelled(best.value - played.value, 'piece')} better."
