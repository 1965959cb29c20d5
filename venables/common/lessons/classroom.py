"""A class: its learners' files, read together and counted against each lesson's outline."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from venables.common import checks
from venables.common.files.formats import format_in
from venables.common.files.paths import PathLike, as_path, expanded, is_folder
from venables.common.files.reading import decoded, read_bytes
from venables.common.lessons.progress import LONG_AGO, Entry, Key, Outline, Progress, Step, name_key
from venables.common.lessons.progress_file import FORMAT, original_stem, parse_progress
from venables.errors import VenablesError


@dataclass
class Member:
    """A learner, with all their files merged. `label` is the name, and tells namesakes apart."""

    progress: Progress
    file: str
    label: str = ""

    @property
    def name(self) -> str:
        return self.progress.name or original_stem(self.file)


class Tally(NamedTuple):
    """One learner's count in one lesson. `at_par` and `with_help` are parts of `done`."""

    done: int
    at_par: int
    with_help: int


@dataclass(frozen=True)
class Classroom:
    """`problems` has a message for each file that could not be read.

    A lesson in `partial` has no stored outline, so its steps are those that someone reached.
    """

    members: list[Member]
    outlines: dict[str, Outline]
    partial: set[str]
    problems: list[str]

    def entries(self, member: Member, lesson: str) -> list[Entry]:
        """One for each of the lesson's steps; in an endless lesson, those that the learner tried."""
        if steps := self.outlines[lesson]:
            return [member.progress.at(lesson, step) for step in steps]
        return [entry for key, entry in member.progress.entries.items() if key.lesson == lesson]

    def tally(self, member: Member, lesson: str) -> Tally:
        done = [entry for entry in self.entries(member, lesson) if entry.done]
        at_par = [entry for entry in done if entry.at_par]
        with_help = [entry for entry in done if entry.hinted]
        return Tally(len(done), len(at_par), len(with_help))

    def items(self, member: Member) -> Iterator[tuple[Key, str, Entry]]:
        """Every step of every lesson with its topic, then whatever else the learner has tried."""
        topics = {
            Key(lesson, step.item, step.title): step.topic
            for lesson, steps in self.outlines.items()
            for step in steps
        }
        for key in topics | member.progress.entries:
            yield key, topics.get(key, ""), member.progress.get(key)


def read_class(
    files: Iterable[tuple[str, bytes | str]], built_in: Mapping[str, Outline], problems: Iterable[str] = ()
) -> Classroom:
    """The class in these pairs of a file's name and content. `built_in` serves files that hold no outline."""
    copies, problems = [], list(problems)
    for name, content in files:
        try:
            text = decoded(content.encode(errors="replace") if isinstance(content, str) else content, name)
            copies.append(Member(parse_progress(text, name), name))
        except VenablesError as error:
            problems.append(str(error))
    # The latest copy has the last word, and among equals the one with the plainest name.
    copies.sort(key=lambda copy: (copy.progress.active or LONG_AGO, -len(copy.file)))
    outlines, partial = _outlines([copy.progress for copy in copies], built_in)
    return Classroom(_labeled(_merged(copies)), outlines, partial, problems)


def is_handed_in(name: str, content: bytes) -> bool:
    """Whether a file of a class's folder is meant as progress, so that a damaged one must be reported."""
    if name.startswith(".") or name.endswith(".partial"):
        return False
    text = content.decode(json.detect_encoding(content), errors="replace")
    kind = format_in(text) if text.lstrip().startswith("{") else ""
    return kind == FORMAT.name or (name.lower().endswith(".json") and not kind.endswith(" game"))


def gather_class(paths: PathLike | Iterable[PathLike], built_in: Mapping[str, Outline]) -> Classroom:
    """The class in these folders and files. It is an error if there is nobody in it."""
    files, problems = [], []
    for given in paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]:
        if not is_folder(given):
            files.append((as_path(given).name, read_bytes(as_path(given))))
            continue
        for file in filter(Path.is_file, sorted(expanded(given).glob("[!.]*"))):
            try:
                if is_handed_in(file.name, content := read_bytes(file)):
                    files.append((file.name, content))
            except VenablesError as error:
                problems.append(str(error))
    classroom = read_class(files, built_in, problems)
    if not classroom.members:
        raise VenablesError(
            " ".join(classroom.problems) or f"There are no progress files in {checks.shown(paths)}."
        )
    return classroom


def _merged(copies: list[Member]) -> list[Member]:
    by_id: dict[str, list[Member]] = defaultdict(list)
    for copy in copies:
        known = by_id[copy.progress.id]
        if same := next((member for member in known if _is_same_learner(member, copy)), None):
            same.progress.take_in(copy.progress)
            same.file = copy.file
        else:
            known.append(copy)
    return [member for known in by_id.values() for member in known]


def _is_same_learner(one: Member, other: Member) -> bool:
    if one.progress.name or other.progress.name:
        return one.progress.is_same_learner(other.progress)
    return name_key(one.name) == name_key(other.name)


def _labeled(members: list[Member]) -> list[Member]:
    bearers = Counter(name_key(member.name) for member in members)
    for member in members:
        is_unique = bearers[name_key(member.name)] == 1
        member.label = member.name if is_unique else f"{member.name} ({member.file})"
    return sorted(members, key=lambda member: name_key(member.label))


def _outlines(copies: list[Progress], built_in: Mapping[str, Outline]) -> tuple[dict[str, Outline], set[str]]:
    """The lessons with an end come first."""
    outlines: dict[str, Outline] = {}
    for progress in copies:
        outlines |= progress.outlines
    reached: dict[str, dict[Step, None]] = defaultdict(dict)
    for progress in copies:
        for key, entry in progress.entries.items():
            if key.lesson in built_in:
                outlines.setdefault(key.lesson, built_in[key.lesson])
            elif key.lesson not in outlines:
                reached[key.lesson][Step(key.item, key.title, "", exercise=entry.par > 0)] = None
    for lesson, steps in reached.items():
        outlines[lesson] = tuple(sorted(steps, key=lambda step: (step.exercise, len(step.item), step.item)))
    in_order = sorted(outlines, key=lambda lesson: (not outlines[lesson], name_key(lesson)))
    return {lesson: outlines[lesson] for lesson in in_order}, set(reached)
