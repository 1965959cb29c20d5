"""What the home page keeps beside the learners' progress: the place, each learner's boards, and lessons."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from venables.common.files.formats import Format
from venables.common.files.reading import parse_json, parse_toml, read_text
from venables.common.files.saving import write_bytes, write_errors
from venables.common.lessons.matching import likeness
from venables.common.plain_data import Json
from venables.common.words import digest
from venables.errors import VenablesError
from venables.site.games import outline_of

_FORMAT = Format("venables page", 2, ("state",))
_REPLACED = "replaced"


class LessonText(NamedTuple):
    """`file` is None for a lesson that came with the page, which cannot be removed.

    `file_name` is that of the teacher's file, if it is known.
    """

    title: str
    text: str
    file: Path | None = None
    file_name: str = ""


class SiteStorage:
    """It lies hidden in the progress folder, so that `venables progress` passes over it."""

    def __init__(self, progress_folder: Path, given_lessons: Sequence[tuple[str, str]]) -> None:
        self._folder = progress_folder / ".pages"
        self.lessons: dict[str, LessonText] = {}
        for file_name, text in given_lessons:
            # Its address has two parts, so that it is still found when the teacher corrects one of them.
            table = parse_toml(text)
            title, key = str(table["title"]), _digest(str(table.get("id") or file_name))
            name = f"lesson-{_digest(title)}"
            while any(other.startswith(name) for other in self.lessons):
                name = f"lesson-{_digest(name)}"
            name += f"-{key}"
            self.lessons[name] = LessonText(title, text, file_name=file_name)
        for file in sorted(self._folder.glob("lesson-*.toml")):
            with suppress(VenablesError, KeyError):
                text = read_text(file)
                self.lessons[file.stem] = LessonText(str(parse_toml(text)["title"]), text, file)

    def lesson_at(self, address: str) -> str:
        """The name of the page for an address that one of the site's lessons has had. Any other is left."""
        if address in self.lessons or not address.startswith("lesson-"):
            return address
        given = [name.split("-") for name, lesson in self.lessons.items() if not lesson.file]
        for part, wanted in reversed(list(enumerate(address.split("-")[:3]))[1:]):
            if len(found := [name for name in given if name[part] == wanted]) == 1:
                return "-".join(found[0])
        return address

    def follow_lesson(self, owner: str, page: str) -> None:
        """What was kept under a lesson's earlier address moves to its present one."""
        for earlier in self.pages_of(owner, "lesson-") if page in self.lessons else ():
            if earlier != page and self.lesson_at(earlier) == page:
                self._file(owner, earlier).replace(self._file(owner, page))

    def edition_of(self, text: str) -> str | None:
        """The page of the lesson that this is an edition of, if it is here. It raises for an unsound one."""
        if same := next((name for name, lesson in self.lessons.items() if lesson.text == text), None):
            return same
        outline, scores = outline_of(text), {}
        for name, lesson in self.lessons.items():
            with suppress(VenablesError):
                scores[name] = likeness(outline_of(lesson.text), outline)
        return max(scores, key=scores.__getitem__) if any(scores.values()) else None

    def has_given_way(self, text: str) -> bool:
        """Whether this edition of a lesson was here, and another has taken its place."""
        return bool(self.stored(text, _REPLACED))

    def add_lesson(self, text: str, page: str | None) -> str:
        """Keep a lesson, and return the name of its page. It replaces an added one on that `page`."""
        if page and self.lessons[page].text == text:
            return page
        if page and self.lessons[page].file:
            self.store(self.lessons[page].text, _REPLACED, text_of(page))
        else:
            page = f"lesson-{_digest(text)}"
        self._write(file := self._folder / f"{page}.toml", text)
        self.lessons[page] = LessonText(outline_of(text).title, text, file)
        return page

    def remove_lesson(self, name: str) -> None:
        if name in self.lessons and (file := self.lessons[name].file):
            file.unlink(missing_ok=True)
            del self.lessons[name]

    def _file(self, owner: str, page: str) -> Path:
        return self._folder / f"{page}-{_digest(owner)}.json"

    def stored(self, owner: str, page: str) -> str:
        """The text that is kept for someone's page, or nothing."""
        file = self._file(owner, page)
        return file.read_text("utf-8", errors="replace") if file.exists() else ""

    def pages_of(self, owner: str, beginning: str) -> list[str]:
        """The names that begin so, of the pages for which something is kept."""
        ending = self._file(owner, "").name
        return [file.name.removesuffix(ending) for file in self._folder.glob(f"{beginning}*{ending}")]

    def store(self, owner: str, page: str, text: str) -> None:
        self._write(self._file(owner, page), text)

    def forget(self, owner: str, page: str) -> None:
        self._file(owner, page).unlink(missing_ok=True)

    def set_aside(self, owner: str, page: str) -> None:
        """What cannot be read is not written over."""
        file = self._file(owner, page)
        file.replace(file.with_suffix(".unread"))

    def _write(self, file: Path, text: str) -> None:
        with write_errors(file):
            self._folder.mkdir(parents=True, exist_ok=True)
        write_bytes(file, text.encode())


def text_of(state: Json) -> str:
    return json.dumps(_FORMAT.content(state=state), ensure_ascii=False)


def state_from(text: str) -> Json:
    return _FORMAT.checked(parse_json(text))["state"]


def _digest(text: str) -> str:
    return digest(text.encode(errors="replace"), digits=10)
