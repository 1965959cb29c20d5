"""Exact search of an AND/OR tree, depth first.

Every defense is tried, and a turn that is too large to list leaves the answer unknown.
"""

from venables.classic.kernel.bits import count, lowest
from venables.classic.kernel.jit import compiled, entry_point, inlined
from venables.classic.kernel.layout import Array, Record, record
from venables.classic.kernel.master.layout import TurnMemory
from venables.classic.kernel.master.turns import lead, list_endings, write_line
from venables.classic.kernel.rules import is_over

# How it turns out for the side to move.
FAILS, UNKNOWN, SUCCEEDS = -1, 0, 1
_OPEN = 2

# What one side sets out to force: that the other has at most `left` pieces after so many more turns of both.
# With none left it has won. With one left it cannot lose, since a lone piece can only draw.
CLAIM = record(by_mover="?", left="i8", turns="i8", width="i8", nodes="i8")
# A turn under examination. Its endings are those from `next` to `end` of the stack.
FRAME = record(own="i8", foe="i8", cursor="i8", foe_cursor="i8", next="i8", end="i8", verdict="i8")
STACKED = record(own="i8", move="i4", ending="i4")


@entry_point
def examine(
    arenas: Array, memory: TurnMemory, states: Array, claims: Array, frames: Array, stack: Array
) -> tuple[int, int]:
    """The mover's verdict on a claim, and the length of the line that decides it, which is written to memory.

    It uses up the claim's nodes. The frames are its own stack, because numba cannot cache a recursive
    function.
    """
    arena, state, claim, root = arenas[0], states[0], claims[0], frames[0]
    root.own, root.foe, root.cursor, root.foe_cursor = state.own, state.foe, state.cursor, state.foe_cursor
    depth = root.end = 0
    _open(arena, memory, claim, root, stack, depth, state.trails)
    while True:
        frame = frames[depth]
        if claim.nodes < 0:
            return UNKNOWN, 0
        if frame.verdict != SUCCEEDS and frame.next < frame.end:
            ending, reply = stack[frame.next], frames[depth + 1]
            frame.next += 1
            reply.own, reply.foe = frame.foe & ~ending.own, ending.own
            reply.cursor, reply.foe_cursor, reply.end = frame.foe_cursor, ending.move, frame.end
            verdict = _at_a_glance(arena, claim, reply, depth + 1)
            if verdict == _OPEN:
                depth += 1
                _open(arena, memory, claim, reply, stack, depth, memory.tallies[0].no_trails)
                continue
        elif depth:
            verdict = frame.verdict
            depth -= 1
        else:
            break
        frames[depth].verdict = max(frames[depth].verdict, -verdict)

    if root.verdict != SUCCEEDS:
        return root.verdict, 0
    hunts = _hunts(claim, root, 0)
    list_endings(arena, memory, root.own, root.foe, root.cursor, state.trails, claim.width, hunts)
    found = memory.endings[stack[root.next - 1].ending]
    return SUCCEEDS, write_line(arena, memory, found.parent, found.move)


@inlined
def _claimant_moves(claim: Record, depth: int) -> bool:
    is_mover: bool = claim.by_mover == (depth % 2 == 0)
    return is_mover


@inlined
def _hunts(claim: Record, frame: Record, depth: int) -> bool:
    """Only for the winning turn itself, since a hunt drops endings, but never a win."""
    return (
        _claimant_moves(claim, depth)
        and claim.left == 0
        and claim.turns == depth + 1
        and count(frame.foe) > 1
    )


@inlined
def _at_a_glance(arena: Record, claim: Record, frame: Record, depth: int) -> int:
    if _claimant_moves(claim, depth):
        claimant, other, holds = frame.own, frame.foe, SUCCEEDS
    else:
        claimant, other, holds = frame.foe, frame.own, FAILS
    if claimant and count(other) <= claim.left:
        return holds
    if depth == claim.turns or is_over(arena, claimant, other) or (claim.left == 0 and count(claimant) == 1):
        return -holds
    if claim.left == 0 and claim.turns == depth + 1 and holds == SUCCEEDS:
        # One move captures on one color, and at most a piece for each that moves.
        colors = 0
        if count(other) > count(claimant):
            return FAILS
        while other:
            colors |= 1 << arena.colors[lowest(other)]
            other &= ~(1 << lowest(other))
        if count(colors) > 1:
            return FAILS
    return _OPEN


@compiled
def _open(
    arena: Record, memory: TurnMemory, claim: Record, frame: Record, stack: Array, depth: int, trails: Array
) -> None:
    """Stack a turn's endings, with the largest captures first. The stack is free from `frame.end` on."""
    frame.next, frame.verdict = frame.end, FAILS
    if depth == 0 and claim.by_mover and _at_a_glance(arena, claim, frame, depth) == FAILS:
        return
    hunts, tally = _hunts(claim, frame, depth), memory.tallies[0]
    found = list_endings(arena, memory, frame.own, frame.foe, frame.cursor, trails, claim.width, hunts)
    claim.nodes -= tally.states
    if not tally.complete:
        frame.verdict = UNKNOWN
    if frame.end + found > len(stack):
        claim.nodes = -1
        return
    for wants_best in (True, False):
        for index in range(found):
            ending = memory.endings[index]
            if (lead(ending.own, frame.foe) == tally.best_lead) == wants_best:
                stacked = stack[frame.end]
                stacked.own, stacked.move, stacked.ending = ending.own, ending.move, index
                frame.end += 1
