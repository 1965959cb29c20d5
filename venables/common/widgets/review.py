"""A replay's review, in either game: it judges the turns bit by bit, and sums up the slips."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from venables.common import checks
from venables.common.background import BackgroundTask
from venables.common.judgement import Judgement, tally
from venables.common.seats import Seating
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, switch, tag
from venables.common.widgets.playback import Playback
from venables.common.words import counted, spelled

_COSTLIEST = 3
_TURNS_AT_A_TIME = 8


class TurnToJudge(NamedTuple):
    """`number` counts from 1. It begins after `step` steps, and its verdict is shown after `shown_at`."""

    number: int
    side: str
    step: int
    shown_at: int


class Review(Part):
    """Where people played against computers, it keeps to the people's turns until it is asked for all."""

    def __init__(
        self,
        turns: Sequence[TurnToJudge],
        judge: Callable[[TurnToJudge], Judgement],
        seating: Seating | None,
        playback: Playback,
        is_on: object,
    ) -> None:
        self.turns, self._judge, self._playback = turns, judge, playback
        self.is_on = checks.flag("review", is_on)
        self.judged: dict[TurnToJudge, Judgement] = {}
        self._judging = BackgroundTask[dict[TurnToJudge, Judgement]]()
        own = {turn for turn in turns if seating and not seating.during(turn.step).at(turn.side).player}
        self._own = own if len(own) < len(turns) else set()
        self._takes_all = not self._own

    def start_again(self) -> None:
        """For when the judge has changed."""
        self.judged, self._judging = {}, BackgroundTask()

    @property
    def is_complete(self) -> bool:
        return len(self.judged) == len(self.turns)

    def delay(self) -> int | None:
        """In how many milliseconds `advance` is due, if it is."""
        return self._judging.delay or 0 if self.is_on and not self.is_complete else None

    def advance(self) -> None:
        if self.delay() is None:
            return
        batch = self.turns[len(self.judged) :][:_TURNS_AT_A_TIME]
        self._judging.start(lambda: {turn: self._judge(turn) for turn in batch})
        if finished := self._judging.finished():
            self.is_on = False  # stays so if the judge has failed
            self.judged |= finished.result()
            self.is_on = True

    def marked(self) -> dict[TurnToJudge, Judgement]:
        """The slips that it has found so far, among the turns that it keeps to."""
        return {turn: judged for turn, judged in self._in_view().items() if judged.is_marked}

    def current(self) -> tuple[TurnToJudge, Judgement] | None:
        """The verdict that belongs to the step on show."""
        return next(
            (pair for pair in self._in_view().items() if pair[0].shown_at == self._playback.shown), None
        )

    def _in_view(self) -> dict[TurnToJudge, Judgement]:
        judged = self.judged if self.is_on else {}
        return {turn: judged[turn] for turn in judged if self._takes_all or turn in self._own}

    def actions(self) -> Actions:
        return {"review": self._toggle, "next_miss": self._seek_next_slip, "all_turns": self._toggle_all}

    def _toggle(self, _: str) -> None:
        self.is_on = not self.is_on

    def _toggle_all(self, _: str) -> None:
        self._takes_all = not self._takes_all or not self._own

    def _seek_next_slip(self, _: str) -> None:
        if steps := [turn.shown_at for turn in self.marked()]:
            self._playback.seek(next((step for step in steps if step > self._playback.shown), steps[0]))

    def switch(self) -> Markup:
        return switch("Review", "review", self.is_on)

    def next_slip_button(self) -> Markup:
        return button("Next mistake", "next_miss", enabled=bool(self.marked()))

    def focus_switch(self) -> Markup | None:
        return switch("The computer's turns too", "all_turns", self._takes_all) if self._own else None

    def summary(self, judge: str, waiting: str = "") -> Markup | None:
        """`judge` says how the turns are judged, and `waiting` why that has not begun, if it is known."""
        if not self.is_on:
            return None
        if not self.is_complete:
            progress = waiting or f"Reviewing turn {len(self.judged) + 1} of {len(self.turns)}…"
            return box("bar summary", box("grow muted", progress))
        marked, whose = self.marked(), "All" if self._takes_all else "Your"
        total = tag("b", f"{whose} {counted(len(self._in_view()), 'turn')}: {tally(marked.values())}. ")
        reasons = Counter(judged.reason for judged in marked.values() if judged.reason).most_common(1)
        commonest = [f"Commonest slip: {reason} ({spelled(count, 'turn')}). " for reason, count in reasons]
        costliest = [
            button(
                f"Turn {turn.number}", "seek", turn.shown_at, title=marked[turn].fault or marked[turn].comment
            )
            for turn in sorted(marked, key=lambda turn: -marked[turn].lost)[:_COSTLIEST]
        ]
        choices = box("bar", "Costliest:", *costliest) if costliest else None
        return box(
            "bar summary",
            box("grow", total, *commonest, tag("span", judge, class_="vn-muted"), role="status"),
            choices,
        )


def verdict_on(judgement: Judgement, subject: str) -> Markup:
    """It keeps the better line back, since the learner may want to find it."""
    return tag("p", tag("b", f"{subject}: {judgement.named}. "), judgement.fault or judgement.comment)
