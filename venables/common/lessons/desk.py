"""Who is working at a widget, and how one learner hands it over to the next."""

import os
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from venables.common.files.paths import PathLike, as_path, expanded, is_folder
from venables.common.lessons import folder as folders
from venables.common.lessons.learner import Learner
from venables.common.lessons.progress import Progress, same_name
from venables.common.lessons.progress_file import load_progress
from venables.common.seats import checked_name
from venables.errors import VenablesError

_TOKEN_BYTES = 4


class Desk:
    """One widget's learner.

    In a `shared` folder, the next widget to open goes on with whoever worked last. A `station`, such as one
    browser of a server's many, has a last learner of its own, and begins with a new one.
    """

    def __init__(self, path: PathLike | None = None, *, station: str = "") -> None:
        self._station = station
        self.learner = Learner()
        self.shared: Path | None = None
        self.sitting = secrets.token_hex(_TOKEN_BYTES)
        self.warning = ""  # about a file that should have opened, and did not
        self._handover = ""
        self._unsaved: list[Learner] = []  # who have left with work that no file holds
        if path is None:
            return
        if _names_a_folder(path):
            self._open_folder(expanded(path).absolute())
        elif (file := as_path(path)).exists():
            self.learner = Learner(load_progress(file), file.absolute())
        else:
            self.save_in(file)

    @property
    def progress(self) -> Progress:
        return self.learner.progress

    def changing(self) -> AbstractContextManager[Progress]:
        """The progress, with other widgets' work in it. Any change to it is saved."""
        file = self.learner.file
        return self.learner.changing(makes_folder=file is not None and file.parent == self.shared)

    def refresh(self) -> None:
        """Take in what other widgets have saved."""
        with self.changing():
            pass

    def note_click(self, keep_place: Callable[[Progress], None] = lambda _: None) -> None:
        """`keep_place` sets the bookmarks."""
        with self.changing() as progress:
            keep_place(progress)
            if not progress.active and not progress.name:
                progress.renew_id()
            # To the minute, so that most clicks need no write.
            progress.active = datetime.now(UTC).replace(second=0, microsecond=0)
            self._note_as_last(handed_over=False)

    def others(self) -> list[Learner]:
        """Everyone else who has a file beside this one's, or has worked at this widget."""
        file = self.learner.file
        stored = folders.learners_in(file.parent) if file else {}
        found = [self.learner]
        for other in (*self._unsaved, *(Learner(progress, path) for path, progress in stored.items())):
            if not any(other.progress.is_same_learner(known.progress) for known in found):
                found.append(other)
        return found[1:]

    def newcomer(self) -> Learner | None:
        """The learner to whom another widget has been handed since this one last made sure, if any."""
        last = folders.last_learner(self.shared, self._station) if self.shared else None
        if not last or last.handover == self._handover:
            return None
        self.refresh()  # this learner may have been named there too
        newcomer = next((other for other in self.others() if other.progress.id == last.id), None)
        if not newcomer:
            self._handover = last.handover
        return newcomer

    def stay(self) -> None:
        """The same learner goes on here, whoever works at other widgets."""
        if self.shared:
            self._handover = folders.last_learner(self.shared, self._station).handover

    def switch_to(self, learner: Learner) -> None:
        self._seat(learner)
        with self.changing():
            self._note_as_last(handed_over=True)

    def add_learner(self, typed: str) -> None:
        name = self._free_name(typed, "Switch to them, or add an initial.")
        self.refresh()
        is_blank = not (self.learner.name or self.progress.active or self.progress.has_work)
        if is_blank:  # left behind, it would be one learner too many in the class
            self.rename(name)
            return
        progress, file = Progress(names=(name,)), self.learner.file
        self.switch_to(Learner(progress, file and file.with_name(folders.file_name_for(progress))))

    def rename(self, typed: str) -> None:
        name = self._free_name(typed, "If that is you, switch instead. If not, add an initial.")
        with self.changing() as progress:
            if not progress.name:
                progress.renew_id()
                self._note_as_last(handed_over=False)
            if name != progress.name:
                progress.names += (name,)

    def save_in(self, path: PathLike) -> None:
        """Keep this learner's progress in a file or folder from now on. Another's file is refused."""
        shared = expanded(path).absolute() if _names_a_folder(path) else None
        file = self._file_in(shared) if shared else as_path(path).absolute()
        progress = Progress(self.progress.ids)
        progress.take_in(self.progress)
        if file.exists():
            stored = load_progress(file)
            if not progress.is_same_learner(stored) and not (
                progress.name and same_name(progress.name, stored.name)
            ):
                raise VenablesError(
                    f"{path} holds the progress of {stored.name or 'an unnamed learner'}. "
                    "If that is you, press Resume. If not, choose another file."
                )
            if not progress.is_same_learner(stored):
                progress.ids, progress.names = stored.ids, stored.names
        before = self.learner, self.shared
        self.learner, self.shared = Learner(progress, file), shared
        with self.changing():
            self._note_as_last(handed_over=True)
        if problem := self.learner.problem:
            self.learner, self.shared = before
            raise VenablesError(problem)

    def resume_from(self, path: PathLike) -> None:
        """Take up a file or folder. What was done here before is not mixed in."""
        if not _names_a_folder(path):
            file = as_path(path)
            self._seat(Learner(load_progress(file), file.absolute()))
            if self.shared != file.absolute().parent:
                self.shared = None
        elif folders.learners_in(expanded(path)):
            self._open_folder(expanded(path).absolute())
        else:
            raise VenablesError(f"There are no progress files in {path}.")

    def bring_in(self, progress: Progress) -> None:
        """Go on with progress from another computer, added to whatever that learner has done here."""
        assert self.shared
        here = [self.learner, *self.others()]
        # A classmate may have begun from the same file, and so have one of the same ids.
        learner = next((other for other in here if other.progress.is_same_learner(progress)), None)
        if learner:
            learner.progress.take_in(replace(progress, ids=learner.progress.ids))
        else:
            is_taken = any(progress.id in other.progress.ids for other in here)
            progress.ids = Progress().ids if is_taken else (progress.id,)
            learner = Learner(progress, self.shared / folders.file_name_for(progress))
        self.switch_to(learner)

    def _open_folder(self, folder: Path) -> None:
        last, stored = folders.last_learner(folder, self._station), folders.learners_in(folder)
        self.shared, self._handover = folder, last.handover
        # If the last learner's file is gone, nobody else's is opened in its place.
        anyone_will_do = not last.id and not self._station
        fitting = [file for file in stored if anyone_will_do or last.id in stored[file].ids]
        if fitting:
            file = next((file for file in fitting if stored[file].id == last.id), fitting[0])
            self._seat(Learner(stored[file], file))
            return
        progress = Progress()
        self._seat(Learner(progress, folder / folders.file_name_for(progress)))
        if last.id and (damaged := folders.file_by_id(folder, last.id)):
            self.warning = f"The last learner's file, {damaged.name}, cannot be read. It is left as it is."
        with self.changing():
            self._note_as_last(handed_over=False)

    def _seat(self, learner: Learner) -> None:
        if not self.learner.is_saved and (self.progress.active or self.progress.name):
            self._unsaved.append(self.learner)
        if learner in self._unsaved:
            self._unsaved.remove(learner)
        self.learner, self.warning = learner, ""

    def _free_name(self, typed: str, advice: str) -> str:
        if not (name := checked_name(typed)):
            raise VenablesError("Type a name first.")
        if any(same_name(name, other.progress.name) for other in self.others()):
            raise VenablesError(f"There is already a learner named {name}. {advice}")
        return name

    def _file_in(self, folder: Path) -> Path:
        for file, stored in folders.learners_in(folder).items():
            if stored.is_same_learner(self.progress):
                return file
            if stored.name and same_name(stored.name, self.progress.name):
                raise VenablesError(
                    f"{folder.name} already has a learner named {stored.name}. "
                    "If that is you, press Resume. If not, add an initial to your name."
                )
        return folder / folders.file_name_for(self.progress)

    def _note_as_last(self, *, handed_over: bool) -> None:
        if not self.shared or not self.learner.is_saved:
            return
        last = folders.last_learner(self.shared, self._station)
        if handed_over:
            self._handover = secrets.token_hex(_TOKEN_BYTES)
        now = folders.LastLearner(self.progress.id, self._handover if handed_over else last.handover)
        if now != last:
            with self.learner.noting_problem():
                folders.note_last_learner(self.shared, now, self._station)


def _names_a_folder(path: PathLike) -> bool:
    return is_folder(path) or (isinstance(path, str) and path.endswith(("/", os.sep)) and "\0" not in path)
