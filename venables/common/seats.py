"""Who sits where in a game, and where that game stands in their match."""

import secrets
from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Protocol, Self, TypeVar

from venables.common import checks
from venables.common.files.paths import PathLike
from venables.common.runs.players import Player
from venables.common.words import one_line
from venables.errors import VenablesError

MAX_NAME = 40
MAX_PLAYER_NAME = 100
# Of a game's id, and of a learner's.
ID_BYTES = 8


def new_id() -> str:
    return secrets.token_hex(ID_BYTES)


@dataclass(frozen=True)
class Seat:
    """One place at the table.

    side: the side or color that it plays in this game.
    player: the name of the computer that sits here; None for a person.
    name: what the person is called, if they have said.
    shield: its pattern, in a game that has them.
    score: what its present occupant had won before this game.
    learner: the id of the learner who has taken it, if one has.
    """

    side: str
    player: str | None = None
    name: str = ""
    shield: str = ""
    score: int = 0
    learner: str = ""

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


@dataclass(frozen=True)
class Stint:
    """Who had a side before it changed hands. `until` counts the steps that both sides had made by then."""

    side: str
    player: str | None
    name: str
    until: int
    learner: str = ""


@dataclass(frozen=True)
class Match:
    """Which game this is, counted from 1. `seed` is for a game that does not hold its own."""

    number: int = 1
    seed: int | None = None


@dataclass(frozen=True)
class Seating:
    """The seats, from left to right. Without a `match` they only tell who played, as in a simulation.

    earlier: who had a seat before in this game, in order, so that their moves stay theirs.
    waiting: who has left a seat in this match, with the name and the score that they will come back with.
    used_undo, used_aid: whether a step of this game was taken back, and an aid was on. None if nobody knows.
    game_id: what a match called this game when it was dealt. It lasts through Undo, saving and links.
    """

    seats: tuple[Seat, ...]
    match: Match | None = None
    earlier: tuple[Stint, ...] = ()
    waiting: tuple[Seat, ...] = ()
    used_undo: bool | None = None
    used_aid: bool | None = None
    game_id: str = ""

    def at(self, side: str) -> Seat:
        return next(seat for seat in self.seats if seat.side == side)

    @property
    def has_person(self) -> bool:
        return any(seat.player is None for seat in self.seats)

    @property
    def sitters(self) -> list[Seat | Stint]:
        """Everyone who has a seat, or has had one in this game."""
        return [*self.seats, *self.earlier]

    def having(self, seat: Seat) -> Self:
        """A copy with this seat in place of the one that has its side."""
        return replace(self, seats=tuple(seat if old.side == seat.side else old for old in self.seats))

    def given_to(self, players: Mapping[str, str | None]) -> Self:
        """A copy with these computers, by side, and None for a person. The other seats stay as they are."""
        return self.lined_up({seat.side: players.get(seat.side, seat.player) for seat in self.seats})

    def lined_up(self, players: Mapping[str, str | None]) -> Self:
        """A copy with just these sides and players. Whoever leaves or comes back does so with their score."""
        staying = {seat.side: seat for seat in self.seats if (seat.side, seat.player) in players.items()}
        free = [*self.waiting, *(seat for seat in self.seats if seat.side not in staying)]
        shields = {seat.side: seat.shield for seat in self.seats}
        seats = tuple(
            staying.get(side) or replace(_take(free, side, player), side=side, shield=shields.get(side, ""))
            for side, player in players.items()
        )
        return replace(self, seats=seats, waiting=_worth_keeping(free))

    def named(self, side: str, name: str) -> Self:
        """The person on this side gets a name or a correction. A waiting person of that name comes back."""
        old = self.at(side)
        returning = next((seat for seat in self.waiting if name and seat.name == name), None)
        waiting = [seat for seat in self.waiting if seat is not returning]
        if returning and old.name:
            back = replace(old, name=name, score=returning.score)
            return replace(self.having(back), waiting=_worth_keeping([*waiting, old]))
        earlier = (
            replace(stint, name=name) if stint.side == side and _is_same(stint, old) else stint
            for stint in self.earlier
        )
        seat = replace(old, name=name, score=old.score + (returning.score if returning else 0))
        return replace(self.having(seat), earlier=tuple(earlier), waiting=tuple(waiting))

    def vacated(self, side: str) -> Self:
        """A copy in which whoever had this side waits with their score, and a person without a name sits."""
        old = self.at(side)
        return replace(
            self.having(Seat(side, shield=old.shield)), waiting=_worth_keeping([*self.waiting, old])
        )

    def taken_by(self, side: str, learner: str, name: str) -> Self:
        """The person on this side is this learner, and so were they in any earlier stint."""
        old = self.at(side)
        named = self if name in ("", old.name) else self.named(side, name)
        seat = replace(named.at(side), learner=learner)
        earlier = (
            replace(stint, name=seat.name, learner=learner)
            if old.learner and stint.learner == old.learner
            else stint
            for stint in named.earlier
        )
        return replace(named.having(seat), earlier=tuple(earlier))

    def sides_of(self, learner_ids: Collection[str]) -> list[str]:
        """Those that a learner has had in this game."""
        return list(dict.fromkeys(who.side for who in self.sitters if who.learner in learner_ids))

    def succeeding(self, before: "Seating", steps: int) -> Self:
        """These seats, in a game whose first `steps` were made while the seats were as `before`."""
        earlier = list(before.earlier)
        for old in before.seats:
            new = self.at(old.side)
            began = max((stint.until for stint in earlier if stint.side == old.side), default=0)
            has_left = old.player != new.player or old.name not in ("", new.name)
            has_left |= old.learner not in ("", new.learner)
            if has_left and steps > began:
                earlier.append(Stint(old.side, old.player, old.name, steps, old.learner))
        return replace(self, earlier=tuple(earlier))

    def during(self, step: int) -> Self:
        """Who sat where for this step, counted from 0. It does not tell what an earlier player had won."""
        seating = self
        for stint in reversed(self.earlier):
            if step < stint.until:
                seating = seating.having(
                    Seat(stint.side, stint.player, stint.name, self.at(stint.side).shield, 0, stint.learner)
                )
        return seating

    def title_for(self, side: str, steps: range) -> str:
        """Such as "Red Stripe (greedy)", or "Red Stripe (Ada, then greedy)" if they shared these steps."""
        in_turn = groupby(self.during(step).at(side).occupant for step in steps)
        names = [name for name, _ in in_turn]
        told = ", then ".join(name or "a person" for name in names)
        return f"{self.at(side).label} ({told})" if any(names) else self.at(side).label

    def rewound(self, steps: int) -> Self:
        """Once all but so many steps are taken back. The present players make the next ones."""
        earlier, is_open = [], {seat.side: steps > 0 for seat in self.seats}
        for stint in self.earlier:
            if is_open[stint.side]:
                earlier.append(replace(stint, until=min(stint.until, steps)))
                is_open[stint.side] = stint.until < steps
        return replace(self, earlier=tuple(earlier))

    def in_turn(self, side: str) -> list[Stint | Seat]:
        """Each who has had this side."""
        return [*(stint for stint in self.earlier if stint.side == side), self.at(side)]

    def occupants(self, side: str) -> list[tuple[str | None, str]]:
        """The `player` and the `name` of each who has had this side, in turn."""
        return [who for who, _ in groupby((who.player, who.name) for who in self.in_turn(side))]

    def credited(self, side: str, points: int, steps: int) -> Self:
        """With a win for whoever had this side when the game ended, after so many steps."""
        then = self.during(steps - 1)
        winner = then.at(side)
        for seat in sorted(self.seats, key=lambda seat: seat.side != side):
            # Another seat may have had the same computer all along.
            if _is_same(seat, winner) and (seat.side == side or not _is_same(then.at(seat.side), winner)):
                return self.having(replace(seat, score=seat.score + points))
        waiting = list(self.waiting)
        gone = next((seat for seat in waiting if seat.side == side and _is_same(seat, winner)), None)
        if gone:
            waiting.remove(gone)
        gone = gone or winner
        return replace(self, waiting=_worth_keeping([*waiting, replace(gone, score=gone.score + points)]))


def _is_same(one: Seat | Stint, other: Seat) -> bool:
    return (one.player, one.name) == (other.player, other.name)


def _take(free: list[Seat], side: str, player: str | None) -> Seat:
    """Remove from `free` the one who comes back to this side. A computer is itself on any side."""
    on_this_side = [seat for seat in free if seat.player == player and seat.side == side]
    found = on_this_side or [seat for seat in free if player and seat.player == player]
    if not found:
        return Seat(side, player)
    free.remove(found[-1])
    return found[-1]


def _worth_keeping(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return tuple(replace(seat, shield="") for seat in seats if seat.name or seat.score or seat.learner)


class AnyPosition(Protocol):
    @property
    def to_move(self) -> str | None: ...


class Seated:
    """A game of either kind, which may know who plays it. Its copies and its record keep that."""

    def __init__(self, seating: Seating | None = None) -> None:
        self._seating = seating

    @property
    @abstractmethod
    def outcome(self) -> object:
        """How the game ended, or None while it goes on."""

    @property
    @abstractmethod
    def position(self) -> AnyPosition: ...

    @abstractmethod
    def copy(self) -> "Seated": ...

    @abstractmethod
    def undo(self) -> object: ...

    @abstractmethod
    def save(self, path: PathLike) -> None: ...


G = TypeVar("G", bound=Seated)


def seating_of(game: Seated) -> Seating | None:
    return game._seating


def set_seating(game: G, seating: Seating | None) -> G:
    game._seating = seating
    return game


def note_rewind(game: Seated, steps: int) -> None:
    """Call it when all but so many of a game's steps have been taken back."""
    if seating := game._seating:
        game._seating = replace(seating.rewound(steps), used_undo=True if seating.match else None)


def checked_name(text: object, limit: int = MAX_NAME) -> str:
    name = one_line(checks.instance("A name", text, str))
    if len(name) > limit:
        raise VenablesError(f"A name has at most {limit} characters, and this one has {len(name):,}.")
    return name


def stored_name(player: Player) -> str:
    return _fitted(player.name)


def stored_names(players: Mapping[str, Player | None]) -> dict[str, str | None]:
    return {side: stored_name(player) if player else None for side, player in players.items()}


def _fitted(player_name: str) -> str:
    """A long name loses its middle, since its end may be what tells two players apart."""
    name, half = one_line(player_name) or "unnamed", MAX_PLAYER_NAME // 2
    return name if len(name) <= MAX_PLAYER_NAME else f"{name[: half - 1]}…{name[-half:]}"


def against(computer: str, people: Seating, seed: int | None = None) -> Seating:
    """A new match, with a person in the first of two seats and a computer in the second."""
    person, rival = people.seats
    return Seating((person, replace(rival, player=computer)), Match(seed=seed))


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
        names = ", then ".join(player or name or "a person" for player, name in seating.occupants(seat.side))
        shield = f", with {seat.shield}" if seat.shield else ""
        lines.append(f"{seat.side.capitalize()}: {names}{shield}")
    if seating.match and seating.match.number > 1:
        score = "–".join(str(seat.score) for seat in seating.seats)
        lines.append(f"Game {seating.match.number} of a match that stood at {score}.")
    return lines
