"""The games in a class's files: who had each seat, and which records are copies of one game."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Generic, NamedTuple

from venables.common.files.formats import format_in
from venables.common.files.hand_ins import HandIn
from venables.common.files.listing import ListedFile
from venables.common.files.reading import decoded, located, parse_json
from venables.common.game_kind import GameKind, GameStep
from venables.common.lessons.classroom import Member, labeled, read_class
from venables.common.lessons.own_games import OwnGame
from venables.common.lessons.progress import Progress, name_key
from venables.common.lessons.progress_file import FORMAT, parse_progress
from venables.common.plain_data import JsonTable
from venables.common.seats import G, Seat, Seating, Stint, seating_of
from venables.common.stored_seats import SEATING_PARTS
from venables.common.words import listed
from venables.errors import VenablesError


class SavedGame(NamedTuple):
    """A saved game's `text`, and `where` it was found. `member` handed it in, if that is known.

    A game from their progress is their `own`. `folder` is the subfolder or zip that a saved file lay in.
    """

    text: str
    file: str
    where: str
    member: Member | None = None
    own: OwnGame | None = None
    folder: str = ""


@dataclass
class ClassGame(Generic[G]):
    """One game, from the `record` that stands. `people` has who is known to have had each side."""

    game: G
    seating: Seating
    steps: list[GameStep]
    record: SavedGame
    people: dict[str, Member]

    @property
    def standing(self) -> tuple[list[datetime], bool, int]:
        """The latest end in a learner's progress counts for most, then any end, then the longer game."""
        own = self.record.own
        return [own.finished] if own else [], bool(self.game.outcome), len(self.steps)

    def agrees_with(self, other: "ClassGame[G]") -> bool:
        return all(mine == theirs for mine, theirs in zip(self.steps, other.steps, strict=False))


def records_in(hand_ins: Sequence[HandIn], problems: list[str]) -> tuple[list[SavedGame], list[Member]]:
    """Every record, and everyone who has handed in a progress file or is named by a platform."""
    members, records = read_class(hand_ins, ()).members, list[SavedGame]()
    with_progress = {file for member in members for file in member.files}
    for hand_in in hand_ins:
        problems += hand_in.problems
        for file in hand_in.files.values():
            try:
                if file.name not in with_progress:
                    text, folder = _saved_game(file), "" if hand_in.is_loose else hand_in.name
                    records.append(
                        SavedGame(text, file.name, file.name, _student(hand_in, members), None, folder)
                    )
            except VenablesError as error:
                problems.append(str(error))
    members = labeled(members)
    in_progress = [record for member in members for record in _own_records(member, problems)]
    busy = {record.member for record in (*in_progress, *records)}
    idle = [member for member in members if member not in busy and (member.progress.name or member.student)]
    problems += [f"{member.label} has no finished game in {member.file}." for member in idle]
    return sorted(in_progress + records, key=lambda record: record.file), members


def _saved_game(file: ListedFile) -> str:
    content = file.read()
    if not (kind := format_in(content.decode(json.detect_encoding(content), errors="replace"))):
        raise VenablesError(f"{file.name} is neither a saved game nor a learner's progress.")
    text = decoded(content, file.name)
    if kind == FORMAT.name:  # or it would have been read with the class
        parse_progress(text, file.name)
    return text


def _student(hand_in: HandIn, members: list[Member]) -> Member | None:
    """A student without a progress file joins the members."""
    if not hand_in.is_from_platform:
        return None
    files = {file.name for file in hand_in.files.values()}
    for member in members:
        if (member.student, member.student_id) == (hand_in.student, hand_in.id) or member.files & files:
            return member
    members.append(Member(Progress(), next(iter(hand_in.files.values())).place, hand_in.student, hand_in.id))
    return members[-1]


def _own_records(member: Member, problems: list[str]) -> Iterator[SavedGame]:
    file = max(member.files, key=lambda name: name.endswith(member.file), default="")
    for number, own in enumerate(sorted(member.progress.games.values(), key=lambda it: it.finished), start=1):
        where = f"{file}: game {number}"
        try:
            with located(where):
                yield SavedGame(own.record(), file, where, member, own)
        except VenablesError as error:
            problems.append(str(error))


def different_games(
    kind: GameKind[G], records: list[SavedGame], members: list[Member], problems: list[str]
) -> list[ClassGame[G]]:
    by_id: dict[str, list[ClassGame[G]]] = defaultdict(list)
    by_opening: dict[str, list[ClassGame[G]]] = defaultdict(list)
    games: list[ClassGame[G]] = []
    for record in records:
        if format_in(record.text) != kind.record_format.name:
            continue
        try:
            with located(record.where):
                game = kind.game_from(parse_json(record.text))
        except VenablesError as error:
            problems.append(str(error))
            continue
        seating = seating_of(game) or Seating(tuple(map(Seat, kind.sides(game))))
        copy = ClassGame(game, seating, kind.steps(game), record, _people(record, seating, members, problems))
        alike = by_id[seating.game_id] if seating.game_id else []
        opening = by_opening[_opening_of(kind.content_of(game))]
        same = next((it for it in alike if _is_same_game(it, copy)), None)
        same = same or next((it for it in opening if _is_same_without_ids(it, copy)), None)
        if same:
            _merge(same, copy, problems)
        else:
            for found in (games, alike, opening):
                found.append(copy)
    return games


def _opening_of(content: JsonTable) -> str:
    return json.dumps({part: it for part, it in content.items() if part not in (*SEATING_PARTS, "turns")})


def _people(
    record: SavedGame, seating: Seating, members: list[Member], problems: list[str]
) -> dict[str, Member]:
    """A seat is that of the learner whom it names by id. Whoever hands a game in has one seat of it."""
    sitters = [who for who in seating.sitters if not who.player]
    people, giver = dict[str, Member](), record.member
    for who in sitters:
        bearers = [member for member in members if who.learner in member.ids]
        if giver and giver in bearers:
            people[who.side] = giver
        elif len(bearers) == 1:
            people[who.side] = bearers[0]
    if giver and record.own:
        people |= {record.own.side: giver} if record.own.side else {}
    elif giver and giver not in people.values():
        free = [who for who in sitters if who.side not in people]
        if side := _side_of(giver, free):
            people[side] = giver
        elif free:
            sides = listed(dict.fromkeys(who.side for who in free), "or")
            problems.append(
                f"The name {giver.label}, since {record.where} does not say if they were {sides}."
            )
    return people


def _side_of(giver: Member, sitters: list[Stint | Seat]) -> str | None:
    """The only person's, or else the only one that a learner took, or that bears a part of their name."""
    whole = re.sub(r"\W", "", name_key(giver.name))

    def is_called_so(who: Stint | Seat) -> bool:
        typed = re.sub(r"\W", "", name_key(who.name))
        is_part = bool(typed) and (whole.startswith(typed) or whole.endswith(typed))
        return is_part or giver.progress.has_been_called(who.name)

    for some in (sitters, [who for who in sitters if who.learner], list(filter(is_called_so, sitters))):
        if len(sides := {who.side for who in some}) == 1:
            return sides.pop()
    return None


def _have_rival_claims(one: ClassGame[G], other: ClassGame[G]) -> bool:
    return any(other.people.get(side, member) is not member for side, member in one.people.items())


def _is_same_game(one: ClassGame[G], other: ClassGame[G]) -> bool:
    """Of two with one id. A class that was handed a saved game has played it on, each in their own way."""
    if _have_rival_claims(one, other):
        return False
    is_one_persons = bool(one.people.keys() & other.people.keys()) or one.record.folder == other.record.folder
    return is_one_persons or one.agrees_with(other)


def _is_same_without_ids(one: ClassGame[G], other: ClassGame[G]) -> bool:
    """Of two with one opening, if either is older than ids. They need the same players and moves."""

    def names(played: ClassGame[G]) -> dict[str, list[tuple[str | None, str]]]:
        seating = played.seating
        return {
            it.side: [(bot, name_key(name)) for bot, name in seating.occupants(it.side)]
            for it in seating.seats
        }

    if (one.seating.game_id and other.seating.game_id) or _have_rival_claims(one, other):
        return False
    return names(one) == names(other) and one.agrees_with(other)


def _merge(kept: ClassGame[G], copy: ClassGame[G], problems: list[str]) -> None:
    earlier, later = sorted((copy, kept), key=lambda played: played.standing)
    if earlier.game.outcome and not earlier.agrees_with(later):
        problems.append(f"{earlier.record.where} is the game of {later.record.where}, with another end.")
    undo = _either(kept.seating.used_undo, copy.seating.used_undo)
    aid = _either(kept.seating.used_aid, copy.seating.used_aid)
    kept.people |= copy.people
    kept.game, kept.steps, kept.record = later.game, later.steps, later.record
    kept.seating = replace(later.seating, used_undo=undo, used_aid=aid)


def _either(one: bool | None, other: bool | None) -> bool | None:
    """What two copies of a game know between them."""
    return other if one is None else one or bool(other)
