"""Whose a game is. It gets an id when it is dealt, and a seat is a learner's once they have taken it."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from venables.common.game_kind import GameKind
from venables.common.lessons.desk import Desk
from venables.common.lessons.own_games import MAX_GAMES, PLAYED, OwnGame, packed_like, result_in
from venables.common.lessons.progress import Progress
from venables.common.seats import MAX_NAME, G, Seating, new_id, seating_of, set_seating
from venables.common.stored_seats import id_of_record


def identified(kind: GameKind[G], game: G) -> G:
    """The game, with an id if it is one of a match. A finished one may be in a progress file without it."""
    seating = seating_of(game)
    if not seating or not seating.match or seating.game_id:
        return game
    game_id = id_of_record(kind.content_of(game)) if game.outcome else new_id()
    return set_seating(game, replace(seating, game_id=game_id))


def taken(seating: Seating, side: str, learner: Progress) -> Seating:
    return seating.taken_by(side, learner.id, learner.name[:MAX_NAME])


def with_learner(kind: GameKind[G], game: G, seating: Seating, learner: Progress) -> Seating:
    """The learner has their own seat, or moves to one that bears their name, or else takes a free one."""
    people = [seat for seat in seating.seats if not seat.player]
    own = [seat.side for seat in people if seat.learner in learner.ids]
    named = [seat.side for seat in people if not seat.learner and learner.has_been_called(seat.name)]
    if sides := own if game.outcome else named + own:
        before = seating
        for side in set(own) - {sides[0]}:
            seating = seating.vacated(side)
        if seating is not before:
            seating = seating.succeeding(before, kind.step_count(game)).named(
                sides[0], seating.at(sides[0]).name
            )
        return taken(seating, sides[0], learner)
    if game.outcome:
        return seating

    # A game that no match has dealt is nobody's, however far it has got.
    played = _played_by_people(kind, game, seating) if seating.game_id else []
    if any(played):
        return seating
    free = [seat for seat in people if seat.learner or not seat.name]
    if not free:
        return seating
    seat = min(free, key=lambda seat: bool(seat.learner))
    seating = taken(seating.vacated(seat.side) if seat.learner else seating, seat.side, learner)
    # A whole class may have been given this deal.
    return seating if played else replace(seating, game_id="")


def _played_by_people(kind: GameKind[G], game: G, seating: Seating) -> list[bool]:
    """For each step that a person has made, whether that person still sits there."""
    began = {stint.side: stint.until for stint in seating.earlier}
    return [
        number >= began.get(step.side, 0)
        for number, step in enumerate(kind.steps(game))
        if not step.was_forced and not seating.during(number).at(step.side).player
    ]


def is_own(seating: Seating, learner: Progress) -> bool:
    """Whether a game on one board is this learner's, and no other's."""
    learners = {who.learner for who in seating.sitters} - {""}
    return bool(learners) and learners <= set(learner.ids)


def keep_finished(kind: GameKind[G], game: G, desk: Desk) -> None:
    """Put a game that has just ended into the progress, if the learner has had a seat in it."""
    seating = seating_of(game)
    if not seating or not (sides := seating.sides_of(desk.progress.ids)):
        return
    with desk.changing() as progress:
        finished = datetime.now(UTC).replace(microsecond=0)
        if earlier := progress.games.get(seating.game_id):
            # It may have been loaded from a file that was saved before its first end.
            set_seating(game, replace(seating, used_undo=True))
            finished = max(finished, earlier.finished + timedelta(seconds=1))
        record = json.dumps(kind.content_of(game), separators=(",", ":"), ensure_ascii=False)
        result = result_in(kind, game, sides[0]) if len(sides) == 1 else PLAYED
        rivals = ", ".join(seat.occupant or "a person" for seat in seating.seats if seat.side != sides[0])
        packed = packed_like(progress.games.values(), kind.name, record)
        progress.add_game(seating.game_id, OwnGame(finished, kind.name, sides[0], result, rivals, *packed))
        if not earlier and len(progress.games) > MAX_GAMES:
            del progress.games[min(progress.games, key=progress.games.__getitem__)]
