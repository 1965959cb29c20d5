"""The two reviews of a replay: by winning chances, or by missed captures where nothing can be compiled."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any

from markupsafe import Markup

from venables.classic.drawing.chances import chances_chart
from venables.classic.engine.coaching import missed_capture
from venables.classic.engine.icc import Move
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.engine.search import Turn
from venables.classic.engine.sides import BySide, Side
from venables.classic.kernel import loader
from venables.classic.players.review import GOOD, VERDICTS, Judgement, judge
from venables.classic.widgets.gauge import percent
from venables.common.drawing.scene import Scene
from venables.common.widgets.html import join, tag
from venables.common.widgets.replay import Finding, Review
from venables.common.words import counted

_NAMED = {GOOD: "a good turn", "inaccuracy": "an inaccuracy", "mistake": "a mistake", "blunder": "a blunder"}


class Reviewer(Review[Finding], ABC):
    """Its parts are a game's turns, counted from 0."""

    next_label: str
    judges_every_turn = False

    @abstractmethod
    def better_lines(self) -> dict[int, tuple[Move, ...]]:
        """For each turn that fell short."""

    @abstractmethod
    def tally(self) -> str: ...

    @abstractmethod
    def remark(self, turn: int, mover: str) -> Markup | None: ...

    @abstractmethod
    def remark_on_retry(self) -> Markup:
        """On its only turn, without giving the better line away."""

    def summary(self) -> str:
        if self.delay() is None:
            return self.tally()
        return loader.compiling_note() or f"{len(self.found)} of {len(self.parts)}…"

    def chart(self, names: BySide[str], now: float) -> Scene | None:
        return None


class MissedCaptures(Reviewer[Turn | None]):
    next_label = "Next miss"

    def better_lines(self) -> dict[int, tuple[Move, ...]]:
        return {turn: better.moves for turn, better in enumerate(self.found) if better}

    def tally(self) -> str:
        return f"{len(self.better_lines())} missed"

    def remark(self, turn: int, mover: str) -> Markup | None:
        better, played = self.found[turn], self.parts[turn]
        if better is None:
            return None
        gain = _gain(len(played[-1].captured), sum(len(result.sacrificed) for result in played))
        return join(
            tag("b", f"{mover} missed something better. "),
            f"The line {' '.join(better.moves)}, numbered on the ICC, makes "
            f"{_gain(better.captures, better.sacrifices)}. The turn as played made {gain}. ",
        )

    def remark_on_retry(self) -> Markup:
        return tag("b", "There is still a better capture. " if self.found[0] else "That misses no capture.")


def _gain(captures: int, sacrifices: int) -> str:
    taken = counted(captures, "capture") if captures else "no capture"
    return f"{taken} and {counted(sacrifices, 'sacrifice')}" if sacrifices else taken


class ChancesGivenAway(Reviewer[Judgement]):
    next_label = "Next mistake"
    judges_every_turn = True

    def better_lines(self) -> dict[int, tuple[Move, ...]]:
        return {turn: judged.better for turn, judged in enumerate(self.found) if judged.better}

    def tally(self) -> str:
        verdicts = [judged.verdict for judged in self.found]
        faults = [word for word in VERDICTS if word != GOOD and word in verdicts]
        return ", ".join(_several(verdicts.count(word), word) for word in faults) or "No mistakes"

    def remark(self, turn: int, mover: str) -> Markup:
        return _verdict_on(self.found[turn], f"Turn {turn + 1}, {mover}")

    def remark_on_retry(self) -> Markup:
        return _verdict_on(self.found[0], "This time")

    def chart(self, names: BySide[str], now: float) -> Scene:
        chances, verdicts = [], {}
        for number, (turn, judged) in enumerate(zip(self.parts, self.found, strict=False), start=1):
            shares = (judged.before, judged.after) if number == 1 else (judged.after,)
            chances += [share if turn[0].side == Side.FIRST else 1 - share for share in shares]
            if judged.better:
                verdicts[number] = judged.verdict
        return chances_chart(chances, len(self.parts), verdicts, names, now)


def _several(count: int, verdict: str) -> str:
    return f"{count} inaccuracies" if verdict == "inaccuracy" and count > 1 else counted(count, verdict)


def _verdict_on(judged: Judgement, subject: str) -> Markup:
    change = f"The chances were {percent(judged.before)} before it, and {percent(judged.after)} after. "
    return join(tag("b", f"{subject}: {_NAMED[judged.verdict]}. "), change)


def reviewer_for(turns: Sequence[Sequence[MoveResult]], rules: Rules) -> Reviewer[Any]:
    if loader.is_available():
        return ChancesGivenAway(turns, partial(judge, rules=rules), batch=8)
    return MissedCaptures(turns, partial(missed_capture, rules=rules), batch=2)
