"""The line that says who is working and whether it is saved, with the controls to change either."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from venables.common.lessons.desk import Desk
from venables.common.lessons.folder import file_name_for
from venables.common.lessons.learner import Learner
from venables.common.lessons.progress import Progress, name_key, same_name
from venables.common.lessons.progress_file import load_progress, save_progress
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, drawer, field, join, narrow_only, row, tag, wide_only
from venables.common.words import counted
from venables.errors import VenablesError

_UNNAMED = "Unnamed learner"


class LearnerEvents(NamedTuple):
    """What the widget around a `LearnerBar` does, and when.

    resume: another learner has come. Open where they stopped, with nothing of the one before on screen.
    attend: the first click shows that the learner is there. Record what is done by merely being on screen.
    keep_place: after each click, set the bookmarks that `resume` will need.
    """

    resume: Callable[[], None] = lambda: None
    attend: Callable[[], None] = lambda: None
    keep_place: Callable[[Progress], None] = lambda _: None


class LearnerBar(Part):
    """Its controller's actions count as the work of the learner at the `desk`. Its own and Menu do not.

    It `offers_file` to move the progress elsewhere, unless its controller saves files of another kind.
    """

    def __init__(self, desk: Desk, files: Files, events: LearnerEvents, *, offers_file: bool = True) -> None:
        self.desk, self._files, self._events, self._offers_file = desk, files, events, offers_file
        # In a shared folder, whoever opens a notebook may not be the learner who worked last.
        self.is_attended = desk.shared is None
        self._question = self._typed_name = ""
        self._typed_path = "progress/"
        self._offered: list[Learner] = []

    def actions(self) -> Actions:
        keeping = {"file": self._type_path, "save": self._save, "resume": self._resume}
        return {
            "ask": self._ask,
            "name": self._type_name,
            "new_learner": self._add_learner,
            "rename": self._rename,
            "switch": self._switch,
            "stay": self._stay,
            **(keeping if self._offers_file else {}),
            "hand_in": self._hand_in,
            "bring": self._bring_in,
        }

    def around(self, action: str, proceed: Callable[[], str | None]) -> str | None:
        if action == "tick" or action in self.actions():
            return proceed()
        if action == "drawer":  # on a phone, the next learner must open the menu to take over
            self._question = ""
            return proceed()
        if newcomer := self.desk.newcomer():
            self._question, self._offered = "who", [newcomer]
            return None
        self._question = ""
        if not self.is_attended:
            self.is_attended = True
            self._events.attend()
        notice = proceed()
        self.desk.note_click(self._events.keep_place)
        return notice

    def _ask(self, question: str) -> None:
        self.desk.refresh()
        self._question = "" if question == self._question else question
        self._typed_name = self.desk.progress.name if question == "rename" else ""
        if self._question == "switch":
            self._offered = sorted(self.desk.others(), key=lambda other: name_key(other.name))
        if self._question == "rename" and (newcomer := self.desk.newcomer()):
            self._question, self._offered = "who", [newcomer]

    def _type_name(self, typed: str) -> None:
        self._typed_name = typed

    def _add_learner(self, _: str) -> None:
        if self._question != "new":
            return  # the second click of two
        if self.desk.progress.name and same_name(self._typed_name, self.desk.progress.name):
            raise VenablesError(
                f"{self.desk.progress.name} is working already. For a namesake, add an initial."
            )
        self.desk.add_learner(self._typed_name)
        self._welcome()

    def _rename(self, _: str) -> None:
        if self._question == "rename":
            self.desk.rename(self._typed_name)
            self._question = ""

    def _switch(self, learner_key: str) -> None:
        chosen = next((other for other in self._offered if _key(other) == learner_key), None)
        if chosen and self._question:
            self.desk.switch_to(chosen)
            self._welcome()

    def _stay(self, _: str) -> None:
        self.desk.stay()
        self._question = ""

    def _type_path(self, typed: str) -> None:
        self._typed_path = typed.strip()

    def _save(self, _: str) -> None:
        self.desk.save_in(self._typed_path)
        self._question = ""

    def _resume(self, _: str) -> None:
        self.desk.resume_from(self._typed_path)
        self._welcome()

    def _hand_in(self, _: str) -> str:
        if not self.desk.progress.name:
            self._ask("rename")
            raise VenablesError("Give your name first, so that your teacher knows whose work this is.")
        self.desk.refresh()
        file = self._files.named(file_name_for(self.desk.progress)).path_to_write()
        save_progress(self.desk.progress, file)
        told = f"Your progress is in the download {file}{_with_games(self.desk.progress)}."
        if self.desk.progress.games:
            told += " Each has your moves, and says whether you used Undo or an aid."
        return f"{told} Give that file to your teacher."

    def _bring_in(self, upload: str) -> None:
        self.desk.bring_in(load_progress(self._files.path_to_read(upload)))
        self._welcome()

    def _welcome(self) -> None:
        self._question, self._offered, self.is_attended = "", [], True
        self._events.resume()
        self.desk.note_click(self._events.keep_place)

    def render(self) -> Markup:
        learner = self.desk.learner
        is_saved, saving = _saving(learner, self._files)
        line = box(
            "bar learner",
            tag("b", learner.name or _UNNAMED),
            box("grow muted" if is_saved else "grow unsaved", saving, role="status"),
            wide_only(self._buttons()),
        )
        form = drawer("Learner", *(self._form() if self._question else ()))
        warning = box("problem", self.desk.warning) if self.desk.warning else None
        return join(line, form, warning)

    def menu_row(self) -> Markup:
        return narrow_only(row("Learner", self._buttons()))

    def _buttons(self) -> Markup:
        learner = self.desk.learner
        is_saved, _ = _saving(learner, self._files)
        keeping = (
            self._asking("File" if is_saved else "Save or resume", "file") if self._offers_file else None
        )
        return join(
            self._asking("Correct my name" if learner.progress.name else "Give my name", "rename"),
            self._asking("New learner", "new"),
            self._asking("Switch", "switch"),
            keeping if self._files.has_disk else button("Hand in", "hand_in"),
        )

    def _asking(self, text: str, question: str) -> Markup:
        return button(text, "ask", question, aria_expanded=str(self._question == question).lower())

    def _form(self) -> tuple[Markup, Markup]:
        cancel, learner = button("Cancel", "ask", ""), self.desk.learner
        match self._question:
            case "new":
                advice = "A new learner starts from the beginning. The work done so far stays with its owner."
                controls = [field("Name", "name", self._typed_name), _confirm("Start", "new_learner"), cancel]
            case "rename":
                advice = "The work done so far takes this name. If it is not yours, choose New learner."
                controls = [field("Name", "name", self._typed_name), _confirm("Keep name", "rename"), cancel]
            case "switch":
                advice = "Who goes on?" if self._offered else "Nobody else has worked here yet."
                controls = [*self._offers(), cancel]
            case "who":
                advice = "The learner was changed in another widget. Who is working in this one?"
                stay = button(f"Still {learner.name or _UNNAMED}", "stay", data_choice=True)
                controls = [*self._offers(), stay]
            case _:
                advice = (
                    "Save keeps this learner's work there from now on. Resume goes on with the work "
                    "that is there. A folder's name ends with a slash, and it holds a file for each learner."
                )
                path = field("File or folder", "file", self._typed_path)
                controls = [path, _confirm("Save", "save"), button("Resume", "resume"), cancel]
        return tag("div", advice), box("bar", *controls)

    def _offers(self) -> list[Markup]:
        names = [name_key(learner.name) for learner in (self.desk.learner, *self._offered)]
        offers = []
        for other in self._offered:
            text = other.name or _UNNAMED
            if other.file and (not other.name or names.count(name_key(other.name)) > 1):
                text += f" ({other.file.name})"
            offers.append(button(text, "switch", _key(other), data_choice=True))
        return offers


def _confirm(text: str, action: str) -> Markup:
    return button(text, action, primary=True)


def _with_games(progress: Progress) -> str:
    """Whoever hands a file in should know what it holds."""
    return f", with your {counted(len(progress.games), 'finished game')}" if progress.games else ""


def _key(learner: Learner) -> str:
    return learner.file.name if learner.file else learner.progress.id


def _saving(learner: Learner, files: Files) -> tuple[bool, str]:
    """Whether the work is being saved, and the words for that."""
    if learner.problem:
        return False, f"⚠ Not saved. {learner.problem} Each click tries again."
    place = learner.file and files.place_of(learner.file)
    if not place:
        return False, "Not being saved"
    return True, f"✓ Saved in {place}{_with_games(learner.progress)}"
