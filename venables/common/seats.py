"""Who sits where in a game, and where that game stands in their match."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self, TypeVar

from venables.common import checks
from venables.common.files.reading import located
from venables.common.runs import seeds
from venables.common.runs.players import Player
from venables.common.words import listed, one_line
from venables.errors import VenablesError

SEATING_PARTS = ("seats", "match")
MAX_NAME = 40
MAX_PLAYER_NAME = 100
# For a game's number and a score: far past any match, and still a number that JavaScript can hold.
_MAX_COUNT = 10**15


@dataclass(frozen=True)
class Seat:
    """One place at the table.

    side: the side or color that it plays in this game.
    player: the name of the computer that sits here; None for a person.
    name: what the person is called, if they have said.
    shield: its pattern, in a game that has them.
    score: what it had won before this game.
    """

    side: str
    player: str | None = None
    name: str = ""
    shield: str = ""
    score: int = 0

    @property
    def occupant(self) -> str:
        """The computer's name or the person's, which may be empty."""
        return self.player or self.name

    @property
    def label(self) -> str:
        return self.shield or self.side.capitalize()

    @property
    def title(self) -> str:
        """Such as "Black Tree (Ada)"."""
        return f"{self.label} ({self.occupant})" if self.occupant else self.label

    def given_to(self, player: Player | None) -> Self:
        """A person who stays keeps their name."""
        return replace(self, player=stored_name(player), name="") if player else replace(self, player=None)


@dataclass(frozen=True)
class Match:
    """Which game this is, counted from 1. `seed` is for a game that does not hold its own."""

    number: int = 1
    seed: int | None = None


@dataclass(frozen=True)
class Seating:
    """The seats, from left to right. Without a `match` they only tell who played, as in a simulation."""

    seats: tuple[Seat, ...]
    match: Match | None = None

    def at(self, side: str) -> Seat:
        return next(seat for seat in self.seats if seat.side == side)

    def having(self, seat: Seat) -> Self:
        """A copy with this seat in place of the one that has its side."""
        return replace(self, seats=tuple(seat if old.side == seat.side else old for old in self.seats))

    def given_to(self, players: Mapping[str, Player | None]) -> Self:
        """A copy with these players, by side, and None for a person."""
        seats = (seat.given_to(players[seat.side]) if seat.side in players else seat for seat in self.seats)
        return replace(self, seats=tuple(seats))

    @property
    def has_person(self) -> bool:
        return any(seat.player is None for seat in self.seats)


class Seated:
    """A game, which may know who plays it. Its copies and its record keep that."""

    def __init__(self, seating: Seating | None = None) -> None:
        self._seating = seating


G = TypeVar("G", bound=Seated)


def seating_of(game: Seated) -> Seating | None:
    return game._seating


def set_seating(game: G, seating: Seating | None) -> G:
    game._seating = seating
    return game


def checked_name(text: object, limit: int = MAX_NAME) -> str:
    name = one_line(checks.instance("A name", text, str))
    if len(name) > limit:
        raise VenablesError(f"A name has at most {limit} characters, and this one has {len(name):,}.")
    return name


def stored_name(player: Player) -> str:
    return _fitted(player.name)


def _fitted(player_name: str) -> str:
    """A long name loses its middle, since its end may be what tells two players apart."""
    name, half = one_line(player_name) or "unnamed", MAX_PLAYER_NAME // 2
    return name if len(name) <= MAX_PLAYER_NAME else f"{name[: half - 1]}…{name[-half:]}"


def against(computer: str, name: str, people: Seating, seed: int | None = None) -> Seating:
    """A new match, with the named person in the first of two seats and a computer in the second."""
    person, rival = people.seats
    return Seating((replace(person, name=name[:MAX_NAME]), replace(rival, player=computer)), Match(seed=seed))


def simulated(seats: Iterable[Seat], names: Iterable[str]) -> Seating:
    """The seats with the players that a row of results names."""
    named = zip(seats, names, strict=True)
    return Seating(tuple(replace(seat, player=_fitted(name)) for seat, name in named))


def seating_lines(seating: Seating | None) -> list[str]:
    """Who plays, for the head of a transcript."""
    if seating is None:
        return []
    lines = []
    for seat in seating.seats:
        shield = f", with {seat.shield}" if seat.shield else ""
        lines.append(f"{seat.side.capitalize()}: {seat.occupant or 'a person'}{shield}")
    if seating.match and seating.match.number > 1:
        score = "–".join(str(seat.score) for seat in seating.seats)
        lines.append(f"Game {seating.match.number} of a match that stood at {score}.")
    return lines


def seating_content(seating: Seating | None) -> dict[str, Any]:
    """The parts "seats" and "match" of a record. What is empty is left out."""
    if seating is None:
        return {}
    seats = [
        {key: value for key, value in asdict(seat).items() if value or key == "player"}
        for seat in seating.seats
    ]
    if seating.match is None:
        return {"seats": seats}
    match = {key: value for key, value in asdict(seating.match).items() if value is not None}
    return {"seats": seats, "match": match}


def seating_from(
    record: Mapping[str, Any], sides: Sequence[str], shields: Collection[str] = ()
) -> Seating | None:
    """What `seating_content` gave, checked against the game's sides and the shields that it offers."""
    if record.get("seats") is None:
        if record.get("match") is not None:
            raise VenablesError('It has a "match", but "seats" is missing.')
        return None
    stored = checks.instance("seats", record["seats"], list)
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
    return Seating(tuple(seats), None if record.get("match") is None else _match_from(record["match"]))


def _seat_from(stored: object, sides: Sequence[str], shields: Collection[str]) -> Seat:
    keys = ("side", "player", "name", "score")
    table = checks.options("A seat", stored, (*keys, "shield") if shields else keys)
    player = table.get("player")
    if player is not None and not (player := checked_name(player, MAX_PLAYER_NAME)):
        raise VenablesError("player must be a computer's name, or null for a person.")
    return Seat(
        checks.choice("side", table.get("side"), sides),
        player,
        checked_name(table.get("name", "")),
        checks.choice("shield", table.get("shield"), shields) if shields else "",
        checks.integer("score", table.get("score", 0), 0, _MAX_COUNT),
    )


def _match_from(stored: object) -> Match:
    table = checks.options("match", stored, ("number", "seed"))
    with located("The match"):
        seed = None if table.get("seed") is None else seeds.resolve(table["seed"])
        return Match(checks.integer("number", table.get("number", 1), 1, _MAX_COUNT), seed)
