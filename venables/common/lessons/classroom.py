"""A class: its learners' files, read together and counted against the newest edition of each lesson."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import PurePath
from typing import NamedTuple

from venables.common.files.formats import format_in
from venables.common.files.hand_ins import HandIn
from venables.common.files.reading import decoded
from venables.common.lessons.marks import Marks
from venables.common.lessons.matching import likeness
from venables.common.lessons.outline import LONG_AGO, Outline, newest
from venables.common.lessons.progress import Progress, name_key
from venables.common.lessons.progress_file import FORMAT, original_stem, parse_progress
from venables.common.words import counted, listed
from venables.errors import VenablesError

_MOST_NAMED = 5


@dataclass(eq=False)
class Member:
    """A learner, with all their files merged. `label` is the name, and tells namesakes apart.

    `student` is who handed the files in, if a course platform says so, and `student_id` is their id there.
    `ids` has every id that those files have had, and `files` says where each was found.
    """

    progress: Progress
    path: PurePath
    student: str = ""
    student_id: str = ""
    label: str = ""
    ids: set[str] = field(default_factory=set)
    files: set[str] = field(default_factory=set)

    @property
    def file(self) -> str:
        return self.path.name

    @property
    def name(self) -> str:
        return self.student or self.progress.name or original_stem(self.file)


class Tally(NamedTuple):
    """One learner's count in one lesson. `at_par` and `with_help` are parts of `done`."""

    done: int
    at_par: int
    with_help: int


@dataclass
class ClassLesson:
    """Everyone's marks in one lesson. `label` is its title, and tells it from others of that title."""

    outline: Outline
    marks: dict[Member, Marks] = field(default_factory=dict)
    label: str = ""

    def tally(self, member: Member) -> Tally:
        done = [entry for entry in self.marks[member].counted if entry.done]
        at_par = [entry for entry in done if entry.at_par]
        with_help = [entry for entry in done if entry.hinted]
        return Tally(len(done), len(at_par), len(with_help))


@dataclass(frozen=True)
class Classroom:
    """`problems` has a message for each file that could not be read, and each hand-in without progress."""

    members: list[Member]
    lessons: list[ClassLesson]
    problems: list[str]


def read_class(hand_ins: Sequence[HandIn], built_in: Sequence[Outline]) -> Classroom:
    """The class that handed these in. `built_in` serves files of older versions."""
    copies, problems, strays = [], [], []
    for hand_in in hand_ins:
        found, faults = _progress_in(hand_in, is_meant=len(hand_ins) == 1 and hand_in.is_loose)
        copies += found
        problems += faults
        if found or faults:
            continue
        if hand_in.is_loose:
            strays.append(hand_in.name)
        else:
            others = f", only {listed(hand_in.files)}" if 0 < len(hand_in.files) <= _MOST_NAMED else ""
            problems.append(f"{hand_in.student}: There is no progress file{others}.")
    if strays := [name for name in strays if not name.endswith(".partial")]:
        problems.append(f"{counted(len(strays), 'file')} with no progress: {', '.join(strays)}")
    # The latest copy has the last word, and among equals the one with the plainest name.
    copies.sort(key=lambda copy: (copy.progress.last_active or LONG_AGO, -len(copy.file)))
    members = labeled(_merged(copies))
    return Classroom(members, _lessons(members, built_in), list(dict.fromkeys(problems)))


def _progress_in(hand_in: HandIn, *, is_meant: bool) -> tuple[list[Member], list[str]]:
    """The learner of each of its progress files, and what is wrong with the others."""
    found, problems = [], list(hand_in.problems)
    for file in hand_in.files.values():
        try:
            content = file.read()
            if _is_progress(file.name, content) or is_meant:
                progress = parse_progress(decoded(content, file.name), file.name)
                student = (hand_in.student, hand_in.id) if hand_in.is_from_platform else ("", "")
                found.append(Member(progress, file.place, *student, ids={*progress.ids}, files={file.name}))
        except VenablesError as error:
            problems.append(str(error))
    return found, problems


def _is_progress(name: str, content: bytes) -> bool:
    """Whether a file is meant as progress, so that a damaged one must be reported as such."""
    if name.endswith(".partial"):
        return False
    text = content.decode(json.detect_encoding(content), errors="replace")
    kind = format_in(text) if text.lstrip().startswith("{") else ""
    return kind == FORMAT.name or (name.lower().endswith(".json") and not kind.endswith(" game"))


def _merged(copies: list[Member]) -> list[Member]:
    members: list[Member] = []
    for copy in copies:
        # A copy may show that two who seemed different are one, as a student with two devices is.
        for same in [member for member in members if _is_one_person(member, copy)]:
            if _is_one_person(same, copy):
                members.remove(same)
                same.progress.take_in(copy.progress)
                student = copy if copy.student else same
                ids, files = same.ids | copy.ids, same.files | copy.files
                copy = Member(same.progress, copy.path, student.student, student.student_id, "", ids, files)
        members.append(copy)
    return members


def _is_one_person(one: Member, other: Member) -> bool:
    """A platform's word counts for more than the files'. Moodle's ids differ between assignments."""
    if one.student and other.student:
        is_same = one.student_id == other.student_id or _is_same_learner(one, other)
        return one.student == other.student and is_same
    return _is_same_learner(one, other)


def _is_same_learner(one: Member, other: Member) -> bool:
    """Without a name, two files are one learner's only if one is plainly an earlier download of the other."""
    if not one.progress.is_same_learner(other.progress):
        return False
    if one.progress.name:
        return True
    ours, theirs = _sittings(one.progress), _sittings(other.progress)
    is_one_file = one.path.parent == other.path.parent and name_key(one.name) == name_key(other.name)
    return is_one_file and (ours <= theirs or theirs <= ours)


def _sittings(progress: Progress) -> set[str]:
    entries = [entry for marks in progress.lessons for entry in marks.entries.values()]
    in_lessons = {sitting for entry in entries for sitting in entry.sittings}
    return in_lessons.union(*(slip.sittings for slip in progress.slips.values()))


def labeled(members: list[Member]) -> list[Member]:
    members = sorted(members, key=lambda member: (member.path, member.progress.id))
    choices = []
    for member in members:
        endings = (PurePath(*member.path.parts[-depth:]).as_posix() for depth in range(1, 5))
        marks = filter(None, (member.student_id, *endings))
        choices.append([member.name, *(f"{member.name} ({mark})" for mark in marks)])
    for member, label in zip(members, _told_apart(choices), strict=True):
        member.label = label
    return sorted(members, key=lambda member: name_key(member.label))


def _told_apart(choices: list[list[str]]) -> list[str]:
    """From each list, the first label that no other list has. Where there is none, the first is numbered."""
    bearers = Counter(key for labels in choices for key in set(map(name_key, labels)))
    numbers: Counter[str] = Counter()
    chosen = []
    for labels in choices:
        numbers[name_key(labels[0])] += 1
        numbered = f"{labels[0]} ({numbers[name_key(labels[0])]})"
        chosen.append(next((label for label in labels if bearers[name_key(label)] == 1), numbered))
    return chosen


def _lessons(members: list[Member], built_in: Sequence[Outline]) -> list[ClassLesson]:
    """The lessons with an end come first."""
    stored = [marks.outline for member in members for marks in member.progress.lessons]
    lessons = []
    for editions in _by_lesson(stored, built_in):
        lesson, names = ClassLesson(newest(editions)), {outline.edition for outline in editions}
        for member in members:
            own = [marks for marks in member.progress.lessons if marks.outline.edition in names]
            lesson.marks[member] = reduce(Marks.including, own, Marks(lesson.outline))
        lessons.append(lesson)
    lessons.sort(key=lambda lesson: (lesson.outline.is_endless, name_key(lesson.outline.title)))
    outlines = [lesson.outline for lesson in lessons]
    choices = [[it.title, f"{it.title} ({it.file})"] if it.file else [it.title] for it in outlines]
    for lesson, label in zip(lessons, _told_apart(choices), strict=True):
        lesson.label = label
    return lessons


def _by_lesson(stored: list[Outline], built_in: Sequence[Outline]) -> list[list[Outline]]:
    """The outlines, in a list for each lesson. Each list begins with one that tells the most."""
    by_edition: dict[str, list[Outline]] = defaultdict(list)
    for outline in stored:
        by_edition[outline.edition].append(outline)
    editions = [newest(copies) for copies in by_edition.values()]
    editions.sort(
        key=lambda outline: (not outline.knows_tasks, outline.partial, outline.date, outline.edition)
    )
    lessons: list[list[Outline]] = []
    for outline in editions:
        scores = [max(likeness(outline, other) for other in lesson) for lesson in lessons]
        if any(scores):
            lessons[scores.index(max(scores))].append(outline)
        else:
            lessons.append([outline])
    for lesson in lessons:
        if not lesson[0].knows_tasks:
            lesson += [outline for outline in built_in if outline.title == lesson[0].title]
    return lessons
