"""Games that people played, from saved games and hand-ins, as a table of results."""

import json
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import pandas as pd

from venables.analysis.games import GAMES
from venables.common import checks
from venables.common.description import Description
from venables.common.files.formats import format_in
from venables.common.files.hand_ins import HandIn, gather
from venables.common.files.listing import Entry
from venables.common.files.paths import PathLike
from venables.common.files.reading import decoded, located, parse_json
from venables.common.lessons.classroom import Member, read_class
from venables.common.lessons.progress import name_key
from venables.common.lessons.progress_file import FORMAT, parse_progress
from venables.common.seats import Seat, Seating, seating_of
from venables.common.stored_seats import SEATING_PARTS
from venables.common.tables.columns import PLAYER_COLUMNS, SEATS
from venables.common.tables.reading import with_categories
from venables.common.tables.schema import possible_results
from venables.common.words import counted, never_a_formula
from venables.errors import VenablesError

_UNNAMED = "unnamed"


class _Record(NamedTuple):
    """A saved game's `text`, `where` it was found, and the `learner` in whose progress, if any."""

    text: str
    file: str
    where: str
    learner: Member | None = None


@dataclass
class _Played:
    """One game, with the `learners` who have handed it in."""

    game: Any
    seating: Seating
    file: str
    learners: list[Member] = field(default_factory=list)


def read_games(paths: PathLike | Iterable[PathLike], *, game: str | None = None) -> pd.DataFrame:
    """Saved games and the games in hand-ins, as a table like that of `simulate`, with the people's names.

    A game with the same start, moves and names counts once. `used_undo` and `used_aid` say whether a move was
    taken back and whether an aid was on, and are missing if the record does not know. `file` is where the
    game was first found. Whatever cannot be read is named in a warning.

    Args:
        paths: A saved game, a progress file, a folder or a zip of those, or a list of any of these.
        game: "venables" or "tirnoval". By default it is Venables, unless only Tirnoval was played.

    Example:
        >>> vn.scenario("win").game().save("game.json")
        >>> vn.read_games("game.json")[["first_player", "result", "points"]]
          first_player result  points
        0      unnamed  first       3
    """
    wanted = None if game is None else checks.choice("game", game, GAMES)
    several = paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    problems: list[str] = []
    records = _records_in([hand_in for path in several for hand_in in gather(path)], problems)
    found = {
        name: _different_games(description, records, problems)
        for name, description in GAMES.items()
        if wanted in (None, name)
    }
    if not any(found.values()):
        of_which = f" of {GAMES[wanted].series.schema.name}" if wanted else ""
        raise VenablesError(" ".join([f"There are no games{of_which} in {checks.shown(paths)}.", *problems]))
    chosen, *others = (name for name in found if found[name])
    for name in others:
        games = f"{counted(len(found[name]), 'game')} of {GAMES[name].series.schema.name}"
        problems.append(f'{games}. Read that game with game="{name}".')
    for problem in problems:
        warnings.warn(f"Left out: {problem}", stacklevel=2)
    return _table(GAMES[chosen], found[chosen])


def _records_in(hand_ins: list[HandIn], problems: list[str]) -> list[_Record]:
    members, records = read_class(hand_ins, ()).members, []
    for hand_in in hand_ins:
        problems += hand_in.problems
        for file in hand_in.files.values():
            try:
                records += _records_of(file, members)
            except VenablesError as error:
                problems.append(str(error))
    known = {description.commands.record_format for description in GAMES.values()}
    problems += [f"{it.where} is not a saved game." for it in records if format_in(it.text) not in known]
    idle = [member for member in members if member.progress.name and not member.progress.games]
    problems += [f"{member.label} has no finished game in {member.file}." for member in idle]
    return records


def _records_of(file: Entry, members: list[Member]) -> list[_Record]:
    """Each copy of a learner's progress is read by itself, since an older one may hold older games."""
    content = file.read()
    if not (kind := format_in(content.decode(json.detect_encoding(content), errors="replace"))):
        raise VenablesError(f"{file.name} is neither a saved game nor a learner's progress.")
    text = decoded(content, file.name)
    if kind != FORMAT.name:
        return [_Record(text, file.name, file.name)]
    progress = parse_progress(text, file.name)
    learner = next((member for member in members if member.progress.is_same_learner(progress)), None)
    numbered = enumerate(progress.games, start=1)
    return [
        _Record(own.record, file.name, f"{file.name}: game {number}", learner) for number, own in numbered
    ]


def _different_games(description: Description, records: list[_Record], problems: list[str]) -> list[_Played]:
    kind, found = description.records, dict[object, _Played]()
    for record in records:
        if format_in(record.text) != description.commands.record_format:
            continue
        try:
            with located(record.where):
                game = kind.game_from(parse_json(record.text))
        except VenablesError as error:
            problems.append(str(error))
            continue
        seating = seating_of(game) or Seating(tuple(map(Seat, kind.sides(game))))
        course = {part: value for part, value in kind.content_of(game).items() if part not in SEATING_PARTS}
        names = [
            (player, name_key(name)) for side in kind.sides(game) for player, name in seating.occupants(side)
        ]
        played = found.setdefault(json.dumps([course, names]), _Played(game, seating, record.file))
        undo = _either(played.seating.used_undo, seating.used_undo)
        aid = _either(played.seating.used_aid, seating.used_aid)
        played.seating = replace(played.seating, used_undo=undo, used_aid=aid)
        if record.learner:
            played.learners.append(record.learner)
    return list(found.values())


def _either(one: bool | None, other: bool | None) -> bool | None:
    """What two copies of a game know between them."""
    return other if one is None else one or bool(other)


def _table(description: Description, games: list[_Played]) -> pd.DataFrame:
    schema, rows = description.series.schema, []
    # A name that was typed in another letter case is spelled as its learner does, or else as it first came.
    spellings = {name_key(learner.label): learner.label for played in games for learner in played.learners}

    def person(name: str, learners: list[Member]) -> str:
        name = next((learner.label for learner in learners if learner.progress.has_been_called(name)), name)
        name = never_a_formula(spellings.setdefault(name_key(name), name) or _UNNAMED)
        return f"{name} (person)" if schema.is_built_in(name) else name

    for number, played in enumerate(games):
        row, seating = description.records.row_of(played.game), played.seating
        for column, side in zip(PLAYER_COLUMNS, description.records.sides(played.game), strict=False):
            in_turn = (player or person(name, played.learners) for player, name in seating.occupants(side))
            row[column] = never_a_formula(", then ".join(in_turn))
        row["winner"] = row[f"{row['result']}_player"] if row["result"] in SEATS else None
        row |= {"game": number, "format_version": schema.version, "file": never_a_formula(played.file)}
        rows.append(row | {"used_undo": seating.used_undo, "used_aid": seating.used_aid})

    table = pd.DataFrame(rows)
    columns = {name: column for name, column in schema.columns.items() if name in table}
    table = table[[*columns, "used_undo", "used_aid", "file"]]
    with_gaps = {"decimal": "float", "integer": "Int32"}  # for numbers that may be missing
    types = {
        name: with_gaps[it.kind] for name, it in columns.items() if it.may_be_empty and it.kind in with_gaps
    }
    types |= {schema.script.name: "string", "used_undo": "boolean", "used_aid": "boolean"}
    return with_categories(table.astype(types), columns, possible_results(columns, schema))
