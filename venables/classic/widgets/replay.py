"""A game move by move, with a review of its turns."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from pathlib import Path

from markupsafe import Markup

from venables.classic.coach.exchanges import line_of
from venables.classic.drawing.chances import chances_chart
from venables.classic.drawing.material import material_chart
from venables.classic.drawing.seated import captions, seated_style, short_names
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, first_moves, split_turns, turn_ends
from venables.classic.engine.seats import sides_of
from venables.classic.engine.sides import SIDES, Side
from venables.classic.kernel import loader
from venables.classic.widgets.board import BoardAppearance
from venables.classic.widgets.judge import FOLLOWS, JudgeChoice
from venables.classic.widgets.retry import RetryController
from venables.classic.widgets.slips import JudgedTurn, LineController
from venables.classic.widgets.stage import Stage, observed, told
from venables.common.drawing.scene import Scene
from venables.common.judgement import Judgement
from venables.common.seats import seating_of
from venables.common.widgets.controller import Actions, Observed, Part
from venables.common.widgets.controls import DEFAULT_PACE, Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, join, picture
from venables.common.widgets.match import MatchController
from venables.common.widgets.playback import Playback
from venables.common.widgets.replay import Replay
from venables.common.widgets.review import Review, TurnToJudge, verdict_on
from venables.common.widgets.stepper import way_on

_HOW_TO_REVIEW = "Press Next mistake, or one of the costliest turns, to see what was overlooked there."
_HOW_TO = "The start. Drag a slider, or use the arrow keys: left and right by move, up and down by turn."


class ReplayController(Replay[Game]):
    """`play_on` opens a match from a game, and `heading` says which game this is."""

    label = "Venables replay"

    def __init__(
        self,
        game: Game,
        style: Style,
        pace: Pace,
        files: Files,
        play_on: Callable[[Game, Style, Files], MatchController[Game]],
        *,
        reviewing: object = False,
        heading: str = "",
        sight: str = FOLLOWS,
    ) -> None:
        seating = self._seating = seating_of(game)
        self._turns, ends = split_turns(game.history), turn_ends(game)
        playback = Playback(ends, "move")
        turns = [TurnToJudge(n, turn[0].side, ends[n - 1], ends[n]) for n, turn in enumerate(self._turns, 1)]
        review = Review(turns, self._judge_turn, seating, playback, reviewing)
        super().__init__(game.copy(), playback, review, pace, files)
        self._appearance = BoardAppearance(seated_style(style, seating))
        players = [seat.player for seat in seating.seats] if seating else []
        self._judge = JudgeChoice(lambda: players, sight, review.start_again)
        self._heading, self._open_match = heading, play_on
        self._sides = sides_of(seating) if seating else SIDES
        positions = (game.start, *(result.after for result in game.history))
        self._material = [(len(position.pieces.first), len(position.pieces.second)) for position in positions]

    @property
    def game(self) -> Game:
        return first_moves(self.whole_game, self.playback.shown)

    def parts(self) -> Sequence[Part]:
        return *super().parts(), self._appearance, self._judge

    def actions(self) -> Actions:
        return {**super().actions(), "retry": self._retry, "show_line": self._show_line}

    def observed(self) -> Observed:
        return observed(self.game)

    def _judge_turn(self, turn: TurnToJudge) -> Judgement:
        return self._judge.judge(self._turns[turn.number - 1], self.whole_game.rules, self._appearance.look)

    def _match_from_here(self) -> MatchController[Game]:
        return self._open_match(self.game, self._appearance.look, self._files)

    def _save_gif(self, path: Path) -> None:
        from venables.classic.drawing.animation import save_gif  # matplotlib, which replaying does without

        save_gif(self.whole_game, path, self._appearance.look, DEFAULT_PACE)

    def _slip(self) -> JudgedTurn | None:
        """The turn that has just ended, if it is marked."""
        current = self._review.current()
        if not current or not current[1].is_marked:
            return None
        return JudgedTurn(self._turns[current[0].number - 1], self.whole_game.rules, current[1])

    def _retry(self, _: str) -> None:
        if slip := self._slip():
            self.playback.running = False
            self.guest = RetryController(slip, self._judge, self._appearance.look, self._sides)

    def _show_line(self, which: str) -> None:
        if slip := self._slip():
            self.playback.running = False
            self.guest = LineController(slip, which, self._appearance.look, self._sides)

    def render(self) -> Markup:
        game, slip = self.game, self._slip()
        then = self._seating and self._seating.during(max(self.playback.shown - 1, 0))
        arrows = not (slip and slip.judgement.reply)
        stage = self._appearance.stage(
            game, self._sides, playable=False, arrows=arrows, notes=short_names(then)
        )
        if slip:
            slip.draw(stage)
        heading = box("bar heading", self._heading) if self._heading else None
        judging = join(self._judge.sight_select(), self._judge.master_switch(game.rules))
        if self._judge.is_master:
            summary = self._review.summary("The judge is master.", loader.compiling_note())
        else:
            summary = self._review.summary(str(self._judge.sight))
        below = box("below", self._note(stage, game, slip), box("chart", picture(self._chart())))
        controls = self._controls(self._appearance.all_switches(), judging)
        return join(heading, controls, summary, stage.board(steers="replay"), below)

    def _chart(self) -> Scene:
        names = self._appearance.look.shields
        if not self._review.is_on:
            return material_chart(self._material, names, self.playback.shown)
        chances = []
        for turn, judged in self._review.judged.items():
            shares = (judged.before, judged.after) if turn.number == 1 else (judged.after,)
            chances += [
                share if turn.side == Side.FIRST else 1 - share for share in shares if share is not None
            ]
        verdicts = {turn.number: str(judged.verdict) for turn, judged in self._review.marked().items()}
        return chances_chart(chances, len(self._turns), verdicts, names, self._turns_gone())

    def _turns_gone(self) -> float:
        """With a share of the one under way."""
        ends, shown = self.playback.turn_ends, self.playback.shown
        whole = bisect_right(ends, shown) - 1
        return whole if whole == len(self._turns) else whole + (shown - ends[whole]) / len(self._turns[whole])

    def _beyond_sight(self, turn_number: int) -> str:
        """Why the coach calls a turn good although the next one takes a piece, if that is the reason."""
        following, seen = self._turns[turn_number : turn_number + 1], self._judge.sight.reply
        if self._judge.is_master or not following or not following[0][-1].captured:
            return ""
        length = seen.length_of(line_of(following[0]))
        return (
            f"The capture that follows takes {length}, which is beyond the coach's sight."
            if length > seen
            else ""
        )

    def _note(self, stage: Stage, game: Game, slip: JudgedTurn | None) -> Markup:
        if not game.history:
            return stage.note(_HOW_TO_REVIEW if self._review.marked() else _HOW_TO, tone="comment")
        last, called = (
            game.history[-1],
            captions(self._appearance.look, self._seating, self.playback.shown - 1),
        )
        if not (current := self._review.current()):
            return stage.note(told(last, called), tone="comment")
        verdict = verdict_on(current[1], f"Turn {current[0].number}, {called.shields.of(last.side)}")
        if not slip:
            return stage.note(
                verdict, box("muted", self._beyond_sight(current[0].number) or str(last)), tone="comment"
            )
        better = button("Show the better line", "show_line", "better")
        again = button("Try this turn again", "retry", primary=True)
        return stage.note(
            way_on(again), verdict, box("bar", slip.reply_button(), better), tone="comment astray"
        )
