"""One learner's progress, and the file that keeps it while other widgets and programs write there too."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from venables.common.files.reading import decoded, read_bytes
from venables.common.files.saving import locked
from venables.common.lessons import folder as folders
from venables.common.lessons.progress import Progress
from venables.common.lessons.progress_file import parse_progress, save_progress
from venables.errors import VenablesError

_LOCK, _LOCK_SECONDS = ".progress.lock", 3


@dataclass(eq=False)
class Learner:
    """`problem` says why the progress is not all in `file`, if that is so."""

    progress: Progress = field(default_factory=Progress)
    file: Path | None = None
    problem: str = ""
    # What the file held when it was last read or written, so that most clicks need not parse it.
    _content: bytes = field(default=b"", init=False)
    _stored: Progress | None = field(default=None, init=False)

    @property
    def is_saved(self) -> bool:
        return self.file is not None and not self.problem

    @property
    def name(self) -> str:
        """The name given, or else one that was chosen for the file."""
        if self.progress.name or not self.file or self.file.name == folders.file_name_for(self.progress):
            return self.progress.name
        return self.file.stem

    @contextmanager
    def changing(self, *, makes_folder: bool) -> Iterator[Progress]:
        """The progress, with all that the file holds. It is written back, under one lock, if it has changed.

        After a failed save, the next change tries again.
        """
        self.problem = ""
        with ExitStack() as held:
            if self.file:
                with self.noting_problem():
                    held.enter_context(_locked(self.file.parent, makes_folder))
                    self._catch_up(self.file)
            yield self.progress
            if self.file and not self.problem and self.progress != self._stored:
                with self.noting_problem():
                    self._write(self.file)

    @contextmanager
    def noting_problem(self) -> Iterator[None]:
        try:
            yield
        except VenablesError as error:
            self.problem = str(error)
        except OSError as error:
            self.problem = f"Cannot use {error.filename}: {error.strerror}."

    def _catch_up(self, file: Path) -> None:
        if not file.exists():
            if not (renamed := folders.renamed(file, self.progress)):
                self._stored = None
                return
            file = self.file = renamed
        content = read_bytes(file)
        if self._stored and content == self._content:
            return
        stored = parse_progress(decoded(content, file), str(file))
        if not (stored.continues(self.progress) or self.progress.continues(stored)):
            raise VenablesError(f"{file.name} now holds the progress of {stored.name or 'someone else'}.")
        self.progress.take_in(stored)
        self._content, self._stored = content, stored

    def _write(self, file: Path) -> None:
        save_progress(self.progress, file)
        before, self._content, self._stored = self._stored, read_bytes(file), self.progress.copy()
        # A file that was named after its learner follows a new name or id.
        fitting = file.with_name(folders.file_name_for(self.progress))
        if before and file.name == folders.file_name_for(before) and not fitting.exists():
            with suppress(OSError):  # the old name serves as well
                self.file = file.rename(fitting)


def _locked(folder: Path, makes_folder: bool) -> AbstractContextManager[object]:
    if makes_folder:
        folder.mkdir(parents=True, exist_ok=True)
    elif not folder.is_dir():
        raise VenablesError(f"Cannot write in {folder}: there is no such folder.")
    return locked(folder / _LOCK, _LOCK_SECONDS, f"Another program is still writing in {folder}.")
