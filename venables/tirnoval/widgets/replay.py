"""A game phase by phase, with a review of its attacks."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.runs import seeds
from venables.common.seats import seating_of
from venables.common.widgets.controller import Observed, Part
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, join, tag
from venables.common.widgets.match import MatchController
from venables.common.widgets.playback import Playback
from venables.common.widgets.replay import Replay
from venables.common.widgets.review import Review, TurnToJudge, verdict_on
from venables.common.widgets.rule_picker import rules_line
from venables.common.words import counted
from venables.tirnoval.coach.judging import attack_steps, review_attack
from venables.tirnoval.engine.game import Game, course_of, rewind
from venables.tirnoval.widgets.match import who_sits_where
from venables.tirnoval.widgets.table import Table, TableAppearance, observed

_GIF_PACE = 1.5


class ReplayController(Replay[Game]):
    """`play_on` opens a match from a game."""

    label = "Tirnoval replay"

    def __init__(
        self,
        game: Game,
        look: Look,
        pace: Pace,
        files: Files,
        play_on: Callable[[Game, Look, Pace, Files], MatchController[Game]],
        *,
        reviewing: object = False,
    ) -> None:
        game = game.copy()
        course = course_of(game)
        self._attack_at, playback = (
            cache(partial(review_attack, course)),
            Playback(course.turn_ends(), "step"),
        )
        states = {step: course.steps[step].before for step in attack_steps(course)}
        turns = [TurnToJudge(at.turns + 1, at.colors[at.seat], step, step) for step, at in states.items()]
        review = Review(
            turns, lambda turn: self._attack_at(turn.step).judgement, seating_of(game), playback, reviewing
        )
        super().__init__(game, playback, review, pace, files)
        self._appearance, self._open_match = TableAppearance(look), play_on

    @property
    def game(self) -> Game:
        earlier: Game = self.whole_game.copy()
        rewind(earlier, self.playback.shown)
        return earlier

    def parts(self) -> Sequence[Part]:
        return *super().parts(), self._appearance

    def observed(self) -> Observed:
        return observed(self.game)

    def _match_from_here(self) -> MatchController[Game]:
        game = self.game.copy(seed=seeds.resolve(None))
        course_of(game).skip_forced()
        return self._open_match(game, self._appearance.look, Pace(self._pace.seconds), self._files)

    def _save_gif(self, path: Path) -> None:
        from venables.tirnoval.drawing.animation import save_gif  # matplotlib, which replaying does without

        save_gif(self.whole_game, path, self._appearance.look, _GIF_PACE)

    def _verdict(self) -> Markup | None:
        """What the review says of the attack about to be made, and of each color's luck."""
        if not self._review.is_on or not self._review.is_complete:
            return None
        luck = map(self._luck, self.whole_game.colors)
        if (current := self._review.current()) and current[1].is_marked:
            turn, judged = current
            return box(
                "note astray", verdict_on(judged, f"Turn {turn.number}, {turn.side.capitalize()}"), *luck
            )
        return box("note", *luck)

    def _luck(self, color: str) -> Markup:
        own = (self._attack_at(turn.step) for turn in self._review.turns if turn.side == color)
        attacks = [attack for attack in own if attack.captured is not None]
        won, expected = (
            sum(bool(attack.captured) for attack in attacks),
            sum(attack.chance for attack in attacks),
        )
        words = f"won {won} of {counted(len(attacks), 'attack')}, where the odds gave {expected:.1f}."
        return tag("div", tag("b", f"{color.capitalize()} "), words)

    def render(self) -> Markup:
        seating = seating_of(self.whole_game)
        seating = seating and seating.during(max(self.playback.shown - 1, 0))
        heading = box("bar heading", who_sits_where(seating.seats, seating.match)) if seating else None
        bar = self._controls(self._appearance.switches())
        table = Table(self.whole_game, self.playback.shown, self._appearance)
        aside = table.aside(self._verdict())
        return join(
            heading,
            bar,
            self._review.summary(),
            rules_line(self.whole_game.rules),
            box("tirnoval", table.board(), aside, data_steers="replay"),
        )
