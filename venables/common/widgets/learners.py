"""The line that says who is working and whether it is saved, with the controls to change either."""

from abc import abstractmethod
from pathlib import Path

from markupsafe import Markup

from venables.common.lessons.desk import Desk, Learner
from venables.common.lessons.folder import file_name_for
from venables.common.lessons.marks import Entry, Marks
from venables.common.lessons.outline import Outline, OutlineStep
from venables.common.lessons.progress import Progress, name_key, same_name
from venables.common.lessons.progress_file import load_progress, save_progress
from venables.common.widgets.controller import Controller
from venables.common.widgets.exchange import Exchange
from venables.common.widgets.html import box, button, field, join, tag
from venables.errors import VenablesError

_UNNAMED = "Unnamed learner"


class WithLearner(Controller):
    """A lesson whose progress belongs to the learner at its `desk`. It shows `learner_line()`."""

    desk: Desk
    outline: Outline

    def begin(self, desk: Desk, outline: Outline | None) -> None:
        self.desk, self._outline = desk, outline
        if outline:
            self.outline = outline
        # In a shared folder, whoever opens a notebook may not be the learner who worked last.
        self.is_attended = desk.shared is None
        self._question = self._typed_name = ""
        self._typed_path = "progress/"
        self._offered: list[Learner] = []
        self._store_outline()

    @abstractmethod
    def resume(self) -> None:
        """Open the lesson where the learner stopped."""

    @abstractmethod
    def keep_place(self, progress: Progress) -> None:
        """Set the bookmarks that `resume` will need to come back here."""

    @property
    def marks(self) -> Marks:
        return self.desk.progress.marks_in(self.outline)

    def record(self, step: OutlineStep, entry: Entry) -> None:
        self.desk.record(Marks(self.outline, {step: entry}))

    def note_reading(self) -> None:
        """Record what is done by merely being on screen."""

    def handle(self, action: str, value: str) -> str | None:
        if action == "tick" or hasattr(WithLearner, f"on_{action}"):  # any other is the learner's work
            return super().handle(action, value)
        if newcomer := self.desk.newcomer():
            self._question, self._offered = "who", [newcomer]
            return None
        self._question = ""
        if not self.is_attended:
            self.is_attended = True
            self.note_reading()
        notice = super().handle(action, value)
        self.desk.note_click(self.keep_place)
        return notice

    def on_ask(self, question: str) -> None:
        self.desk.refresh()
        self._question = "" if question == self._question else question
        self._typed_name = self.desk.progress.name if question == "rename" else ""
        if self._question == "switch":
            self._offered = sorted(self.desk.others(), key=lambda other: name_key(other.name))
        if self._question == "rename" and (newcomer := self.desk.newcomer()):
            self._question, self._offered = "who", [newcomer]

    def on_name(self, typed: str) -> None:
        self._typed_name = typed

    def on_new_learner(self, _: str) -> None:
        if self._question != "new":
            return  # the second click of two
        if self.desk.progress.name and same_name(self._typed_name, self.desk.progress.name):
            raise VenablesError(
                f"{self.desk.progress.name} is working already. For a namesake, add an initial."
            )
        self.desk.add_learner(self._typed_name)
        self._welcome()

    def on_rename(self, _: str) -> None:
        if self._question == "rename":
            self.desk.rename(self._typed_name)
            self._question = ""

    def on_switch(self, learner_key: str) -> None:
        chosen = next((other for other in self._offered if _key(other) == learner_key), None)
        if chosen and self._question:
            self.desk.switch_to(chosen)
            self._welcome()

    def on_stay(self, _: str) -> None:
        self.desk.stay()
        self._question = ""

    def on_file(self, typed: str) -> None:
        self._typed_path = typed.strip()

    def on_save(self, _: str) -> None:
        self.desk.save_in(self._typed_path)
        self._question = ""

    def on_resume(self, _: str) -> None:
        self.desk.resume_from(self._typed_path)
        self._welcome()

    def on_hand_in(self, _: str) -> str:
        assert self.exchange
        if not self.desk.progress.name:
            self.on_ask("rename")
            raise VenablesError("Give your name first, so that your teacher knows whose work this is.")
        self.desk.refresh()
        save_progress(self.desk.progress, file := self.exchange.outgoing(file_name_for(self.desk.progress)))
        return f"Your progress is in the download {file}. Give that file to your teacher."

    def on_bring(self, upload: str) -> None:
        assert self.exchange
        self.desk.bring_in(load_progress(self.exchange.incoming(upload)))
        self._welcome()

    def _welcome(self) -> None:
        """Nothing that the learner before had played or been shown stays on screen."""
        self._question, self._offered, self.is_attended = "", [], True
        self._store_outline()
        self.resume()
        self.desk.note_click(self.keep_place)

    def _store_outline(self) -> None:
        if self._outline is not None:
            self.desk.record(Marks(self._outline))

    def praise(self, step: OutlineStep, words: str) -> Markup:
        caveat = " It counts as done with help, since the answer was shown."
        return tag("p", tag("b", f"✓ {words}"), caveat if self.marks.at(step).hinted else None)

    def learner_line(self) -> Markup:
        learner = self.desk.learner
        is_saved, saving = _saving(learner, self.exchange)
        keeping = self._asking("File" if is_saved else "Save or resume", "file")
        line = box(
            "bar learner",
            tag("b", learner.name or _UNNAMED),
            box("grow muted" if is_saved else "grow unsaved", saving, role="status"),
            self._asking("Correct my name" if learner.progress.name else "Give my name", "rename"),
            self._asking("New learner", "new"),
            self._asking("Switch", "switch"),
            button("Hand in", "hand_in") if self.exchange else keeping,
        )
        form = box("drawer", *self._form(), role="group", aria_label="Learner") if self._question else None
        warning = box("problem", self.desk.warning) if self.desk.warning else None
        return join(line, box("anchor", form), warning)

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


def _key(learner: Learner) -> str:
    return learner.file.name if learner.file else learner.progress.id


def _saving(learner: Learner, exchange: Exchange | None) -> tuple[bool, str]:
    """Whether the work is being saved, and the words for that."""
    if learner.problem:
        return False, f"⚠ Not saved. {learner.problem} Each click tries again."
    if not learner.file or (exchange and not exchange.kept_in):
        return False, "Not being saved"
    place = exchange.kept_in if exchange else Path(learner.file.parent.name, learner.file.name)
    return True, f"✓ Saved in {place}"
