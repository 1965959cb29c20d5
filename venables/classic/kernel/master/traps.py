"""How `master` plays a position that is lost against the best replies.

Every turn loses there, so the search has little to choose by. It takes the one that does best against the
reply of a fallible opponent, and it takes `expert` for the model of one.
"""

import numpy as np

from venables.classic.engine.game import Game
from venables.classic.engine.icc import Move
from venables.classic.kernel import games
from venables.classic.kernel.layout import STATE, Record, Workspace, new_state, new_workspace, signed
from venables.classic.kernel.levels import LEVELS
from venables.classic.kernel.master.calls import Mind, own_mind
from venables.classic.kernel.master.network import SCALE
from venables.classic.kernel.master.tree import WIN
from venables.common.runs.seeds import Stream

_LOST, _SPRUNG = -SCALE, 3 * SCALE
_MODEL = LEVELS["expert"]
_NODES_PER_CANDIDATE, _MOST_CANDIDATES = 8_000, 48
_FOLLOW_UP_SHARE = 16
# A turn is judged four parts by the model's reply, and one by the best reply, which cannot be worse than
# this.
_MODEL_PARTS, _WORST = 4, -7 * SCALE


def master_turn(game: Game, nodes: int, draw: int) -> tuple[list[Move], int]:
    """The turn to play, and the position's value against the best replies."""
    mind, states = own_mind(), new_state(game.position)
    mind.set_up(game)
    best = mind.search(states, nodes, draw)
    root, choice = mind.tree.nodes[0].copy(), mind.tree.nodes[best].copy()
    worth = int(choice["value"])
    children = mind.tree.nodes[root["first_child"] :][: root["children"]]
    tried = min(len(children), nodes // _NODES_PER_CANDIDATE, _MOST_CANDIDATES)
    if worth < _LOST and tried > 1:
        candidates = children[np.argsort(-children["value"], kind="stable")[:tried]]
        space, best_merit = new_workspace(_MODEL.nodes, max(map(len, game.position.pieces))), None
        # The model gets chance of its own: an opponent's is not for the master to know.
        model_draw = Stream(draw, 0, 0).next()
        for child in candidates:
            value = _after_the_models_reply(mind, space, child, nodes // _FOLLOW_UP_SHARE, model_draw)
            merit = _MODEL_PARTS * value + max(int(child["value"]), _WORST)
            if best_merit is None or merit > best_merit:
                choice, best_merit = child, merit
            if value >= _SPRUNG:
                break
    return mind.moves_to(states, root, choice), worth


def _after_the_models_reply(mind: Mind, space: Workspace, child: Record, nodes: int, draw: int) -> int:
    states = np.zeros(1, STATE)
    for field in ("own", "foe", "cursor", "foe_cursor"):
        states[field] = child[field]
    reply = space.endings[0, games.plan_turn(mind.arenas, space, states, *_MODEL, signed(draw))]
    if reply["foe"] == 0:
        return -WIN
    if (int(reply["own"] | reply["foe"]) % 2**64).bit_count() == 2:
        return 0
    states["own"], states["foe"] = reply["foe"], reply["own"]
    states["cursor"], states["foe_cursor"] = child["foe_cursor"], reply["move"]
    best = mind.search(states, nodes, draw)
    return int(mind.tree.nodes[best]["value"])
