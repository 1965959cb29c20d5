"""Best-first minimax over whole turns, with progressive widening.

Each round walks down the most promising line, lists the endings of the turn at its tip, and passes their
values up. A turn has too many endings to list them all, so one is listed more widely as more effort is spent
beneath it.
"""

from typing import NamedTuple

from venables.classic.kernel.bits import bit_length, count, mix, plus, times
from venables.classic.kernel.jit import compiled, entry_point, inlined
from venables.classic.kernel.layout import Array, Record
from venables.classic.kernel.master.layout import CELLS, MAX_DEPTH, MAX_WIDTH, TurnMemory
from venables.classic.kernel.master.network import MAX_ESTIMATE, SCALE, describe, estimate, material_index
from venables.classic.kernel.master.turns import lead, list_endings
from venables.classic.kernel.rules import has_won, is_over

# A won game is worth more than any estimate, and a little more for each of its points.
WIN, POINT = 24 * SCALE, SCALE // 2
_WORST = -4 * WIN
# A sooner win is better, and so is a later loss.
_DELAY_COST = 8
# The first look at a turn is narrow, since that refutes most lines. One that stands gets a wider look at
# once.
_FIRST_WIDTH, _TRUSTED_WIDTH, _WIDENING = 100, 400, 4
_OWN_TURN_SHARE = 2
# What each doubling of a node's visits costs it in the search, and earns it in the final choice.
_CURIOSITY, _TRUST = 150, 30
# A little chance keeps two players from shuffling forever.
_CHANCE_MASK = 31
# An estimate takes as long as some states, so only a share of the endings get one.
_ESTIMATE_COST, _STATES_PER_ESTIMATE, _FEWEST_ESTIMATES = 4, 24, 16
_NOBODY = -1


class TreeMemory(NamedTuple):
    nodes: Array
    atlases: Array
    weights: Array
    scratches: Array


@entry_point
def search(arenas: Array, turns: TurnMemory, tree: TreeMemory, states: Array, budget: int, draw: int) -> int:
    """Grow a tree from a position, and return its best child. That is 0 if no end of the turn is in sight."""
    arena, state, nodes, scratch = arenas[0], states[0], tree.nodes, tree.scratches[0]
    root, path = nodes[0], scratch.path
    _set_node(arena, root, state.own, state.foe, state.cursor, state.foe_cursor, 0, 0)
    scratch.size = 1
    while not root.settled and root.effort < budget:
        depth = path[0] = 0
        while depth < MAX_DEPTH - 1:
            child = _child_to_visit(nodes, nodes[path[depth]])
            if child == _NOBODY:
                break
            depth += 1
            path[depth] = child
        node = nodes[path[depth]]
        width = max(_FIRST_WIDTH, _WIDENING * node.width if root.visits else budget // _OWN_TURN_SHARE)
        if node.width:
            width = min(width, budget - root.effort)
        if width <= node.width or scratch.size + node.children + width + CELLS > len(nodes):
            break
        trails = state.trails if depth == 0 else turns.tallies[0].no_trails
        effort = _expand(arena, turns, tree, node, trails, min(width, MAX_WIDTH))
        node.settled = depth == MAX_DEPTH - 1
        for level in range(depth, -1, -1):
            _back_up(nodes, nodes[path[level]], effort)
    return _best_child(nodes, root, draw)


@entry_point
def describe_root(arenas: Array, tree: TreeMemory) -> int:
    """Put the network's inputs for the latest position into the scratch record, and return its material."""
    root = tree.nodes[0]
    describe(arenas[0], tree.atlases[0], tree.scratches[0], root.own, root.foe, root.cursor, root.foe_cursor)
    return material_index(root.own, root.foe)


@inlined
def _set_node(
    arena: Record, node: Record, own: int, foe: int, cursor: int, foe_cursor: int, ending: int, value: int
) -> None:
    node.own, node.foe, node.cursor, node.foe_cursor = own, foe, cursor, foe_cursor
    node.ending, node.value = ending, value
    node.visits = node.effort = node.width = node.first_child = node.children = 0
    node.complete = node.settled = is_over(arena, own, foe)


@inlined
def _child_to_visit(nodes: Array, node: Record) -> int:
    """Nobody, if it is time to list this turn's endings, or more of them."""
    if not node.complete and (node.width < _TRUSTED_WIDTH or node.effort >= _WIDENING * node.width):
        return _NOBODY
    best, best_promise = _NOBODY, _WORST
    for index, child in enumerate(nodes[node.first_child : node.first_child + node.children]):
        # Visits only lower a promise, so the value alone rules out most of the thousands of children.
        if child.value > best_promise and not child.settled:
            promise = child.value - _CURIOSITY * bit_length(child.visits)
            if promise > best_promise:
                best, best_promise = node.first_child + index, promise
    return best


@compiled
def _expand(
    arena: Record, turns: TurnMemory, tree: TreeMemory, node: Record, trails: Array, width: int
) -> int:
    """Give a node children from a search of this width, keeping those that it has. Returns the effort."""
    nodes, endings, scratch = tree.nodes, turns.endings, tree.scratches[0]
    found = list_endings(arena, turns, node.own, node.foe, node.cursor, trails, width, True)
    first = size = scratch.size
    for index in range(node.first_child, node.first_child + node.children):
        nodes[size] = nodes[index]
        endings[nodes[index].ending].in_tree = True
        size += 1

    best_room = max(_FEWEST_ESTIMATES, width // _STATES_PER_ESTIMATE)
    second_room, passed_over = best_room // 2, False
    for index in range(found):
        team, move = endings[index].own, endings[index].move
        survivors, behind = node.foe & ~team, turns.tallies[0].best_lead - lead(team, node.foe)
        if endings[index].in_tree:
            continue
        if has_won(arena, team, survivors):
            value = WIN + POINT * count(team)
        elif is_over(arena, team, survivors):
            value = 0
        elif (behind == 0 and best_room) or (behind == 1 and second_room):
            if behind == 0:
                best_room -= 1
            else:
                second_room -= 1
            value = -estimate(
                arena, tree.atlases[0], tree.weights[0], scratch, survivors, team, node.foe_cursor, move
            )
        else:
            passed_over |= behind <= 1
            continue
        _set_node(arena, nodes[size], survivors, team, node.foe_cursor, move, index, value)
        size += 1

    effort: int = turns.tallies[0].states + _ESTIMATE_COST * (size - first - node.children)
    node.first_child, node.children, node.width, scratch.size = first, size - first, width, size
    node.complete = (turns.tallies[0].complete and not passed_over) or width == MAX_WIDTH
    return effort


@inlined
def _back_up(nodes: Array, node: Record, effort: int) -> None:
    node.visits += 1
    node.effort += effort
    children = nodes[node.first_child : node.first_child + node.children]
    best, value, all_settled = 0, _WORST, node.complete
    for index, child in enumerate(children):
        all_settled &= child.settled
        if child.value > value:
            best, value = index, child.value
    node.settled |= all_settled
    if node.children:
        # A lone piece can do no better than a draw.
        is_the_most = value > MAX_ESTIMATE or (value == 0 and count(node.own) == 1)
        node.settled |= children[best].settled and is_the_most
        node.value = max(-_DELAY_COST, min(value, _DELAY_COST)) - value


@inlined
def _best_child(nodes: Array, root: Record, draw: int) -> int:
    best, best_merit = 0, _WORST
    for index in range(root.first_child, root.first_child + root.children):
        child = nodes[index]
        if child.settled:
            merit = child.value + _TRUST * bit_length(root.visits)
        else:
            chance = mix(plus(times(child.foe, CELLS) ^ child.foe_cursor, draw)) & _CHANCE_MASK
            merit = child.value + _TRUST * bit_length(child.visits) + chance
        if merit > best_merit:
            best, best_merit = index, merit
    return best
