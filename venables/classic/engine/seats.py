"""The two seats of a game of Venables, and the shields that they choose from."""

from dataclasses import replace

from venables.classic.engine.sides import Side
from venables.common.seats import Seat, Seating

SHIELD_NAMES = ("Black Tree", "Red Stripe", "Gold Star", "White Cross", "Green Chevron", "Purple Checks")


def two_people(left_side: Side = Side.FIRST) -> Seating:
    left, right, *_ = SHIELD_NAMES
    return Seating((Seat(left_side.value, shield=left), Seat(left_side.other.value, shield=right)))


def sides_of(seating: Seating) -> tuple[Side, ...]:
    """The side of the left seat, and that of the right one."""
    return tuple(Side(seat.side) for seat in seating.seats)


def with_person_on_left(seating: Seating) -> Seating:
    """A person who plays a computer sits on the left, opposite the opponent's seat."""
    left, right = seating.seats
    return replace(seating, seats=(right, left)) if left.player and not right.player else seating


def with_left_side(seating: Seating, side: Side) -> Seating:
    """In a game under way the players change sides, and the pieces keep their shields."""
    left, right = seating.seats
    if left.side == side:
        return seating
    changed = (
        replace(left, side=right.side, shield=right.shield),
        replace(right, side=left.side, shield=left.shield),
    )
    return replace(seating, seats=changed, waiting=opposite(seating.waiting))


def opposite(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """The same seats, each on the other side."""
    return tuple(replace(seat, side=Side(seat.side).other.value) for seat in seats)
