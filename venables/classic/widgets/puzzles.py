"""One puzzle after another: first the learner's own marked turns that are due, and then new ones."""

from collections.abc import Sequence
from itertools import count

from markupsafe import Markup

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.lessons.course import PUZZLES_TO_SOLVE, Practice
from venables.classic.lessons.lesson import ClassicPage
from venables.classic.lessons.own_turns import label_of, own_turn
from venables.classic.lessons.puzzles import DIFFICULTIES, OUTLINE, PuzzleKey, at_level, key_in, puzzle
from venables.classic.lessons.themes import THEMES
from venables.classic.widgets.board import BoardAppearance
from venables.classic.widgets.page import OpenPage
from venables.classic.widgets.stage import observed
from venables.classic.widgets.standing import MyProgress
from venables.common import checks
from venables.common.lessons.desk import Desk
from venables.common.lessons.markbook import Markbook, SlipRecorder
from venables.common.lessons.outline import OutlineStep
from venables.common.lessons.own_slips import due
from venables.common.lessons.progress import Progress
from venables.common.runs import seeds
from venables.common.widgets.attempt import Exercising
from venables.common.widgets.controller import Actions, Observed, Part
from venables.common.widgets.controls import Menu
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, join, row, select, tag
from venables.common.widgets.learners import LearnerBar, LearnerEvents
from venables.common.words import spelled
from venables.errors import VenablesError

_OWN_TURNS = "your own turns"
_TEXT = "Any line that meets the goal counts. Par is the fewest moves that can do it."


class PuzzleController(Exercising):
    label = "Venables puzzles"
    page: OpenPage

    def __init__(
        self,
        seed: int | None,
        difficulty: str,
        desk: Desk,
        style: Style,
        files: Files,
        practice: Practice | None = None,
    ) -> None:
        """As a lesson's `practice`, it keeps to that kind, and leads back once enough are solved."""
        super().__init__()
        self._practice = practice
        self._given_seed, self._given_difficulty = seed, difficulty
        self.appearance, self._menu, self._my_progress = BoardAppearance(style), Menu(), MyProgress()
        self._markbook = Markbook(desk, OUTLINE)
        self.learner = LearnerBar(desk, files, LearnerEvents(self._resume, keep_place=self._keep_place))
        self.key = self._key_to_resume()
        self._due = [] if practice else due(desk.progress.slips, desk.sitting)
        # Which of those is on screen, if any. A seed is given for a class, which must get the same puzzles.
        self.due_index = 0 if self._due and seed is None else None
        self.page = self._dealt()
        with desk.changing() as progress:  # so that a puzzle which was only looked at comes back too
            progress.bookmarks.setdefault(self._bookmark_name(seed), self.key.step.item)

    @property
    def game(self) -> Game | None:
        return self.page.game

    def parts(self) -> Sequence[Part]:
        return self.learner, self._my_progress, self.page, self.appearance, self._menu

    def actions(self) -> Actions:
        return {"turn_page": self._turn_page, "difficulty": self._choose_difficulty}

    def observed(self) -> Observed:
        return observed(self.game)

    def open_puzzle(self, label: str) -> None:
        """The puzzle that a step's item names, solved or not."""
        if not (key := key_in(label)):
            raise VenablesError(f"{checks.shown(label)} names no puzzle.")
        self._go_to(key._replace(seed=seeds.resolve(key.seed)))
        self.learner.desk.note_click(self._keep_place)

    def return_to(self, task: str) -> None:
        """Open the puzzle or the own turn that an `Attempt` names, if it is still there."""
        own = [index for index, slip in enumerate(self._due) if label_of(slip) == task]
        if own:
            self._go_to(self.key, own[0])
        elif key := key_in(task):
            self._go_to(key)

    def _bookmark_name(self, seed: int | None) -> str:
        """A call that asks for another seed or difficulty has a bookmark of its own."""
        name = f"{OUTLINE.title}, {self._given_difficulty}"
        return name if seed is None else f"{name}, seed {seed}"

    def _keep_place(self, progress: Progress) -> None:
        progress.bookmarks |= {
            self._bookmark_name(seed): self.key.step.item for seed in (None, self.key.seed)
        }

    def _key_to_resume(self) -> PuzzleKey:
        bookmark = self.learner.desk.progress.bookmarks.get(self._bookmark_name(self._given_seed), "")
        return self._unsolved(
            key_in(bookmark) or PuzzleKey(seeds.resolve(self._given_seed), self._given_difficulty)
        )

    def _unsolved(self, first: PuzzleKey) -> PuzzleKey:
        marks, keys = self._markbook.marks, (first._replace(number=n) for n in count(first.number))
        return next(key for key in (at_level(key, marks) for key in keys) if not marks.at(key.step).done)

    def _dealt(self) -> OpenPage:
        if self.due_index is not None:
            slip = self._due[self.due_index]
            page, recorder = (
                own_turn(slip, self.due_index + 1, len(self._due)),
                SlipRecorder(self.learner.desk, slip),
            )
            return OpenPage(page, OutlineStep(page.label, page.title), recorder, self.appearance)
        (seed, difficulty, number, shifts), step = self.key, self.key.step
        kind, text = difficulty.capitalize(), _TEXT
        if shifts:
            kind, text = f"{kind} · {spelled(shifts, 'shift')}", f"{THEMES[difficulty].advice} {_TEXT}"
        exercise, topic = puzzle(seed, number, difficulty, shifts), f"{kind} · seed {seed}"
        page = ClassicPage(step.item, topic, step.title, text, "", exercise.game, None, exercise)
        return OpenPage(page, step, self._markbook, self.appearance)

    def _go_to(self, key: PuzzleKey, due_index: int | None = None) -> None:
        self.key, self.due_index = key, due_index
        self.page = self._dealt()

    def _resume(self) -> None:
        self._markbook.enter_lesson()
        self._due = due(self.learner.desk.progress.slips, self.learner.desk.sitting)
        self._go_to(self._key_to_resume(), 0 if self._due and self._given_seed is None else None)

    def _turn_page(self, pages: str) -> None:
        if self.due_index is None:
            self._go_to(
                at_level(self.key._replace(number=max(1, self.key.number + int(pages))), self._markbook.marks)
            )
        else:
            index = max(0, self.due_index + int(pages))
            self._go_to(self.key, index if index < len(self._due) else None)

    def _choose_difficulty(self, value: str) -> None:
        if value == _OWN_TURNS and self._due:
            self._go_to(self.key, 0)
            return
        self._go_to(
            self._unsolved(PuzzleKey(self.key.seed, checks.choice("difficulty", value, DIFFICULTIES)))
        )

    def render(self) -> Markup:
        marks = self._markbook.marks
        solved = [entry for entry in marks.counted if entry.done]
        at_par = [entry for entry in solved if entry.at_par]
        kinds, is_own = [_OWN_TURNS, *DIFFICULTIES] if self._due else DIFFICULTIES, self.due_index is not None
        chosen = _OWN_TURNS if is_own else self.key.difficulty
        difficulty = select("Difficulty", "difficulty", {kind: kind for kind in kinds}, chosen)
        standing = tag("b", f"{len(solved)} solved"), box("muted", f"{len(at_par)} at par without help")
        place = box("place", difficulty, box("state", *standing))
        if self._practice:
            so_far = self._practice.solved(self.learner.desk.progress)
            place = box(
                "place", tag("b", f"{so_far} solved"), box("muted", f"of the {PUZZLES_TO_SOLVE} to go on")
            )
        bar = box(
            "bar steps",
            place,
            self.page.buttons(),
            button("Back", "turn_page", -1, enabled=bool(self.due_index) if is_own else self.key.number > 1),
            button(
                "Next", "turn_page", 1, primary=marks.at(self.key.step).done and not self.page.has_verdict
            ),
            self._menu.button(),
        )
        learner, learner_row = (
            (None, None) if self._practice else (self.learner.render(), self.learner.menu_row())
        )
        if self._my_progress.is_open:
            way_back = button("Back to the puzzles", "my_progress", primary=True)
            return join(learner, self._my_progress.render(self.learner.desk.progress, way_back))
        menu = self._menu.render(
            learner_row, box("bar", self._my_progress.button()), row("Look", self.appearance.all_switches())
        )
        return join(learner, bar, menu, self.page.render(self._onward()))

    def _onward(self) -> Markup:
        if self._practice and self._practice.is_done(self.learner.desk.progress):
            return button("Go on learning", "leave", primary=True)
        return button("Next puzzle", "turn_page", 1, primary=True)
