"""A game phase by phase, with a review of its turns."""

from collections.abc import Callable, Sequence
from pathlib import Path

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.drawing.scene import Group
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
from venables.tirnoval.coach.judging import chance_of_capture, judge
from venables.tirnoval.drawing.marks import SLIP_KEY, slip_marks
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
        self._turns, ends = course.turns(), course.turn_ends()
        playback, turns = Playback(ends, "step"), []
        for number, (turn, start) in enumerate(zip(self._turns, ends, strict=False), start=1):
            state = turn[0].before
            turns.append(TurnToJudge(number, state.colors[state.seat], start, start))
        review = Review(
            turns, lambda turn: judge(self._turns[turn.number - 1]), seating_of(game), playback, reviewing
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
        """What the review says of the turn about to be played, and of each color's luck."""
        if not self._review.is_on or not self._review.is_complete:
            return None
        luck = map(self._luck, self.whole_game.colors)
        if not (current := self._review.current()):
            return box("note", *luck)
        turn, judged = current
        verdict = verdict_on(judged, f"Turn {turn.number}, {turn.side.capitalize()}")
        key = tag("p", SLIP_KEY, class_="vn-muted") if self._marks().shapes else None
        return box("note astray" if judged.is_marked else "note", verdict, key, *luck)

    def _marks(self) -> Group:
        current = self._review.current()
        if not current or not current[1].is_marked:
            return Group(())
        return slip_marks(self._turns[current[0].number - 1], current[1])

    def _luck(self, color: str) -> Markup:
        own = (self._turns[turn.number - 1] for turn in self._review.turns if turn.side == color)
        attacks = list(filter(None, map(chance_of_capture, own)))
        expected, won = sum(chance for chance, _ in attacks), sum(captured for _, captured in attacks)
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
            self._review.summary("The coach plays on as planner would, while the rivals rest."),
            rules_line(self.whole_game.rules),
            box("tirnoval", table.board(on_top=self._marks()), aside, data_steers="replay"),
        )
