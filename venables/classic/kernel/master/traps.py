"""How `master` plays a position that is lost against the best replies.

Every turn loses there, so the search has little to choose by. It takes the one that does best against the
reply of a fallible opponent, and it takes `expert` for the model of one.
"""

import numpy as np

from venables.classic.engine.game import Game
from venables.classic.engine.game_end import game_end
from venables.classic.engine.icc import Move
from venables.classic.kernel import games
from venables.classic.kernel.layout import STATE, Record, Workspace, new_state, new_workspace, signed
from venables.classic.kernel.levels import LEVELS
from venables.classic.kernel.master.calls import Searcher, thread_searcher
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
    searcher, states = thread_searcher(), new_state(game.position)
    searcher.set_up(game)
    best = searcher.search(states, nodes, draw)
    root, choice = searcher.tree.nodes[0].copy(), searcher.tree.nodes[best].copy()
    worth = int(choice["value"])
    children = searcher.tree.nodes[root["first_child"] :][: root["children"]]
    tried = min(len(children), nodes // _NODES_PER_CANDIDATE, _MOST_CANDIDATES)
    if worth < _LOST and tried > 1:
        candidates = children[np.argsort(-children["value"], kind="stable")[:tried]]
        space, best_merit = new_workspace(_MODEL.nodes, max(map(len, game.position.pieces))), None
        # The model gets chance of its own: an opponent's is not for the master to know.
        model_draw = Stream(draw, 0, 0).next()
        for child in candidates:
            value = _after_the_models_reply(searcher, space, child, nodes // _FOLLOW_UP_SHARE, model_draw)
            merit = _MODEL_PARTS * value + max(int(child["value"]), _WORST)
            if best_merit is None or merit > best_merit:
                choice, best_merit = child, merit
            if value >= _SPRUNG:
                break
    return searcher.moves_to(states, root, choice), worth


def _after_the_models_reply(
    searcher: Searcher, space: Workspace, child: Record, nodes: int, draw: int
) -> int:
    states = np.zeros(1, STATE)
    for field in ("own", "foe", "cursor", "foe_cursor"):
        states[field] = child[field]
    reply = space.endings[0, games.plan_turn(searcher.arenas, space, states, *_MODEL, signed(draw))]
    own, foe = ((int(reply[team]) % 2**64).bit_count() for team in ("own", "foe"))
    if end := game_end(own, foe, int(searcher.arenas["min_pieces"][0])):
        return 0 if end == "draw" else -WIN
    states["own"], states["foe"] = reply["foe"], reply["own"]
    states["cursor"], states["foe_cursor"] = child["foe_cursor"], reply["move"]
    best = searcher.search(states, nodes, draw)
    return int(searcher.tree.nodes[best]["value"])
