"""From what was handed in to players. Each file plays, belongs to a player, or is left out for a reason."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePath
from typing import NamedTuple

from venables.common.files.hand_ins import MAX_HAND_IN_BYTES, HandIn, sort_by_student
from venables.common.files.listing import ListedFile, as_child, children, is_python_file
from venables.common.words import listed
from venables.errors import VenablesError
from venables.tournament.belongings import belongings_of, imports_of
from venables.tournament.choosing import (
    NoPlayerError,
    UnclearError,
    defining_play,
    players_file,
    programs_of,
)
from venables.tournament.files import PlayerFile
from venables.tournament.records import Fault

TABLE, MARKS, REPORT, JOURNAL = OUTPUTS = "games.csv", "marks.csv", "index.html", "journal.jsonl"
NO_PLAYER, UNCLEAR = "no player", "unclear"
PLAYS, BELONGS, LEFT_OUT = "plays", "belongs", "left out"
# In bytes. Some systems allow more, but a mark must not depend on the lecturer's.
_LONGEST_NAME, _LONGEST_PATH = 255, 800
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".tgz", ".tar.gz")


class Fate(NamedTuple):
    """What has become of one file. `note` is the reason if it is left out, or else anything worth knowing."""

    file: str
    role: str
    note: str = ""

    @property
    def sentence(self) -> str:
        return f"{'Left out ' if self.role == LEFT_OUT else ''}{self.file}: {self.note}"


class Origin(NamedTuple):
    """The student's `id` on the platform, the `file` that plays or was handed in, and all files' fates."""

    id: str
    file: str
    fates: list[Fate]

    @property
    def remarks(self) -> list[str]:
        return [fate.sentence for fate in self.fates if fate.note]


@dataclass
class Intake:
    """Each hand-in has one of the `origins`, and is among the `files` or is `left_out`.

    `helpers` are the loose files and folders that are no hand-ins, each with the players that use it.
    `others` are the fates of their files, and of those that are nobody's work.
    """

    origins: dict[str, Origin] = field(default_factory=dict)
    files: dict[str, PlayerFile] = field(default_factory=dict)
    left_out: dict[str, Fault] = field(default_factory=dict)
    helpers: dict[str, list[str]] = field(default_factory=dict)
    others: list[Fate] = field(default_factory=list)


def take_in(entries: list[ListedFile], name_for: Callable[[str], str], pattern: str | None = None) -> Intake:
    """`name_for` makes a player's name of a student's."""
    entries, results = _apart_from_results(entries)
    (hand_ins, litter), intake = sort_by_student(entries, pattern), Intake()
    for hand_in in hand_ins:
        _refuse_unfit_names(hand_in)
    owned = _loose_belongings(hand_ins)
    users = defaultdict(list)
    for user, files in owned.items():
        for top in dict.fromkeys(file.parts[0] for file in files):
            users[top].append(user.name)
    helpers = [it for it in hand_ins if it.name in users and not defining_play(it)]
    hand_ins = [it for it in hand_ins if it.name not in users or defining_play(it)]
    intake.helpers = {it.name: users[it.name] for it in helpers}
    for it in helpers:
        used_by = f"It is used by {listed(users[it.name])}."
        intake.others += [Fate(file.name, BELONGS, used_by) for file in it.files.values()]
    unused = [*results, *litter, *(file for it in helpers for file in it.refused)]
    unused += [file for it in hand_ins for file in it.refused if file.is_litter]
    intake.others += [Fate(file.name, LEFT_OUT, file.problem) for file in unused]

    content_of = cache(lambda entry: entry.read(entry.size))  # many players may share a file
    for name, hand_in in zip(_names(hand_ins, name_for), hand_ins, strict=True):
        refused = [Fate(file.name, LEFT_OUT, file.problem) for file in hand_in.refused if not file.is_litter]
        try:
            chosen = players_file(hand_in)
            intake.files[name] = _player(name, hand_in, chosen, owned, content_of)
        except VenablesError as error:
            reason = UNCLEAR if isinstance(error, UnclearError) else NO_PLAYER
            intake.left_out[name] = Fault(reason, str(error), cause=getattr(error, "cause", "unreadable"))
            fates = [Fate(file.name, LEFT_OUT) for file in hand_in.files.values()]
            intake.origins[name] = Origin(hand_in.id, hand_in.name, fates + refused)
        else:
            fates = list(_fates(hand_in, chosen))
            intake.origins[name] = Origin(hand_in.id, hand_in.files[chosen].name, fates + refused)
    return intake


def _apart_from_results(entries: list[ListedFile]) -> tuple[list[ListedFile], list[ListedFile]]:
    """A tournament may have been written into the class's folder, or into one inside it."""
    folders = {it.place.parent for it in entries if it.place.name == JOURNAL and isinstance(it.place, Path)}
    work, results = [], []
    for entry in entries:
        if entry.place.parent in folders and entry.place.name in OUTPUTS:
            results.append(entry.refused("A tournament has written it."))
        elif entry.place not in folders:
            work.append(entry)
    return work, results


def _refuse_unfit_names(hand_in: HandIn) -> None:
    for name in list(hand_in.files):
        path = name.encode(errors="replace")
        if len(path) > _LONGEST_PATH or max(map(len, path.split(b"/"))) > _LONGEST_NAME:
            hand_in.refused.append(hand_in.files.pop(name).refused("Its name is too long for the disk."))


def _loose_belongings(hand_ins: list[HandIn]) -> dict[ListedFile, list[ListedFile]]:
    """For each loose program, the files beside it that its code names."""
    beside: dict[object, dict[str, list[ListedFile]]] = defaultdict(lambda: defaultdict(list))
    for hand_in in hand_ins:
        for entry in hand_in.files.values():
            beside[entry.download][entry.parts[0]].append(entry)
    names_in = cache(lambda folder: [path.name for path in children(folder)])

    def of(file: ListedFile) -> list[ListedFile]:
        if isinstance(folder := file.place.parent, Path):  # its neighbors need not have been listed
            found = belongings_of(file, names_in(folder), lambda name: as_child(folder / name))
            return [entry for entry in found if entry.name not in OUTPUTS or not (folder / JOURNAL).exists()]
        return belongings_of(file, beside[file.download], beside[file.download].__getitem__)

    return {file: of(file) for it in hand_ins if it.is_loose for file in programs_of(it).values()}


def _names(hand_ins: list[HandIn], name_for: Callable[[str], str]) -> list[str]:
    """Namesakes get their id or their file's name added. A lone loose player keeps the plain name."""
    plain = [name_for(_stem(it.student) if it.is_loose else it.student) for it in hand_ins]
    bearers, names = Counter(plain), list[str]()
    for name, it in zip(plain, hand_ins, strict=True):
        is_first_choice = bearers[name] == 1 or (it.is_loose and is_python_file(it.name))
        name = name if is_first_choice and name not in names else name_for(f"{name} ({it.id or it.name})")
        while name in names:
            name += "+"
        names.append(name)
    return names


def _stem(name: str) -> str:
    return PurePath(re.sub(r"(?i)(?<=\.py)\.\w+$", "", name)).stem


def _player(
    name: str,
    hand_in: HandIn,
    chosen: str,
    owned: dict[ListedFile, list[ListedFile]],
    content_of: Callable[[ListedFile], bytes],
) -> PlayerFile:
    file, path = hand_in.files[chosen], Path(chosen)
    others = {own: other for own, other in hand_in.files.items() if own != chosen}
    if hand_in.is_loose:
        others = {"/".join(other.parts): other for other in owned[file]}
        path = file.place if isinstance(file.place, Path) else path
    if file.size + sum(other.size for other in others.values()) > MAX_HAND_IN_BYTES:
        raise NoPlayerError(f"It holds more than the limit of {MAX_HAND_IN_BYTES // 2**20} MB.", "size")
    return PlayerFile(name, path, file.read(), tuple((own, content_of(it)) for own, it in others.items()))


def _fates(hand_in: HandIn, chosen: str) -> Iterator[Fate]:
    """Whatever else could have been meant as the player gets a note."""
    rivals = set(defining_play(hand_in)) - {chosen}
    imported = {module for file in programs_of(hand_in).values() if rivals for module in imports_of(file)}
    for name, file in sorted(hand_in.files.items(), key=lambda item: item[0] != chosen):
        note = hand_in.doubts.get(file.name, "")
        if name in rivals and PurePath(name).stem not in imported:
            note = f"It has a function play too, but {chosen} plays."
        elif name.lower().endswith(_OTHER_ARCHIVES):
            note = "Only a zip is opened, so no player in it was seen."
        yield Fate(file.name, PLAYS if name == chosen else BELONGS, note)


def intake_text(intake: Intake) -> str:
    """Who has handed in what, and what becomes of each file."""

    def lines(fates: list[Fate]) -> list[str]:
        return [f"  {fate.role:9} {fate.file}{': ' if fate.note else ''}{fate.note}" for fate in fates]

    text = []
    for name, origin in sorted(intake.origins.items(), key=lambda item: item[0].casefold()):
        heading = f"{name} (id {origin.id})" if origin.id and origin.id not in name else name
        if fault := intake.left_out.get(name):
            heading += f": {fault.reason}. {fault.message}"
        text += [heading, *lines(origin.fates)]
    if intake.others:
        text += ["Not hand-ins", *lines(intake.others)]
    return "\n".join(text)
