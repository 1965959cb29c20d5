"""`vn.tutorial`: steps through a lesson's pages."""

from itertools import groupby

from markupsafe import Markup

from venables import _checks
from venables._files import PathLike
from venables.drawing.icc import cell_box
from venables.drawing.scene import Group, Rect
from venables.drawing.style import Style, checked_style
from venables.engine.game import Game
from venables.engine.icc import Move
from venables.lessons.lesson import Lesson, Page, load_lesson
from venables.lessons.pictures import picture as lesson_picture
from venables.lessons.prose import to_html
from venables.widgets.html import box, button, join, picture, tag
from venables.widgets.panel import Panel
from venables.widgets.stage import BoardController, Stage, status, told


def tutorial(
    path: PathLike | None = None, *, page: int = 1, palette: str = "standard", letters: bool = True
) -> Panel:
    """A widget that teaches the rules, page by page.

    path: a lesson file of your own, in place of the built-in tutorial.
    page: the page to open, counted from 1.
    """
    lesson = load_lesson(path)
    index = _checks.integer("page", page, 1, len(lesson.pages)) - 1
    return Panel(TutorialController(lesson, index, checked_style(palette, letters)))


class TutorialController(BoardController):
    label = "Venables tutorial"

    def __init__(self, lesson: Lesson, index: int, style: Style) -> None:
        super().__init__(style, trails=True)
        self.lesson = lesson
        self.done: set[int] = set()
        self._open(index)

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.index]

    @property
    def game(self) -> Game | None:
        return self._game

    def _open(self, index: int) -> None:
        self.index, self.showing_contents = index, False
        self._game = self.page.game and self.page.game.copy()
        self._wanted = self._game.undo().move if self._game and self._game.history else None
        self._given = len(self._game.history) if self._game else 0
        if self._wanted is None:
            self.done.add(index)

    def _tried(self) -> tuple[Move, ...]:
        return self._game.moves[self._given :] if self._game else ()

    def playable(self) -> bool:
        """The learner plays on until the turn passes to the other side."""
        if not self._game or self.showing_contents:
            return False
        return super().playable() and not (self._tried() and self._game.history[-1].ends_turn)

    def play(self, move: Move) -> None:
        super().play(move)
        if self._tried() == (self._wanted,):
            self.done.add(self.index)

    def on_page(self, value: str) -> None:
        if 0 <= int(value) < len(self.lesson.pages):
            self._open(int(value))

    def on_turn_page(self, value: str) -> None:
        self.on_page(str(self.index + int(value)))

    def on_reset(self, _: str) -> None:
        self._open(self.index)

    def on_undo(self, _: str) -> None:
        if self._game and self._tried():
            self._game.undo()

    def on_contents(self, _: str) -> None:
        self.showing_contents = not self.showing_contents

    def render(self) -> Markup:
        page, count = self.page, len(self.lesson.pages)
        bar = box(
            "bar",
            button("Contents", "contents", aria_expanded=str(self.showing_contents).lower()),
            tag("progress", value=len(self.done), max=count, aria_label="Pages done"),
            box("grow muted place", f"{page.label} of {count}"),
            self.look_switches(),
            button("Undo", "undo", enabled=bool(self._tried())),
            button("Reset", "reset", enabled=bool(self._tried())),
            button("Back", "turn_page", -1, enabled=self.index > 0),
            button("Next", "turn_page", 1, enabled=self.index < count - 1, primary=self.index in self.done),
        )
        return join((bar, self._contents() if self.showing_contents else self._page()))

    def _contents(self) -> Markup:
        topics = (
            tag("div", tag("h3", topic), *(self._entry(index, page) for index, page in entries))
            for topic, entries in groupby(enumerate(self.lesson.pages), lambda entry: entry[1].topic)
        )
        return box("contents", *topics, role="navigation", aria_label="Contents", data_key="contents")

    def _entry(self, index: int, page: Page) -> Markup:
        text = f"{index + 1}. {page.title}{' ✓' * (index in self.done)}"
        return button(text, "page", index, aria_current="page" if index == self.index else None)

    def _page(self) -> Markup:
        prose = box(
            "prose", box("muted", self.page.topic), tag("h3", self.page.title), to_html(self.page.text)
        )
        if self._game:
            return box("lesson", prose, self._board(self._game), data_key="lesson")
        plates = (picture(lesson_picture(name, self.style).scene) for name in self.page.pictures or ())
        return box("lesson", prose, box("plates", *plates), data_key="lesson")

    def _board(self, game: Game) -> Markup:
        tried = self._tried()
        learner = game.history[self._given].side if tried else game.position.to_move
        stage = Stage(
            game, self.style, (learner,), playable=self.playable(), trails=self.trails, arrows=bool(tried)
        )
        if self._wanted and not tried:
            ring = Rect(*cell_box(self._wanted), 5, stroke="#ff8a00", stroke_width=4.5)
            stage.table.on_icc(learner, Group((ring,), role="wanted"))
        return tag("div", stage.board(), self._note(stage, game))

    def _note(self, stage: Stage, game: Game) -> Markup:
        tried, wanted = self._tried(), self._wanted
        if not tried and wanted:
            task = f"click {wanted.words} ({wanted}), ringed in orange on the ICC."
            return stage.note(tag("b", "Your move: "), task, tone="task")
        if not tried:
            invitation = "Try it if you like: click an arm of the white cross, or use the arrow keys."
            return stage.note(status(game, self.style) if game.outcome else invitation)
        happened = told(game.history[-1], self.style)
        if tried == (wanted,):
            return stage.note("✓ ", happened, to_html(self.page.afterward), tone="good")
        if wanted and tried[0] != wanted:
            way_back = tag(
                "p", f"That is legal, but this page is about {wanted.words}. ", button("Try again", "reset")
            )
            return stage.note(happened, way_back, tone="astray")
        return stage.note(happened)
