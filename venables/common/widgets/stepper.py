"""Back, next and contents, for the tutorials of both games."""

from collections.abc import Callable, Collection
from itertools import groupby
from typing import Generic

from markupsafe import Markup

from venables.common.lessons.lesson import Lesson, P
from venables.common.lessons.marks import Entry, Marks
from venables.common.lessons.outline import OutlineStep
from venables.common.lessons.progress import Progress
from venables.common.widgets.controller import Actions, Controller, Part
from venables.common.widgets.controls import Menu
from venables.common.widgets.html import box, button, join, tag

# The button that follows a lesson, if any. It is given words for it, and whether it is the blue one.
LastWay = Callable[[str, bool], Markup | None]


class Stepper(Part, Generic[P]):
    """Which step of a lesson is on screen. It calls `on_turn` whenever it has gone to one.

    Without an `index`, it opens where the `marks` say that the learner stopped, but within its `topic`.
    """

    def __init__(
        self,
        lesson: Lesson[P],
        marks: Marks,
        on_turn: Callable[[], None],
        index: int | None = None,
        topic: str | None = None,
    ) -> None:
        self._lesson, self._steps, self._topic, self._on_turn = lesson, lesson.outline.steps, topic, on_turn
        self.index = self._place_to_resume(marks) if index is None else index
        self.showing_contents = False

    @property
    def page(self) -> P:
        return self._lesson.steps[self.index]

    @property
    def step(self) -> OutlineStep:
        return self._steps[self.index]

    @property
    def is_at_last_step(self) -> bool:
        return self.index == len(self._steps) - 1

    def keep_place(self, progress: Progress) -> None:
        progress.add(Marks(self._lesson.outline, bookmark=self.step))

    def resume(self, marks: Marks) -> None:
        self._go_to(self._place_to_resume(marks))

    def _place_to_resume(self, marks: Marks) -> int:
        within = [index for index, step in enumerate(self._steps) if self._topic in (None, step.topic)]
        stopped = [index for index in within if self._steps[index] == marks.bookmark]
        if stopped or self._topic is not None:
            return (stopped or within)[0]
        return next((index for index in within if not marks.at(self._steps[index]).done), 0)

    def actions(self) -> Actions:
        return {
            "page": lambda index: self._go_to(int(index)),
            "turn_page": lambda pages: self._go_to(self.index + int(pages)),
            "contents": self._toggle_contents,
        }

    def _go_to(self, index: int) -> None:
        if 0 <= index < len(self._steps):
            self.index, self.showing_contents = index, False
            self._on_turn()

    def _toggle_contents(self, _: str) -> None:
        self.showing_contents = not self.showing_contents

    @property
    def _next_topic(self) -> str | None:
        """The topic that the next step begins, if it begins one."""
        topic = None if self.is_at_last_step else self._steps[self.index + 1].topic
        return None if topic == self.step.topic else topic

    def end_of_topic(self) -> Markup | None:
        """Says so on a topic's last step."""
        if not self.step.topic or self._next_topic is None:
            return None
        onward = f" The next topic is “{self._next_topic}”." if self._next_topic else ""
        return box("topic-end", f"This is the last step of “{self.step.topic}”.{onward}")

    @property
    def _ends_what_is_needed(self) -> bool:
        """Whether only optional steps follow one that is not."""
        later = self._lesson.steps[self.index + 1 :]
        return bool(later) and not self.page.optional and all(step.optional for step in later)

    def onward(self, last_way: LastWay) -> Markup | None:
        """The button for the box that tells the learner that a step is done."""
        if self.is_at_last_step:
            return last_way("On to a game", True)
        if self._ends_what_is_needed:
            return join(button("Optional steps", "turn_page", 1), " ", last_way("On to a game", True))
        following = self._lesson.steps[self.index + 1]
        kind = "exercise" if following in self._lesson.exercises else "page"
        return button("Next topic" if self._next_topic else f"Next {kind}", "turn_page", 1, primary=True)

    def bar(
        self,
        done: Collection[OutlineStep],
        buttons: Markup | None,
        last_way: LastWay,
        menu: Menu,
        *,
        has_verdict: bool,
    ) -> Markup:
        """Where the step `has_verdict`, the blue button is in the verdict's box."""
        needed = [
            step for step, page in zip(self._steps, self._lesson.steps, strict=True) if not page.optional
        ]
        is_done, count = self.step in done and not has_verdict, len(needed or self._steps)
        done = [step for step in needed or self._steps if step in done]
        onward = button("Next", "turn_page", 1, primary=is_done)
        place = box(
            "place",
            tag("b", f"{self.step.item} of {self._lesson.count_like(self.page)}"),
            tag("progress", value=len(done), max=count, aria_label="Done so far"),
            box("muted", "All done!" if len(done) == count else f"{100 * len(done) // count}% done"),
        )
        return box(
            "bar steps",
            place,
            button("Contents", "contents", aria_expanded=str(self.showing_contents).lower()),
            buttons,
            button("Back", "turn_page", -1, enabled=self.index > 0),
            last_way("Play a game", is_done) if self.is_at_last_step else onward,
            menu.button(),
        )

    def contents(self, done: Collection[OutlineStep]) -> Markup:
        topics = (
            tag("div", tag("h3", topic), *(self._entry(index, step, step in done) for index, step in entries))
            for topic, entries in groupby(enumerate(self._steps), lambda entry: entry[1].topic)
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


class FirstGame(Part):
    """The game to which a lesson's last step leads. It is kept for a learner who goes back to the lesson."""

    def __init__(
        self, opponent: str, deal: Callable[[], Controller], show: Callable[[Controller], None]
    ) -> None:
        self._opponent, self._deal, self._show = opponent, deal, show
        self._begun: Controller | None = None

    def actions(self) -> Actions:
        return {"first_game": self._open}

    def _open(self, _: str) -> None:
        self._begun = self._begun or self._deal()
        self._show(self._begun)

    def forget(self) -> None:
        self._begun = None

    def button(self, text: str, *, primary: bool) -> Markup:
        return button(text, "first_game", primary=primary, title=f"Against {self._opponent}")


def way_on(control: Markup | None) -> Markup | None:
    """The button in a verdict's box. It goes first, and the words flow around it."""
    return box("way-on", control) if control else None


def try_again() -> Markup | None:
    return way_on(button("Try again", "reset", primary=True))


def praise(entry: Entry, words: str) -> Markup:
    caveat = " It counts as done with help, since the answer was shown."
    return tag("p", tag("b", f"✓ {words}"), caveat if entry.hinted else None)
