"""Shows a turn one phase at a time, and stops where a person must choose."""

from typing import Protocol

from markupsafe import Markup

from venables.common.widgets.controller import Actions, Part, Preferences
from venables.common.widgets.controls import Pace
from venables.common.widgets.html import switch
from venables.tirnoval.engine.board import CENTER, parse_tile
from venables.tirnoval.engine.choices import Decision
from venables.tirnoval.engine.game import Game, course_of

# Their defaults nearly always serve, so they are asked only on request.
_MINOR_CHOICES = ("remove", "trade", "token")


class Decider(Protocol):
    """Who makes which of a game's decisions."""

    def is_live(self, game: Game) -> bool:
        """Whether any more are to be made."""

    def asks_person(self, game: Game, decision: Decision) -> bool: ...

    def decide_unasked(self, game: Game, decision: Decision) -> None: ...


class Questions(Part):
    """Which of a person's decisions are put to them in a game."""

    def __init__(self) -> None:
        self._asks_all = False

    def actions(self) -> Actions:
        return {"ask_all": self._toggle}

    def preferences(self) -> Preferences:
        return {"ask_all": self._asks_all}

    def _toggle(self, _: str) -> None:
        self._asks_all = not self._asks_all

    def is_put(self, game: Game, decision: Decision) -> bool:
        if decision.kind == "roll":
            return course_of(game).by_hand
        if decision.kind == "carry":
            return course_of(game).state.target != CENTER  # the game is won, whatever is carried
        return self._asks_all or decision.kind not in _MINOR_CHOICES

    def switch(self) -> Markup:
        return switch("Ask every choice", "ask_all", self._asks_all)


class Phases(Part):
    """The game may be ahead of the steps `shown`, since one decision can bring forced steps with it."""

    def __init__(self, game: Game, decider: Decider, pace: Pace, *, warns: bool = False) -> None:
        """If it `warns`, an attack that could put a person out of the game must be chosen twice."""
        self.game, self._decider, self._pace, self._warns = game, decider, pace, warns
        self.at_stake = ""
        self.shown = len(course_of(game).steps)

    @property
    def is_caught_up(self) -> bool:
        return self.shown == len(course_of(self.game).steps)

    def question(self) -> Decision | None:
        """The decision that is waiting for a person."""
        decision = self.game.decision if self._decider.is_live(self.game) and self.is_caught_up else None
        return decision if decision and self._decider.asks_person(self.game, decision) else None

    def tick_delay(self) -> int | None:
        is_due = not self.is_caught_up or (self._decider.is_live(self.game) and not self.question())
        return self._pace.milliseconds if is_due and not self._pace.paused else None

    def actions(self) -> Actions:
        return {"tick": self._advance, "choose": self._choose, "reconsider": self._reconsider}

    def _reconsider(self, _: str) -> None:
        self.at_stake = ""

    def _advance(self, _: str) -> None:
        if self.tick_delay() is None:
            return
        if self.is_caught_up and (decision := self.game.decision):
            self._pace.paused = True  # stays so if a player fails
            self._decider.decide_unasked(self.game, decision)
            self._pace.paused = False
        self.shown += 1

    def _choose(self, value: str) -> None:
        """A click names the step that it answers, so that a doubled one cannot answer the next."""
        step, _, option = value.partition(" ")
        if option and (decision := self.question()) and int(step) == self.shown:
            choice = decision.options[int(option)]
            if decision.kind == "target" and choice != self.at_stake and self._risks_the_game(str(choice)):
                self.at_stake = str(choice)
                return
            self.at_stake = ""
            self.game.decide(choice)
            self.shown, self._pace.paused = self.shown + 1, False

    def _risks_the_game(self, name: str) -> bool:
        state, tile = course_of(self.game).state, parse_tile(name)
        may_be_duel = tile in state.tokens or state.possible_defender(tile) is not None
        is_fatal = self._warns and may_be_duel and state.rules.duels == "eliminate"
        return is_fatal and self.game.odds(name, defended=True) < 1
