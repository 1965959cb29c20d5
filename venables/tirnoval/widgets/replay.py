"""A game phase by phase, with a review of its attacks."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.runs import seeds
from venables.common.seats import seating_of
from venables.common.widgets.controller import Observed, Part
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, join, tag
from venables.common.widgets.playback import Playback
from venables.common.widgets.replay import Replay, Review
from venables.common.words import counted
from venables.tirnoval.engine.game import Game, course_of, rewind
from venables.tirnoval.players.review import Attack, attack_steps, review_attack
from venables.tirnoval.widgets.play import PlayController, play_from, who_sits_where
from venables.tirnoval.widgets.table import Table, TableAppearance, observed

_GIF_PACE = 1.5


class ReplayController(Replay):
    label = "Tirnoval replay"
    _review: Review[Attack]

    def __init__(
        self, game: Game, look: Look, pace: Pace, files: Files, *, reviewing: object = False
    ) -> None:
        game = game.copy()
        course = course_of(game)
        attacks = Review(attack_steps(course), partial(review_attack, course), batch=4)
        super().__init__(game, Playback(course.turn_ends(), "step"), attacks, reviewing, pace, files)
        self._appearance = TableAppearance(look)

    @property
    def game(self) -> Game:
        earlier: Game = self.whole_game.copy()
        rewind(earlier, self.playback.shown)
        return earlier

    def parts(self) -> Sequence[Part]:
        return *super().parts(), self._appearance

    def observed(self) -> Observed:
        return observed(self.game)

    def _misses(self) -> dict[int, Attack]:
        return {attack.step: attack for attack in self._review.found if self._reviewing and attack.is_detour}

    def _match_from_here(self) -> PlayController:
        game = self.game.copy(seed=seeds.resolve(None))
        course_of(game).skip_forced()
        return play_from(game, self._appearance.look, Pace(self._pace.seconds), self._files)

    def _save_gif(self, path: Path) -> None:
        from venables.tirnoval.drawing.animation import save_gif  # matplotlib, which replaying does without

        save_gif(self.whole_game, path, self._appearance.look, _GIF_PACE)

    def _verdict(self) -> Markup | None:
        """What the review says of the attack about to be made, and of the whole game."""
        if not self._reviewing:
            return None
        parts = list(map(self._summary, self.whole_game.colors))
        if self._review.delay() is not None:
            reached, total = len(self._review.found) + 1, len(self._review.parts)
            parts = [tag("div", f"Reviewing attack {reached} of {total}…")]
        attack = self._misses().get(self.playback.shown)
        if attack:
            detour = tag("b", f"{attack.color.capitalize()} takes a detour by {attack.tile}. ")
            better = f"By way of {attack.best_tile}, a win is expected {attack.turns_lost:.1f} turns sooner."
            parts.insert(0, tag("div", detour, better))
        return box("note astray" if attack else "note", *parts)

    def _summary(self, color: str) -> Markup:
        attacks = [one for one in self._review.found if one.color == color and one.captured is not None]
        captures = [attack for attack in attacks if attack.captured]
        detours = [attack for attack in self._misses().values() if attack.color == color]
        return tag(
            "div",
            tag("b", f"{color.capitalize()}: "),
            f"{counted(len(detours), 'detour')}. Won {len(captures)} of {counted(len(attacks), 'attack')}, "
            f"where the odds gave {sum(attack.chance for attack in attacks):.1f}.",
        )

    def render(self) -> Markup:
        seating = seating_of(self.whole_game)
        seating = seating and seating.during(max(self.playback.shown - 1, 0))
        heading = box("bar heading", who_sits_where(seating.seats, seating.match)) if seating else None
        bar = self._controls(self._appearance.switches(), "Next detour")
        table = Table(self.whole_game, self.playback.shown, self._appearance)
        aside = table.aside(self._verdict())
        return join(heading, bar, box("tirnoval", table.board(), aside, data_steers="replay"))
