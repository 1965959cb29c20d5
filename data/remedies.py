"""Ways to deal a fairer game.

Each takes a NumPy generator and returns a position, for `simulate(start=...)`.
"""

import venables as vn

FILES = "abcdefgh"


def plain(rng):
    return vn.Game.new(seed=int(rng.integers(2**32))).position


def handicap(rng, pieces=1):
    """The first side begins with fewer pieces."""
    position = plain(rng)
    return position.replace(pieces={"first": rng.permutation(position.pieces.first)[pieces:]})


def mirrored(rng):
    """The board, the teams and the cursors are the same for both sides, left for right."""
    colors = None
    while colors is None:
        colors = _mirrored_colors(rng)
    board = "/".join("".join(colors[file, rank] for file in range(8)) for rank in range(8))
    first, second = [], []
    for place in rng.choice(32, 8, replace=False):
        rank, file = divmod(place, 4)
        mine, yours = rng.permutation([file, 7 - file])
        first.append(f"{FILES[mine]}{rank + 1}")
        second.append(f"{FILES[yours]}{rank + 1}")
    cursor = "".join(rng.choice(list("RGBYA"), 2))
    return f"{board} {','.join(first)} {','.join(second)} {cursor} {cursor} 1"


def _mirrored_colors(rng):
    """As on any default board, two squares with a common neighbor differ.

    None if that leads to a dead end.
    """
    colors = {}
    around = [(2, 0), (-2, 0), (0, -2), (1, -1), (-1, -1)]
    for rank in range(8):
        for file in range(4):
            banned = {colors.get((file + right, rank + up)) for right, up in around}
            allowed = [color for color in "RGBYA" if color not in banned]
            if not allowed:
                return None
            colors[file, rank] = colors[7 - file, rank] = allowed[rng.integers(len(allowed))]
    return colors


def second_chooses(rng):
    """The second player sees the deal, and takes the side that `evaluate` prefers."""
    position = plain(rng)
    chances = vn.evaluate(position, nodes=20_000)
    if chances.second >= chances.first:
        return position
    return position.replace(pieces=position.pieces[::-1], cursors=position.cursors[::-1], to_move="second")
