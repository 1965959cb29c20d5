"""Back, next and contents, for the tutorials of both games."""

from abc import abstractmethod
from itertools import groupby
from typing import Generic

from markupsafe import Markup

from venables.common.lessons.desk import Desk
from venables.common.lessons.lesson import Lesson, P
from venables.common.lessons.marks import Marks
from venables.common.lessons.outline import OutlineStep
from venables.common.lessons.progress import Progress
from venables.common.widgets.controller import Controller
from venables.common.widgets.html import box, button, tag
from venables.common.widgets.learners import WithLearner


class Stepper(WithLearner, Generic[P]):
    """It opens where the learner stopped, but within its `topic`. The last step leads on to a game."""

    first_opponent: str
    showing_contents = False
    _game_begun: Controller | None = None

    def begin_lesson(self, lesson: Lesson[P], desk: Desk, index: int | None, topic: str | None) -> None:
        self.lesson, self.steps, self.topic = lesson, lesson.outline.steps, topic
        self.begin(desk, lesson.outline)
        self.go_to(self.place_to_resume() if index is None else index)

    @abstractmethod
    def open(self, page: P) -> None: ...

    @abstractmethod
    def first_game(self, name: str) -> Controller:
        """A new game for the learner of this name, against the `first_opponent`."""

    def steps_done(self) -> set[int]:
        marks = self.marks
        return {index for index, step in enumerate(self.steps) if marks.at(step).done}

    def keep_place(self, progress: Progress) -> None:
        progress.add(Marks(self.outline, bookmark=self.steps[self.index]))

    def place_to_resume(self) -> int:
        marks = self.marks
        within = [index for index, step in enumerate(self.steps) if self.topic in (None, step.topic)]
        stopped = [index for index in within if self.steps[index] == marks.bookmark]
        if stopped or self.topic is not None:
            return (stopped or within)[0]
        return next((index for index in within if not marks.at(self.steps[index]).done), 0)

    def resume(self) -> None:
        self._game_begun = None
        self.go_to(self.place_to_resume())

    def on_first_game(self, _: str) -> None:
        self.guest = self._game_begun = self._game_begun or self.first_game(self.desk.progress.name)

    @property
    def is_last_step(self) -> bool:
        return self.index == len(self.steps) - 1

    def go_to(self, index: int) -> None:
        if 0 <= index < len(self.steps):
            self.index, self.showing_contents = index, False
            self.open(self.lesson.steps[index])

    def on_page(self, value: str) -> None:
        self.go_to(int(value))

    def on_turn_page(self, value: str) -> None:
        self.go_to(self.index + int(value))

    def on_contents(self, _: str) -> None:
        self.showing_contents = not self.showing_contents

    def stepper_bar(self, buttons: Markup) -> Markup:
        count, total = len(self.steps), self.lesson.count_like(self.lesson.steps[self.index])
        done = len(self.steps_done())
        return box(
            "bar",
            button("Contents", "contents", aria_expanded=str(self.showing_contents).lower()),
            tag("b", f"{self.steps[self.index].item} of {total}"),
            tag("progress", value=done, max=count, aria_label="Done so far"),
            box("grow muted", "All done!" if done == count else f"{100 * done // count}% done"),
            box("break"),
            buttons,
            button("Back", "turn_page", -1, enabled=self.index > 0),
            self._onward(),
        )

    def _onward(self) -> Markup:
        done = self.index in self.steps_done()
        if self.is_last_step:
            return button("Play a game", "first_game", primary=done, title=f"Against {self.first_opponent}")
        return button("Next", "turn_page", 1, primary=done)

    def contents(self) -> Markup:
        done = self.steps_done()
        topics = (
            tag(
                "div", tag("h3", topic), *(self._entry(index, step, index in done) for index, step in entries)
            )
            for topic, entries in groupby(enumerate(self.steps), lambda entry: entry[1].topic)
        )
        return box("contents", *topics, role="navigation", aria_label="Contents", data_key="contents")

    def _entry(self, index: int, step: OutlineStep, is_done: bool) -> Markup:
        number = step.item.replace("Page ", "").replace("Exercise ", "Ex. ")
        text = f"{number}. {step.title}"
        if is_done:
            text += "\N{NO-BREAK SPACE}✓"
        return button(
            text, "page", index, data_choice=True, aria_current="page" if index == self.index else None
        )
