"""Back, next and contents, for the tutorials of both games."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import groupby
from typing import Protocol

from markupsafe import Markup

from venables.common.widgets.controller import Controller
from venables.common.widgets.html import box, button, tag


class Titled(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def topic(self) -> str: ...
    @property
    def title(self) -> str: ...


class Stepper(Controller):
    steps: Sequence[Titled]
    index = 0
    showing_contents = False

    @abstractmethod
    def open_step(self, index: int) -> None: ...

    @abstractmethod
    def step_is_done(self, index: int) -> bool: ...

    def go_to(self, index: int) -> None:
        if 0 <= index < len(self.steps):
            self.index, self.showing_contents = index, False
            self.open_step(index)

    def on_page(self, value: str) -> None:
        self.go_to(int(value))

    def on_turn_page(self, value: str) -> None:
        self.go_to(self.index + int(value))

    def on_contents(self, _: str) -> None:
        self.showing_contents = not self.showing_contents

    def stepper_bar(self, total: int, buttons: Markup) -> Markup:
        count = len(self.steps)
        done = len([index for index in range(count) if self.step_is_done(index)])
        return box(
            "bar",
            button("Contents", "contents", aria_expanded=str(self.showing_contents).lower()),
            tag("b", f"{self.steps[self.index].label} of {total}"),
            tag("progress", value=done, max=count, aria_label="Done so far"),
            box("grow muted", "All done!" if done == count else f"{100 * done // count}% done"),
            buttons,
            button("Back", "turn_page", -1, enabled=self.index > 0),
            button(
                "Next", "turn_page", 1, enabled=self.index < count - 1, primary=self.step_is_done(self.index)
            ),
        )

    def contents(self) -> Markup:
        topics = (
            tag("div", tag("h3", topic), *(self._entry(index, step) for index, step in entries))
            for topic, entries in groupby(enumerate(self.steps), lambda entry: entry[1].topic)
        )
        return box("contents", *topics, role="navigation", aria_label="Contents", data_key="contents")

    def _entry(self, index: int, step: Titled) -> Markup:
        number = step.label.replace("Page ", "").replace("Exercise ", "Ex. ")
        text = f"{number}. {step.title}"
        if self.step_is_done(index):
            text += "\N{NO-BREAK SPACE}✓"
        return button(
            text, "page", index, data_choice=True, aria_current="page" if index == self.index else None
        )
