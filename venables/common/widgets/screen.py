"""The page around a controller. A transport shows its `html`, and passes actions to `receive`."""

from collections.abc import Callable
from pathlib import Path

from markupsafe import Markup

from venables.common.widgets.controller import Controller, UnknownActionError
from venables.common.widgets.html import box, button, tag
from venables.errors import VenablesError


def panel_style() -> str:
    return "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("panel.css", "layout.css"))


class Screen:
    """Shows an error instead of raising it, since a callback's exception would appear nowhere.

    For tests, `error` is what the last action raised, and `data-fault` on the page keeps any unexpected one.
    `reword` is applied to every notice and error.
    """

    def __init__(self, controller: Controller, reword: Callable[[str], str] = str) -> None:
        self.controller, self._reword = controller, reword
        self.revision = 0
        self.notice = self.problem = ""
        self.error: Exception | None = None
        self._fault: str | None = None
        self.html = self._page(controller.render())

    def chain(self) -> list[Controller]:
        """The controller, its guest, and so on. The last is on screen."""
        chain = [self.controller]
        while guest := chain[-1].guest:
            chain.append(guest)
        return chain

    def receive(self, action: str, value: str) -> None:
        self.error = None
        if action != "tick":
            self.notice = self.problem = ""
        elif value != str(self.revision):
            return  # each view of a widget runs its own timer; only the first tick of a revision counts
        try:
            self._act(action, value)
        except Exception as error:
            self._report(error)
        self.repaint()

    def repaint(self) -> None:
        try:
            body = self.chain()[-1].render()
        except Exception as error:
            body = Markup()
            self._report(error)
        self.revision += 1
        self.html = self._page(body)

    def _act(self, action: str, value: str) -> None:
        *hosts, shown = self.chain()
        if action == "leave" and hosts:
            hosts[-1].guest = None
            hosts[-1].come_back()
        else:
            self.notice = shown.handle(action, value) or self.notice

    def _report(self, error: Exception) -> None:
        self.error = error
        if isinstance(error, VenablesError):
            self.problem = str(error)
            return
        self._fault = f"{type(error).__name__}: {error}"
        # A doubled click can arrive for a view that the first click has just replaced.
        if not isinstance(error, UnknownActionError):
            self.problem = self._fault

    def _page(self, body: Markup) -> str:
        *hosts, shown = self.chain()
        problem, notice = self._reword(self.problem), self._reword(self.notice)
        page = tag(
            "div",
            box("problem", problem, role="alert"),
            box("notice", notice, role="status"),
            box("host", button(f"← Back to the {hosts[-1].label.split()[-1]}", "leave") if hosts else None),
            tag("div", body, data_key=shown.label),
            box("keys", "Arrows play or choose · Tab moves on · Enter presses · Esc leaves"),
            class_="vn-panel",
            role="group",
            tabindex="0",
            aria_label=shown.label,
            data_revision=self.revision,
            data_fault=self._fault,
            data_tick=shown.tick_delay(),
            data_lm_suppress_shortcuts="true",
        )
        return str(page)
