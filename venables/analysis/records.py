"""Games that people played, from saved games and hand-ins, as a table of results."""

import warnings
from collections.abc import Iterable
from itertools import groupby

import pandas as pd

from venables.analysis.copies import ClassGame, different_games, records_in
from venables.analysis.games import GAMES
from venables.common import checks
from venables.common.description import Description
from venables.common.files.formats import format_in
from venables.common.files.hand_ins import gather_each
from venables.common.files.paths import PathLike
from venables.common.lessons.classroom import Member
from venables.common.lessons.progress import name_key
from venables.common.seats import Seat, Seated, Stint
from venables.common.tables.columns import PLAYER_COLUMNS, SEATS
from venables.common.tables.reading import with_categories
from venables.common.tables.schema import possible_results
from venables.common.words import counted, never_a_formula
from venables.errors import VenablesError

_UNNAMED = "unnamed"


def read_games(paths: PathLike | Iterable[PathLike], *, game: str | None = None) -> pd.DataFrame:
    """Saved games and the games in hand-ins, as a table like that of `simulate`, with the people's names.

    A game counts once, however often it was saved, finished or handed in. In a platform's download, a
    student's seat has the name that the platform gives. `used_undo` and `used_aid` say whether a move was
    taken back and whether an aid was on, and are missing if the record does not know. `file` is where the
    game was found. Whatever cannot be read is named in a warning.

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
    problems: list[str] = []
    records, members = records_in(gather_each(paths), problems)
    known = {description.record_format.name for description in GAMES.values()}
    problems += [f"{it.where} is not a saved game." for it in records if format_in(it.text) not in known]
    found = {
        name: different_games(description, records, members, problems)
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


def _table(description: Description[Seated], games: list[ClassGame[Seated]]) -> pd.DataFrame:
    schema, rows = description.series.schema, []
    # A name that was typed in another letter case is spelled as its learner does, or else as it first came.
    spellings = {name_key(it.label): it.label for played in games for it in played.people.values()}

    def person(name: str) -> str:
        name = never_a_formula(spellings.setdefault(name_key(name), name) or _UNNAMED)
        return f"{name} (person)" if schema.is_built_in(name) else name

    for number, played in enumerate(games):
        row, seating = description.series.row_of(played.game), played.seating
        for column, side in zip(PLAYER_COLUMNS, description.sides(played.game), strict=False):
            in_turn = seating.in_turn(side)
            names = _names(in_turn, played.people.get(side))
            called = (who.player or person(name) for who, name in zip(in_turn, names, strict=True))
            row[column] = never_a_formula(", then ".join(name for name, _ in groupby(called)))
        row["winner"] = row[f"{row['result']}_player"] if row["result"] in SEATS else None
        row |= {"game": number, "format_version": schema.version, "file": never_a_formula(played.record.file)}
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


def _names(in_turn: list[Stint | Seat], member: Member | None) -> list[str]:
    """Where several people had a side, the member is the one with their id or name, or else the last."""
    if not member:
        return [who.name for who in in_turn]
    people = [who for who in in_turn if not who.player]
    own = [who for who in people if who.learner in member.ids or member.progress.has_been_called(who.name)]
    return [member.label if who in (own or people[-1:]) else who.name for who in in_turn]
