"""The parts of a game's record that say who played it."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict

from venables.common import checks
from venables.common.files.reading import located
from venables.common.plain_data import Json, JsonTable
from venables.common.runs import seeds
from venables.common.seats import ID_BYTES, MAX_PLAYER_NAME, Match, Seat, Seating, Stint, checked_name
from venables.common.words import digest, listed
from venables.errors import VenablesError

SEATING_PARTS = ("id", "seats", "match", "earlier", "waiting", "used")
# For a game's number and a score: far past any match, and still a number that JavaScript can hold.
_MAX_COUNT = 10**15


def seating_content(seating: Seating | None) -> JsonTable:
    """The `SEATING_PARTS` of a record. What is empty is left out."""
    if seating is None:
        return {}
    match = asdict(seating.match) if seating.match else {}
    used = {"undo": seating.used_undo, "aid": seating.used_aid}
    parts: JsonTable = {
        "id": seating.game_id,
        "seats": list(map(_table_of, seating.seats)),
        "match": {key: value for key, value in match.items() if value is not None},
        "earlier": list(map(_table_of, seating.earlier)),
        "waiting": list(map(_table_of, seating.waiting)),
        "used": {key: value for key, value in used.items() if value is not None},
    }
    return {name: part for name, part in parts.items() if part}


def _table_of(seat: Seat | Stint) -> JsonTable:
    return {key: value for key, value in asdict(seat).items() if value or key == "player"}


def seating_from(
    record: JsonTable, sides: Sequence[str], all_sides: Sequence[str], shields: Collection[str] = ()
) -> Seating | None:
    """What `seating_content` gave. `sides` are those in this game, and `all_sides` those that a match has."""
    if record.get("seats") is None:
        if others := [part for part in SEATING_PARTS if record.get(part) is not None]:
            raise VenablesError(f'It has "{others[0]}", but "seats" is missing.')
        return None
    seats = _seats_from(checks.instance("seats", record["seats"], list), sides, shields)
    match = None if record.get("match") is None else _match_from(record["match"])
    with located("earlier"):
        earlier = [
            _stint_from(table, sides) for table in checks.instance("It", record.get("earlier", []), list)
        ]
    with located("waiting"):
        waiting = [
            _seat_from(table, all_sides) for table in checks.instance("It", record.get("waiting", []), list)
        ]
    earlier.sort(key=lambda stint: stint.until)
    used = checks.options("used", record.get("used", {}), ("undo", "aid"))
    undo, aid = (None if used.get(key) is None else checks.flag(key, used[key]) for key in ("undo", "aid"))
    return Seating(seats, match, tuple(earlier), tuple(waiting), undo, aid, _id_in(record, "id"))


def _seats_from(stored: list[Json], sides: Sequence[str], shields: Collection[str]) -> tuple[Seat, ...]:
    one_each = f"seats must hold one seat for each of: {listed(sides)}."
    if len(stored) != len(sides):
        raise VenablesError(one_each)
    seats = []
    for number, table in enumerate(stored, start=1):
        with located(f"Seat {number}"):
            seats.append(_seat_from(table, sides, shields))
    if {seat.side for seat in seats} != set(sides):
        raise VenablesError(one_each)
    if shields and len({seat.shield for seat in seats}) < len(seats):
        raise VenablesError("Each seat needs a shield of its own.")
    return tuple(seats)


def _seat_from(stored: object, sides: Sequence[str], shields: Collection[str] = ()) -> Seat:
    keys = ("side", "player", "name", "score", "learner")
    table = checks.options("A seat", stored, (*keys, "shield") if shields else keys)
    return Seat(
        *_occupant_from(table, sides),
        checks.choice("shield", table.get("shield"), shields) if shields else "",
        checks.integer("score", table.get("score", 0), 0, _MAX_COUNT),
        _id_in(table, "learner"),
    )


def _stint_from(stored: object, sides: Sequence[str]) -> Stint:
    table = checks.options("An earlier player", stored, ("side", "player", "name", "until", "learner"))
    until = checks.integer("until", table.get("until"), 1, _MAX_COUNT)
    return Stint(*_occupant_from(table, sides), until, _id_in(table, "learner"))


def _id_in(table: Mapping[str, object], part: str) -> str:
    return checked_id(part, table[part]) if part in table else ""


def checked_id(name: str, given: object) -> str:
    if not isinstance(given, str) or not re.fullmatch(f"[0-9a-f]{{{2 * ID_BYTES}}}", given):
        raise VenablesError(f"{name} must be {2 * ID_BYTES} hexadecimal digits, not {checks.shown(given)}.")
    return given


def derived_id(*parts: object) -> str:
    """For a game whose copies must get the same id, each by itself."""
    return digest(json.dumps(parts, sort_keys=True).encode(), 2 * ID_BYTES)


def id_of_record(record: Mapping[str, object]) -> str:
    """A record from before games had ids is known by its course, its match and who played it."""
    if isinstance(known := record.get("id"), str):
        return known
    course = {part: value for part, value in record.items() if part not in ("version", "rules", "used")}
    return derived_id(json.dumps(course, sort_keys=True, ensure_ascii=False).casefold())


def _occupant_from(table: JsonTable, sides: Sequence[str]) -> tuple[str, str | None, str]:
    player = table.get("player")
    if player is not None and not (player := checked_name(player, MAX_PLAYER_NAME)):
        raise VenablesError("player must be a computer's name, or null for a person.")
    return checks.choice("side", table.get("side"), sides), player, checked_name(table.get("name", ""))


def _match_from(stored: object) -> Match:
    table = checks.options("match", stored, ("number", "seed"))
    with located("The match"):
        seed = None if table.get("seed") is None else seeds.resolve(table["seed"])
        return Match(checks.integer("number", table.get("number", 1), 1, _MAX_COUNT), seed)
