"""One page, exercise or puzzle on screen. The tutorial and the puzzles each hold one at a time."""

from markupsafe import Markup

from venables.classic.drawing.board import square_box
from venables.classic.drawing.icc import cell_box, route
from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.engine.result import MoveResult
from venables.classic.lessons.duels import Duel
from venables.classic.lessons.exercise import Exercise, Verdict
from venables.classic.lessons.lesson import ClassicPage
from venables.classic.lessons.pictures import picture as lesson_picture
from venables.classic.widgets.aids import draw_icc_map
from venables.classic.widgets.board import BoardAppearance, MoveInput
from venables.classic.widgets.stage import Stage, status, told
from venables.common.drawing.scene import Group, Rect
from venables.common.lessons.markbook import Recorder
from venables.common.lessons.marks import Entry
from venables.common.lessons.outline import OutlineStep
from venables.common.lessons.prose import to_html
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, join, picture, switch, tag, target
from venables.common.widgets.stepper import praise

_ORANGE = "#ff8a00"


class OpenPage(Part):
    """What the learner does here goes into the `markbook`, under `step`."""

    def __init__(
        self, page: ClassicPage, step: OutlineStep, markbook: Recorder, appearance: BoardAppearance
    ) -> None:
        self.page, self._step, self._markbook, self._appearance = page, step, markbook, appearance
        self._input = MoveInput(lambda: self.game if self._is_playable() else None, self._play)
        self.game = page.game and page.game.copy()
        self._wanted: Move | None = None
        if self.game and self.game.history and not page.exercise:
            self._wanted = self.game.undo().move
        self._moves_given = len(self.game.history) if self.game else 0
        self._picked: set[str] = set()
        self._prediction = Verdict("open")
        self._showing_solution = False

    def actions(self) -> Actions:
        return {
            **self._input.actions(),
            "pick": self._pick,
            "predict": self._predict,
            "reset": self._reset,
            "undo": self._undo,
            "solution": self._show_solution,
        }

    @property
    def is_only_read(self) -> bool:
        return not self._wanted and not self.page.exercise

    def note_reading(self) -> None:
        if self.is_only_read:
            self._markbook.record(self._step, Entry(done=True))

    def _note_answer_shown(self, exercise: Exercise) -> None:
        self._markbook.record(self._step, Entry(answer_shown=True, par=exercise.par))

    @property
    def tried(self) -> tuple[MoveResult, ...]:
        return self.game.history[self._moves_given :] if self.game else ()

    @property
    def _predicting(self) -> bool:
        return self.page.exercise is not None and self.page.exercise.goal.kind == "predict"

    def _verdict(self) -> Verdict:
        exercise = self.page.exercise
        return self._prediction if self._predicting or not exercise else exercise.grade(self.tried)

    def _is_playable(self) -> bool:
        """The learner plays on until the turn passes, or an exercise is decided."""
        if not self.game or self.game.outcome or self._predicting:
            return False
        turn_is_over = bool(self.tried) and self.tried[-1].after.to_move != self.tried[0].side
        return not turn_is_over and self._verdict().state == "open"

    def _play(self, move: Move) -> None:
        game, exercise = self.game, self.page.exercise
        assert game
        game.play(move)
        for answer in exercise.reply(self.tried) if exercise else ():
            game.play(answer)
        if exercise and (state := self._verdict().state) != "open":
            made = exercise.moves_made(self.tried)
            self._markbook.record_attempt(self._step, solved=state == "solved", moves=made, par=exercise.par)
            if self._predicting:  # the board now shows the answer
                self._note_answer_shown(exercise)
        elif move == self._wanted and len(self.tried) == 1:
            self._markbook.record(self._step, Entry(done=True))

    def _pick(self, square: str) -> None:
        if not self.tried:
            self._picked ^= {square}

    def _predict(self, answer: str) -> None:
        if self.page.exercise and self._predicting and not self.tried:
            self._prediction = self.page.exercise.grade_prediction(self._picked, answer == "ends")
            self._play(self.page.exercise.solution[0])

    def _reset(self, _: str) -> None:
        while self.game and self.tried:
            self.game.undo()
        self._picked, self._prediction, self._showing_solution = set(), Verdict("open"), False

    def _undo(self, _: str) -> None:
        if self.game and self.tried:
            learner = self.tried[0].side
            while self.game.undo().side != learner:
                pass  # the computer's reply goes with the move that it answered
            self._prediction = Verdict("open")

    def _show_solution(self, _: str) -> None:
        if self.page.exercise:
            self._reset("")
            self._showing_solution = True
            self._note_answer_shown(self.page.exercise)

    def buttons(self) -> Markup:
        undo = button("Undo", "undo", enabled=bool(self.tried))
        reset = button("Reset", "reset", enabled=bool(self.tried or self._picked or self._showing_solution))
        return join(undo, reset)

    def render(self) -> Markup:
        page = self.page
        goal = self._goal(page.exercise) if page.exercise else None
        prose = box("prose", box("muted", page.topic), tag("h3", page.title), to_html(page.text), goal)
        if self.game:
            kind = "lesson duel" if isinstance(page.exercise, Duel) else "lesson"
            return box(kind, prose, self._board(self.game), data_key="lesson")
        plates = (picture(lesson_picture(name, self._appearance.look).scene) for name in page.pictures or ())
        return box("lesson", prose, box("plates", *plates), data_key="lesson")

    def _goal(self, exercise: Exercise) -> Markup:
        goal = tag("p", tag("b", str(exercise.goal)))
        if self._predicting:
            return box("goal", goal)
        helpers = box(
            "bar", switch("ICC map", "map", self._appearance.shows_map), button("Solution", "solution")
        )
        count = tag("p", f"Par {exercise.par} · Moves made: {exercise.moves_made(self.tried)}")
        return box("goal", goal, count, helpers)

    def _board(self, game: Game) -> Markup:
        tried, exercise = self.tried, self.page.exercise
        learner = tried[0].side if tried else game.position.to_move
        reply = self._verdict().reply
        shown = learner.other if reply else learner
        # Where the computer defends, its cursor is part of the problem.
        sides = (learner, learner.other) if isinstance(exercise, Duel) else (shown,)
        stage = self._appearance.stage(game, sides, playable=self._is_playable(), arrows=bool(tried))
        if reply:
            stage.on_icc(shown, route(game.position.cursor, reply))
        ringed = None if tried else self._wanted
        if exercise:
            ringed = exercise.goal.cell
        if ringed and self._verdict().state == "open":
            ring = Rect(*cell_box(ringed), 5, stroke=_ORANGE, stroke_width=4.5)
            stage.on_icc(learner, Group((ring,), role="wanted"))
        if self._predicting and not tried:
            stage.on_board(*map(self._pick_target, game.position.pieces.of(learner)))
        if exercise and self._is_playable():
            if self._appearance.shows_map:
                draw_icc_map(stage, game)
            if self._showing_solution:
                stage.on_icc(learner, route(game.position.cursor, exercise.onward(tried)))
        note = self._exercise_note(stage, exercise) if exercise else self._note(stage, game)
        return tag("div", stage.board(), note)

    def _pick_target(self, square: str) -> Group:
        picked = square in self._picked
        frame = [
            Rect(*square_box(square, 3), 6, stroke=c, stroke_width=w) for c, w in (("#000", 7), (_ORANGE, 4))
        ]
        label = f"{square}: {'will move' if picked else 'will stay'}"
        return target(
            Rect(*square_box(square, -3), 4), label, "pick", square, *(frame if picked else ()), choice=""
        )

    def _exercise_note(self, stage: Stage, exercise: Exercise) -> Markup:
        verdict = self._verdict()
        happened = told(self.tried[-1], self._appearance.look) if self.tried else None
        if verdict.state == "solved":
            well_done = praise(self._markbook.marks.at(self._step), verdict.reason)
            return stage.note(well_done, happened, to_html(self.page.afterward), tone="good")
        if verdict.state == "failed":
            return stage.note(happened, _way_back(verdict.reason), tone="astray")
        if self._predicting:
            goes_on = button("The turn goes on", "predict", "goes on", data_choice=True)
            ends = button("The turn ends", "predict", "ends", data_choice=True)
            task = tag("p", "Click each of your pieces that will move, if any. Then answer:")
            return stage.note(task, box("bar", goes_on, ends), tone="task")
        if self._showing_solution and not happened:
            return stage.note(f"Follow the numbers on the ICC: {' '.join(exercise.onward(()))}.", tone="task")
        how_to = "Play on the ICC. For a preview, point at an arm of the cross, or hold it."
        return stage.note(happened or how_to, tone="task")

    def _note(self, stage: Stage, game: Game) -> Markup:
        tried, wanted = self.tried, self._wanted
        if not tried and wanted:
            task = f"click {wanted.words} ({wanted}), ringed in orange on the ICC."
            return stage.note(tag("b", "Your move: "), task, tone="task")
        if not tried:
            invitation = "Try it if you like: click an arm of the white cross, or use the arrow keys."
            return stage.note(status(game, self._appearance.look) if game.outcome else invitation)
        happened = told(tried[-1], self._appearance.look)
        if wanted and tried[0].move != wanted:
            return stage.note(
                happened, _way_back(f"That is legal, but this page is about {wanted.words}."), tone="astray"
            )
        if wanted and len(tried) == 1:
            return stage.note("✓ ", happened, to_html(self.page.afterward), tone="good")
        return stage.note(happened)


def _way_back(reason: str) -> Markup:
    return tag("p", tag("b", f"{reason} "), button("Try again", "reset", primary=True))
