"""From what was handed in to players. Whatever cannot play gets its reason."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePath
from typing import NamedTuple

from venables.common.files.hand_ins import MAX_HAND_IN_BYTES, HandIn, hand_ins_of
from venables.common.files.listing import Entry, children, on_disk
from venables.common.words import listed
from venables.errors import VenablesError
from venables.tournament.belongings import belongings_of, imports_of
from venables.tournament.files import PlayerFile, is_python_file
from venables.tournament.records import Fault

TABLE, MARKS, REPORT, JOURNAL = OUTPUTS = "games.csv", "marks.csv", "index.html", "journal.jsonl"
NO_PLAYER = "no player"
_USUAL_NAME, _STARTER = "player.py", "starter_player.py"
_MOST_NAMED = 5
_DEFINES_PLAY = re.compile(rb"^\W*(?:def\s+play\s*\((?!\s*self\b)|play\s*[:=])", re.MULTILINE)
_IMPORTS_PLAY = re.compile(rb"^\W*from\s.*\simport\s.*\bplay\b", re.MULTILINE)


class Origin(NamedTuple):
    """The student's `id` on the platform, the `file` that plays or was handed in, and any unfit files."""

    id: str
    file: str
    problems: list[str]


@dataclass
class Intake:
    """Each hand-in has one of the `origins`, and is among the `files` or is `left_out`.

    `helpers` are the loose files and folders that are no hand-ins, each with the players that use it.
    """

    origins: dict[str, Origin] = field(default_factory=dict)
    files: dict[str, PlayerFile] = field(default_factory=dict)
    left_out: dict[str, Fault] = field(default_factory=dict)
    helpers: dict[str, list[str]] = field(default_factory=dict)


class _NoPlayerError(VenablesError):
    """`cause` chooses the cure."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message)
        self.cause = cause


def take_in(entries: list[Entry], name_for: Callable[[str], str]) -> Intake:
    """`name_for` makes a player's name of a student's."""
    entries = _without_earlier_results(entries)
    hand_ins, intake = hand_ins_of(entries), Intake()
    owned = _loose_belongings(hand_ins, entries)
    users = defaultdict(list)
    for user, files in owned.items():
        for top in dict.fromkeys(file.parts[0] for file in files):
            users[top].append(user)
    intake.helpers = {it.name: users[it.name] for it in hand_ins if it.name in users and not _has_play(it)}
    hand_ins = [it for it in hand_ins if it.name not in intake.helpers]
    spare = [it.files[it.name] for it in hand_ins if it.is_loose and not is_python_file(it.name)]
    content_of = cache(lambda entry: entry.read(entry.size))  # many players may share a file

    for name, hand_in in zip(_names(hand_ins, name_for), hand_ins, strict=True):
        intake.origins[name] = Origin(hand_in.id, hand_in.name, hand_in.problems)
        try:
            chosen = _players_file(hand_in)
            if hand_in.is_loose:
                intake.files[name] = _loose_player(
                    name, hand_in.files[chosen], owned[hand_in.name], spare, content_of
                )
            else:
                intake.files[name] = _player_with_folder(name, chosen, hand_in.files)
            intake.origins[name] = Origin(hand_in.id, hand_in.files[chosen].name, hand_in.problems)
        except VenablesError as error:
            intake.left_out[name] = Fault(NO_PLAYER, str(error), cause=getattr(error, "cause", "unreadable"))
    return intake


def _without_earlier_results(entries: list[Entry]) -> list[Entry]:
    """A tournament may have been written into the class's folder, or into one inside it."""
    folders = {entry.place.parent for entry in entries if entry.place.name == JOURNAL}
    return [
        entry
        for entry in entries
        if entry.place not in folders and not (entry.place.parent in folders and entry.place.name in OUTPUTS)
    ]


def _loose_belongings(hand_ins: list[HandIn], entries: list[Entry]) -> dict[str, list[Entry]]:
    by_top, names_in = defaultdict(list), cache(lambda folder: [path.name for path in children(folder)])
    for entry in entries:
        by_top[entry.parts[0]].append(entry)

    def of(file: Entry) -> list[Entry]:
        if isinstance(folder := file.place.parent, Path):  # its neighbors need not have been listed
            found = belongings_of(file, names_in(folder), lambda name: on_disk(folder / name))
            return [entry for entry in found if entry.name not in OUTPUTS or not (folder / JOURNAL).exists()]
        return belongings_of(file, by_top, by_top.__getitem__)

    return {it.name: of(it.files[it.name]) for it in hand_ins if it.is_loose and is_python_file(it.name)}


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


def _has_play(hand_in: HandIn) -> bool:
    return any(_mentions_play(file, _DEFINES_PLAY) for file in _programs(hand_in).values())


def _programs(hand_in: HandIn) -> dict[str, Entry]:
    return {name: file for name, file in hand_in.files.items() if is_python_file(name)}


def _mentions_play(file: Entry, pattern: re.Pattern[bytes]) -> bool:
    try:
        return pattern.search(file.read()) is not None
    except VenablesError:
        return False


def _players_file(hand_in: HandIn) -> str:
    programs = _programs(hand_in)
    if not programs:
        raise _why_no_program(hand_in)
    if len(programs) == 1:
        return next(iter(programs))
    defining = [name for name, file in programs.items() if _mentions_play(file, _DEFINES_PLAY)]
    importing = [name for name, file in programs.items() if _mentions_play(file, _IMPORTS_PLAY)]
    if not defining + importing:
        raise _NoPlayerError(f"None of {_some(programs)} has a function play(game, rng).", "no function")
    used = {module for name in defining for module in imports_of(programs[name])}

    def doubt(name: str) -> tuple[int, ...]:
        path = PurePath(name)
        is_side_piece = name not in defining or path.stem in used or path.name == _STARTER
        return path.name.lower() != _USUAL_NAME, is_side_piece, name not in defining, len(path.parts)

    least = min(map(doubt, defining + importing))
    likeliest = [name for name in dict.fromkeys(defining + importing) if doubt(name) == least]
    if len(likeliest) > 1:
        raise _NoPlayerError(f"It has several players: {_some(likeliest)}.", "several")
    return likeliest[0]


def _why_no_program(hand_in: HandIn) -> _NoPlayerError:
    for name in hand_in.files:
        if name.lower().endswith(".ipynb"):
            return _NoPlayerError(f"{name} is a notebook, and there is no .py file.", "notebook")
        if re.search(r"(?i)\.py\.\w+$", name):
            return _NoPlayerError(f"The name of {name} does not end in .py.", "ending")
    if hand_in.problems:
        return _NoPlayerError(" ".join(hand_in.problems[:_MOST_NAMED]), "unreadable")
    message = f"There is no .py file, only {_some(hand_in.files)}." if hand_in.files else "It is empty."
    return _NoPlayerError(message, "no function")


def _some(names: Collection[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*list(names)[:_MOST_NAMED], *([f"{more:,} more"] if more > 0 else [])])


def _player_with_folder(name: str, chosen: str, files: dict[str, Entry]) -> PlayerFile:
    if sum(file.size for file in files.values()) > MAX_HAND_IN_BYTES:
        raise _NoPlayerError(f"It holds more than the limit of {MAX_HAND_IN_BYTES // 2**20} MB.", "size")
    belongings = tuple((own, file.read(file.size)) for own, file in files.items() if own != chosen)
    return PlayerFile(name, Path(chosen), files[chosen].read(), belongings)


def _loose_player(
    name: str, file: Entry, named: list[Entry], spare: list[Entry], content_of: Callable[[Entry], bytes]
) -> PlayerFile:
    """One that reads data also gets the `spare` files, which no code names, since its data may name them."""
    source, room, belongings = file.read(), MAX_HAND_IN_BYTES, []
    reads_data = b"__file__" in source or not all(is_python_file(entry.name) for entry in named)
    for entry in [*named, *spare] if reads_data else named:
        if entry.size <= room:
            with suppress(VenablesError):
                belongings.append((entry.name, content_of(entry)))
                room -= entry.size
    path = file.place if isinstance(file.place, Path) else Path(file.name)
    return PlayerFile(name, path, source, tuple(belongings))
