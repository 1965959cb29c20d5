"""Each searching level's choice of a turn."""

from venables.classic.kernel.jit import compiled, inlined
from venables.classic.kernel.judge import WIN
from venables.classic.kernel.lapses import checks_reply
from venables.classic.kernel.layout import MAX_PLIES, MAX_WIDTH, Record, Workspace
from venables.classic.kernel.levels import CHECKED_ENDINGS, FALLIBLE, LOOKS_AHEAD
from venables.classic.kernel.rules import clear_trails, is_over
from venables.classic.kernel.search import Request, search_turn, write_line

_INFINITY = 2 * WIN
_LOOK_AHEAD_STATE = 1
# The expert's budget goes a part to its own turn, and a smaller part to each turn that it looks at.
_OWN_TURN_SHARE, _LATER_TURN_SHARE = 10, 80
_LATER_WIDTH = 8
# A sooner win is better, and so is a later loss.
_DELAY_COST = 20
# A fallible level's check of the replies is bounded by its sight, and by its budget for each of them.
_NO_LIMIT = 1 << 62
_NO_STROLL = 1  # a bit of the draw


@compiled
def choose_line(arena: Record, space: Workspace, state: Record, traits: int, budget: int, draw: int) -> int:
    """Write candidate lines into the workspace, and return the index of the one to play.

    A level that looks ahead uses iterative deepening: one turn further each time, until the budget is spent.
    """
    endings = space.endings[0]
    space.counters[0].nodes = 0
    own_budget, width = (budget // _OWN_TURN_SHARE, MAX_WIDTH) if traits & LOOKS_AHEAD else (budget, 1)
    if traits & FALLIBLE and checks_reply(traits, draw):
        width = CHECKED_ENDINGS
    found = search_turn(arena, space, state, Request(traits, own_budget, width, _INFINITY, draw), endings)
    for index in range(found):
        space.line_lengths[index] = write_line(space.nodes, endings[index], space.lines[index])
    if found == 1 or endings[0].value >= WIN:
        return 0
    if traits & FALLIBLE:
        reply = Request(traits, budget, 1, _INFINITY, draw | _NO_STROLL)
        return _look_ahead(arena, space, state.foe_cursor, found, 0, 2, _NO_LIMIT, reply)[0]

    choice, later = 0, Request(traits, budget // _LATER_TURN_SHARE, _LATER_WIDTH, _INFINITY, draw)
    for plies in range(2, MAX_PLIES + 1):
        choice, value = _look_ahead(arena, space, state.foe_cursor, found, choice, plies, budget, later)
        if space.counters[0].nodes >= budget or abs(value) > WIN // 2:
            break
    return choice


@compiled
def _look_ahead(
    arena: Record,
    space: Workspace,
    foe_cursor: int,
    candidates: int,
    favorite: int,
    plies: int,
    budget: int,
    later: Request,
) -> tuple[int, int]:
    """Negamax with alpha-beta pruning, over whole turns, on its own stack: numba cannot cache recursion.

    The favorite of the shallower search goes first, so the answer is sound whenever the budget runs out.
    """
    root = space.plies[0]
    root.foe_cursor, root.count, root.next = foe_cursor, candidates, 0
    root.alpha, root.beta, root.best = -_INFINITY, _INFINITY, -_INFINITY
    choice, candidate, depth = favorite, favorite, 0
    while space.counters[0].nodes < budget:
        ply = space.plies[depth]
        if ply.next < ply.count and ply.alpha < ply.beta:
            index = ply.next
            if depth == 0:
                candidate = index = _favorite_first(index, favorite)
            ending = space.endings[depth, index]
            ply.next += 1
            if depth + 1 < plies and not is_over(arena, ending.own, ending.foe):
                depth += 1
                _open_reply(arena, space, ending, depth, depth + 1 == plies, later)
                continue
            value = ending.value - _DELAY_COST * depth if ending.value >= WIN else ending.value
        elif depth == 0:
            break
        else:
            value = -ply.best
            depth -= 1
            ply = space.plies[depth]
        if value > ply.best:
            ply.best, ply.alpha = value, max(ply.alpha, value)
            if depth == 0:
                choice = candidate
    return choice, root.best


@inlined
def _open_reply(
    arena: Record, space: Workspace, ending: Record, depth: int, is_last: bool, later: Request
) -> None:
    """List the replies to an ending. In the last turn, one reply that refutes it is enough."""
    state, ply, reply = space.states[_LOOK_AHEAD_STATE], space.plies[depth - 1], space.plies[depth]
    state.own, state.foe, state.cursor = ending.foe, ending.own, ply.foe_cursor
    clear_trails(state.trails, state.own)
    reply.foe_cursor, reply.next = ending.move, 0
    reply.alpha, reply.beta, reply.best = -ply.beta, -ply.alpha, -_INFINITY
    request = Request(later.traits, later.budget, 1, reply.beta, later.draw) if is_last else later
    reply.count = search_turn(arena, space, state, request, space.endings[depth])


@inlined
def _favorite_first(place: int, favorite: int) -> int:
    if place == 0:
        return favorite
    return place - 1 if place <= favorite else place
