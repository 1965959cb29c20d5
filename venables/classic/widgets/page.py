"""One page, exercise or puzzle on screen. The tutorial and the puzzles each hold one at a time."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from venables.classic.coach.judging import judge
from venables.classic.coach.sight import FIVE_MOVES, in_shifts
from venables.classic.coach.walk import undo_walk
from venables.classic.drawing.board import square_box
from venables.classic.drawing.icc import cell_box, route
from venables.classic.drawing.marks import ORANGE, frames, move_marks, own_marks
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, replayed, split_turns
from venables.classic.engine.icc import Move
from venables.classic.engine.result import MoveResult
from venables.classic.engine.sides import Side
from venables.classic.lessons.exercise import Exercise, Verdict
from venables.classic.lessons.lesson import ClassicPage
from venables.classic.lessons.pictures import game_picture
from venables.classic.lessons.pictures import picture as lesson_picture
from venables.classic.widgets.board import BoardAppearance, MoveInput
from venables.classic.widgets.stage import NUMBERED_MOVES, Stage, how_to_move, status, told
from venables.common.drawing.scene import Group, Rect
from venables.common.judgement import Judgement
from venables.common.lessons.markbook import Recorder
from venables.common.lessons.marks import Entry
from venables.common.lessons.outline import OutlineStep
from venables.common.lessons.prose import to_html
from venables.common.widgets.attempt import Attempt
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, join, picture, switch, tag, target
from venables.common.widgets.stepper import praise, try_again, way_on
from venables.common.words import abridged, listed, spelled


class OpenPage(Part):
    """What the learner does here goes into the `markbook`, under `step`."""

    def __init__(
        self, page: ClassicPage, step: OutlineStep, markbook: Recorder, appearance: BoardAppearance
    ) -> None:
        self.page, self._step, self._markbook, self._appearance = page, step, markbook, appearance
        self._input = MoveInput(lambda: self.game if self._is_playable() else None, self._play)
        self.game = page.game.copy() if page.game and page.icc else None
        self._wanted: Move | None = None
        if self.game and self.game.history and not page.exercise:
            self._wanted = self.game.undo().move
        self._moves_given = len(self.game.history) if self.game else 0
        self._picked: set[str] = set()
        self._prediction = Verdict("open")
        self._showing_solution = False
        self._showing_pictures = page.pictures_first
        self._better: tuple[Move, ...] = ()

    def actions(self) -> Actions:
        return {
            **self._input.actions(),
            "pick": self._pick,
            "predict": self._predict,
            "reset": self._reset,
            "undo": self._undo,
            "solution": self._show_solution,
            "better": self._offer_better_line,
            "pictures": self._toggle_pictures,
        }

    @property
    def _look(self) -> Style:
        look = self._appearance.look
        return replace(look, shields=self.page.shields or look.shields)

    @property
    def is_only_read(self) -> bool:
        page = self.page
        asks_for_turn = page.coach and page.coach != FIVE_MOVES
        return not (self._wanted or page.exercise or page.practice or asks_for_turn)

    def note_reading(self) -> None:
        if self.is_only_read:
            self._markbook.record(self._step, Entry(done=True))

    def _note_answer_shown(self, exercise: Exercise) -> None:
        self._markbook.record(self._step, Entry(answer_shown=True, par=exercise.par))

    @property
    def tried(self) -> tuple[MoveResult, ...]:
        return self.game.history[self._moves_given :] if self.game else ()

    @property
    def task(self) -> str:
        return self._step.task or self._step.item

    def attempt(self) -> Attempt | None:
        """What has been done here, unless it has had its verdict."""
        if self.has_verdict or not (self.tried or self._picked):
            return None
        return Attempt(self.task, [result.move for result in self.tried], sorted(self._picked))

    def take_up(self, attempt: Attempt) -> None:
        if self.game and attempt.task == self.task:
            replayed(self.game, map(str, attempt.made))
            self._picked, self._showing_pictures = set(attempt.picked), False

    @property
    def _predicting(self) -> bool:
        return self.page.exercise is not None and self.page.exercise.goal.kind == "predict"

    def _verdict(self) -> Verdict:
        exercise = self.page.exercise
        return self._prediction if self._predicting or not exercise else exercise.grade(self.tried)

    def _judgement(self) -> Judgement | None:
        """The coach's, once a turn has been played on a page that asks for it."""
        if not (self.page.coach and self.game and self.tried and self.tried[-1].ends_turn):
            return None
        turn = split_turns(self.game.history)[-1]
        return judge(turn, self.game.rules, self.page.coach, self._look.shields.of(turn[0].side.other))

    @property
    def has_verdict(self) -> bool:
        """Whether the box under the board has the blue button, to go on or to try again."""
        if self._showing_pictures:
            return False
        if self.page.exercise:
            return self._verdict().state != "open"
        if self.page.coach:
            return self._judgement() is not None
        return bool(self._wanted and self.tried)

    def _is_playable(self) -> bool:
        """The learner plays on until the turn passes, or an exercise is decided."""
        if not self.game or self.game.outcome or self._predicting:
            return False
        turn_is_over = bool(self.tried) and self.tried[-1].after.to_move != self.tried[0].side
        return not turn_is_over and self._verdict().state == "open"

    def _play(self, move: Move) -> None:
        game, exercise = self.game, self.page.exercise
        assert game
        self._showing_pictures = False
        game.play(move)
        for answer in exercise.reply(self.tried) if exercise else ():
            game.play(answer)
        if exercise and (state := self._verdict().state) != "open":
            made = exercise.moves_made(self.tried)
            self._markbook.record_attempt(self._step, solved=state == "solved", moves=made, par=exercise.par)
            if self._predicting:  # the board now shows the answer
                self._note_answer_shown(exercise)
        elif (move == self._wanted and len(self.tried) == 1) or self._judgement():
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
        self._better = ()

    def _undo(self, _: str) -> None:
        if self.game and self.tried:
            learner = self.tried[0].side
            while self.game.undo().side != learner:
                pass  # the computer's reply goes with the move that it answered
            if self._shows_map:
                undo_walk(self.game, self._moves_given)
            self._prediction = Verdict("open")

    def _show_solution(self, _: str) -> None:
        if self.page.exercise:
            self._reset("")
            self._showing_solution = True
            self._note_answer_shown(self.page.exercise)

    def _offer_better_line(self, _: str) -> None:
        if judgement := self._judgement():
            self._reset("")
            self._better = judgement.better

    def _toggle_pictures(self, _: str) -> None:
        self._showing_pictures = self.page.pictures_first and not self._showing_pictures

    def buttons(self) -> Markup:
        undo = button("Undo", "undo", enabled=bool(self.tried))
        reset = button(
            "Reset",
            "reset",
            enabled=bool(self.tried or self._picked or self._showing_solution or self._better),
        )
        return join(undo, reset)

    @property
    def _shows_map(self) -> bool:
        return "map" in self.page.aids or bool(self.page.exercise and self._appearance.shows_map)

    @property
    def _shows_both_sides(self) -> bool:
        page = self.page
        return "threats" in page.aids or (page.exercise.is_defended if page.exercise else bool(page.coach))

    def render(self, onward: Markup | None = None, end_of_topic: Markup | None = None) -> Markup:
        """`onward` is the button that leads on once the learner has succeeded."""
        page = self.page
        aside = self._goal(page.exercise) if page.exercise else None
        if page.pictures_first:
            aside = button("Try it on a board" if self._showing_pictures else "Show the picture", "pictures")
        heading = box("muted", page.topic), tag("h3", page.title)
        prose = box("prose", *heading, to_html(page.text), aside, end_of_topic)
        if self.game and not self._showing_pictures:
            kind = "lesson duel" if self._shows_both_sides else "lesson"
            return box(kind, prose, self._board(self.game, way_on(onward)), data_key="lesson")
        scenes = [lesson_picture(name, self._look).scene for name in page.pictures or ()]
        if page.game and not page.icc:
            scenes.append(game_picture(page.game, "", self._look, page.own, icc=False).scene)
        plates = map(picture, scenes)
        return box("lesson", prose, box("plates", *plates), data_key="lesson")

    def _goal(self, exercise: Exercise) -> Markup:
        goal = tag("p", tag("b", str(exercise.goal)))
        if self._predicting:
            return box("goal", goal)
        mapping = None if "map" in self.page.aids else switch("ICC map", "map", self._appearance.shows_map)
        helpers = box("bar", mapping, button("Solution", "solution"))
        count = tag("p", f"Par {exercise.par} · Moves made: {exercise.moves_made(self.tried)}")
        return box("goal", goal, count, helpers)

    def _board(self, game: Game, onward: Markup | None) -> Markup:
        tried, exercise, verdict = self.tried, self.page.exercise, self._verdict()
        learner = tried[0].side if tried else game.position.to_move
        stage = self._stage(game, learner, verdict)
        ringed = None if tried or self._better else self._wanted
        if exercise and verdict.state != "solved":
            ringed = exercise.goal.cell
        if ringed:
            ring = Rect(*cell_box(ringed), 5, stroke=ORANGE, stroke_width=4.5)
            stage.on_icc(learner, Group((ring,), role="wanted"))
        if self._predicting and not tried:
            stage.on_board(*map(self._pick_target, game.position.pieces.of(learner)))
        if self._is_playable():
            if self._shows_map:
                within = exercise.goal.within if exercise else None
                stage.show_map(within - len(tried) if within else None)
            if "threats" in self.page.aids:
                stage.show_threats((self.page.coach or in_shifts(3)).reply)
            if exercise and self._showing_solution:
                stage.on_icc(learner, route(game.position.cursor, exercise.onward(tried)[:NUMBERED_MOVES]))
        if self._better and tuple(result.move for result in tried) == self._better[: len(tried)]:
            stage.on_icc(learner, route(game.position.cursor, self._better[len(tried) :]))
        note = self._exercise_note(stage, exercise, onward) if exercise else self._note(stage, game, onward)
        return tag("div", stage.board(), note)

    def _stage(self, game: Game, learner: Side, verdict: Verdict) -> Stage:
        """The board, with the reason for the verdict drawn on it."""
        tried, sides = self.tried, (learner, learner.other) if self._shows_both_sides else (learner,)
        if self._predicting and verdict.state == "failed":
            # Before the move, so that every piece still stands where the reason says.
            stage = self._appearance.stage(
                self.page.game or game, sides, playable=False, arrows=False, is_dealt=False, style=self._look
            )
            stage.on_board(frames(verdict.squares), move_marks(tried[-1], landed=False))
            return stage
        judgement = self._judgement()
        reply = judgement.reply if judgement else verdict.reply
        stage = self._appearance.stage(
            game, sides, playable=self._is_playable(), arrows=False, is_dealt=False, style=self._look
        )
        stage.on_board(frames(verdict.squares))
        if reply:
            stage.show_line(game, reply)
        elif defense := self._defense():
            stage.show_turn(defense)
        elif tried:
            stage.on_board(Group((move_marks(tried[-1], landed=True),), role="latest"))
        else:
            stage.on_board(own_marks(self.page.own, self._look))
        return stage

    def _defense(self) -> Sequence[MoveResult]:
        """The computer's turn, if it has just been played."""
        tried = self.tried
        return split_turns(tried)[-1] if tried and tried[-1].side != tried[0].side else ()

    def _pick_target(self, square: str) -> Group:
        picked = square in self._picked
        label = f"{square}: {'will move' if picked else 'will stay'}"
        frame = frames([square] if picked else []).shapes
        return target(Rect(*square_box(square, -3), 4), label, "pick", square, *frame, choice="")

    def _exercise_note(self, stage: Stage, exercise: Exercise, onward: Markup | None) -> Markup:
        verdict, look = self._verdict(), self._look
        happened = told(self.tried[-1], look) if self.tried else None
        if verdict.state == "solved":
            well_done = praise(self._markbook.marks.at(self._step), verdict.reason)
            remark = tag("p", self._markbook.remark) if self._markbook.remark else None
            return stage.note(onward, well_done, remark, happened, to_html(self.page.afterward), tone="good")
        if verdict.state == "failed":
            first, *others = verdict.reason.splitlines()
            faults = tag("p", tag("b", "Not quite. "), first), *(tag("p", fault) for fault in others)
            where = self._where_to_look() if verdict.reply or self._defense() else None
            return stage.note(try_again(), *faults, where, tone="astray")
        if self._predicting:
            goes_on = button("The turn goes on", "predict", "goes on", data_choice=True)
            ends = button("The turn ends", "predict", "ends", data_choice=True)
            task = tag("p", "Click each of your pieces that will move, if any. Then answer:")
            return stage.note(task, box("bar", goes_on, ends), tone="task")
        if defense := self._defense():
            replied = f"{look.shields.of(defense[0].side)} has replied in {spelled(len(defense), 'move')}"
            taken = f", and taken {listed(defense[-1].captured)}" if defense[-1].captured else ""
            task = tag("p", tag("b", f"{replied}{taken}. "), "Now play your second turn.")
            return stage.note(task, self._where_to_look(), tone="task")
        if self._showing_solution and not happened:
            return stage.note(f"Follow the numbers on the ICC: {abridged(exercise.onward(()))}.", tone="task")
        return stage.note(happened or how_to_move(self._shows_map), tone="task")

    def _where_to_look(self) -> Markup:
        opponent = self._look.shields.of(self.tried[0].side.other)
        return box("muted", f"The reply is drawn on the board, and on {opponent}'s ICC.")

    def _note(self, stage: Stage, game: Game, onward: Markup | None) -> Markup:
        tried, wanted = self.tried, self._wanted
        if not tried and self._better:
            return stage.note(f"Follow the numbers on the ICC: {' '.join(self._better)}.", tone="task")
        if not tried and wanted:
            task = f"click {wanted.words} ({wanted}), ringed in orange on the ICC."
            return stage.note(tag("b", "Your move: "), task, tone="task")
        if not tried:
            invitation = "Try it if you like: click an arm of the white cross, or use the arrow keys."
            if self._shows_map or not self.is_only_read:
                invitation = how_to_move(self._shows_map)
            return stage.note(status(game, self._look) if game.outcome else invitation)
        happened, afterward = told(tried[-1], self._look), to_html(self.page.afterward)
        if judgement := self._judgement():
            return self._coachs_note(stage, game, judgement, onward)
        if not wanted or self.page.coach:
            return stage.note(happened)
        if tried[0].move != wanted:
            astray = tag("p", tag("b", f"That is legal, but this page is about {wanted.words}."))
            return stage.note(try_again(), astray, happened, tone="astray")
        if len(tried) == 1:
            return stage.note(onward, "✓ ", happened, afterward, tone="good")
        return stage.note(onward, happened)

    def _coachs_note(self, stage: Stage, game: Game, judgement: Judgement, onward: Markup | None) -> Markup:
        comment = tag("p", tag("b", f"The coach calls it {judgement.named}. "), judgement.comment)
        habit = to_html(self.page.afterward) if self._wanted in (None, self.tried[0].move) else None
        where = self._where_to_look() if judgement.reply else None
        # The better line starts where the turn did, and a page may begin in the middle of one.
        can_replay = judgement.is_marked and len(split_turns(game.history)[-1]) == len(self.tried)
        again = box("bar", button("Play the better line", "better")) if can_replay else None
        # A page that rings a move wants its fault shown. Any other wants a turn that has none.
        is_to_mend = judgement.is_marked and not self._wanted and not self.is_only_read
        return stage.note(
            try_again() if is_to_mend else onward,
            comment,
            habit,
            where,
            again,
            tone="astray" if judgement.is_marked else "good",
        )
