"""The two reviews of a replay: by winning chances, or by missed captures where nothing can be compiled."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future, wait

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
from venables.common.background import in_background
from venables.common.drawing.scene import Scene
from venables.common.widgets.html import join, tag
from venables.common.words import counted

_BRIEF_WAIT = 0.05
_POLL_MILLISECONDS = 100
_NAMED = {GOOD: "a good turn", "inaccuracy": "an inaccuracy", "mistake": "a mistake", "blunder": "a blunder"}


class Reviewer(ABC):
    """It goes through the turns a few at a time, so that clicks get their turn. They are counted from 0."""

    next_label: str
    judges_every_turn = False

    def __init__(self, turns: Sequence[Sequence[MoveResult]], rules: Rules) -> None:
        self._turns, self._rules = turns, rules

    @property
    @abstractmethod
    def done(self) -> int: ...

    @abstractmethod
    def advance(self) -> None: ...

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

    def delay(self) -> int | None:
        return 0 if self.done < len(self._turns) else None

    def summary(self) -> str:
        return self.tally() if self.delay() is None else f"{self.done} of {len(self._turns)}…"

    def chart(self, names: BySide[str], now: float) -> Scene | None:
        return None


class MissedCaptures(Reviewer):
    next_label = "Next miss"
    _TURNS_A_TICK = 2

    def __init__(self, turns: Sequence[Sequence[MoveResult]], rules: Rules) -> None:
        super().__init__(turns, rules)
        self._missed: list[Turn | None] = []

    @property
    def done(self) -> int:
        return len(self._missed)

    def advance(self) -> None:
        self._missed += [
            missed_capture(turn, self._rules) for turn in self._turns[self.done :][: self._TURNS_A_TICK]
        ]

    def better_lines(self) -> dict[int, tuple[Move, ...]]:
        return {turn: better.moves for turn, better in enumerate(self._missed) if better}

    def tally(self) -> str:
        return f"{len(self.better_lines())} missed"

    def remark(self, turn: int, mover: str) -> Markup | None:
        better, played = self._missed[turn], self._turns[turn]
        if better is None:
            return None
        gain = _gain(len(played[-1].captured), sum(len(result.sacrificed) for result in played))
        return join(
            (
                tag("b", f"{mover} missed something better. "),
                f"The line {' '.join(better.moves)}, numbered on the ICC, makes "
                f"{_gain(better.captures, better.sacrifices)}. The turn as played made {gain}. ",
            )
        )

    def remark_on_retry(self) -> Markup:
        return tag("b", "There is still a better capture. " if self._missed[0] else "That misses no capture.")


def _gain(captures: int, sacrifices: int) -> str:
    taken = counted(captures, "capture") if captures else "no capture"
    return f"{taken} and {counted(sacrifices, 'sacrifice')}" if sacrifices else taken


class ChancesGivenAway(Reviewer):
    next_label = "Next mistake"
    judges_every_turn = True
    _TURNS_A_TICK = 8

    def __init__(self, turns: Sequence[Sequence[MoveResult]], rules: Rules) -> None:
        super().__init__(turns, rules)
        self._judged: list[Judgement] = []
        self._judging: Future[list[Judgement]] | None = None

    @property
    def done(self) -> int:
        return len(self._judged)

    def delay(self) -> int | None:
        return _POLL_MILLISECONDS if self._judging else super().delay()

    def advance(self) -> None:
        turns = self._turns[self.done :][: self._TURNS_A_TICK]
        if turns and self._judging is None:
            self._judging = in_background(lambda: [judge(turn, self._rules) for turn in turns])
        if self._judging and wait([self._judging], _BRIEF_WAIT).done:
            judging, self._judging = self._judging, None
            self._judged += judging.result()

    def better_lines(self) -> dict[int, tuple[Move, ...]]:
        return {turn: judged.better for turn, judged in enumerate(self._judged) if judged.better}

    def summary(self) -> str:
        return (self._judging and loader.compiling_note()) or super().summary()

    def tally(self) -> str:
        verdicts = [judged.verdict for judged in self._judged]
        faults = [word for word in VERDICTS if word != GOOD and word in verdicts]
        return ", ".join(_several(verdicts.count(word), word) for word in faults) or "No mistakes"

    def remark(self, turn: int, mover: str) -> Markup:
        return _verdict_on(self._judged[turn], f"Turn {turn + 1}, {mover}")

    def remark_on_retry(self) -> Markup:
        return _verdict_on(self._judged[0], "This time")

    def chart(self, names: BySide[str], now: float) -> Scene:
        chances, verdicts = [], {}
        for number, (turn, judged) in enumerate(zip(self._turns, self._judged, strict=False), start=1):
            shares = (judged.before, judged.after) if number == 1 else (judged.after,)
            chances += [share if turn[0].side == Side.FIRST else 1 - share for share in shares]
            if judged.better:
                verdicts[number] = judged.verdict
        return chances_chart(chances, len(self._turns), verdicts, names, now)


def _several(count: int, verdict: str) -> str:
    return f"{count} inaccuracies" if verdict == "inaccuracy" and count > 1 else counted(count, verdict)


def _verdict_on(judged: Judgement, subject: str) -> Markup:
    change = f"The chances were {percent(judged.before)} before it, and {percent(judged.after)} after. "
    return join((tag("b", f"{subject}: {_NAMED[judged.verdict]}. "), change))


def reviewer_for(turns: Sequence[Sequence[MoveResult]], rules: Rules) -> Reviewer:
    return (ChancesGivenAway if loader.is_available() else MissedCaptures)(turns, rules)
