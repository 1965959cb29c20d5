"""Fits the network of `master` on its own games: python data/fit_master.py OUT.json

It begins by counting pieces. Each generation plays itself, and the next learns to guess at a glance what
those searches found. The games repeat on any machine; the fit uses floating point, so another may differ in
the last digits.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

import venables as vn
from venables.classic.kernel.layout import new_state
from venables.classic.kernel.master.calls import Searcher, weights_from
from venables.classic.kernel.master.layout import HIDDEN, INPUTS, LARGE_TEAM, MATERIALS
from venables.classic.kernel.master.network import MAX_ESTIMATE, SCALE
from venables.classic.kernel.master.tree import WIN, describe_root

SEED = 1998
# For each generation: its games, and the nodes that it searches for a turn.
GENERATIONS = [(4_000, 1_500)] * 3 + [(20_000, 2_000)] * 3 + [(30_000, 4_000)] * 4
GAMES_PER_TASK = 1_000
MAX_TURNS = 60
VARIANT_SHARE = 0.2
# Some turns are played in haste. Between faultless players every bad position would look equally lost.
HASTY_SHARE, HASTY_NODES = 0.35, 200
# How much of a position's target comes from later in its game, and not from its own search.
HINDSIGHT = 0.8
REMEMBERED_GENERATIONS = 4
EPOCHS, BATCH, LEARNING_RATE, DECAY = 5, 1024, 0.004, 0.02
WIN_WORTH = 2
PIECE_WORTH, MOVE_WORTH = 0.8, 0.6  # only the first generation goes by these


def random_rules(rng):
    if rng.random() > VARIANT_SHARE:
        return vn.Rules()
    return vn.Rules(
        icc_wraps=bool(rng.random() < 0.4),
        diagonals=bool(rng.random() < 0.3),
        coloring="free" if rng.random() < 0.4 else "distinct",
        pieces=int(rng.integers(2, 17)),
    )


def worth(value):
    """A search puts a proven win above any estimate.

    The network learns it as a plain win, with its points.
    """
    if abs(value) > MAX_ESTIMATE:
        value -= np.sign(value) * (WIN - WIN_WORTH * SCALE)
    return value / SCALE


def play(searcher, nodes, rng):
    """For each turn of a game: the network's inputs, the material, and the worth to the side to move."""
    game = vn.Game.new(seed=int(rng.integers(2**62)), rules=random_rules(rng))
    searcher.set_up(game)
    states, turns = new_state(game.position), []
    for _ in range(MAX_TURNS):
        budget = HASTY_NODES if rng.random() < HASTY_SHARE else nodes
        best = searcher.search(states, budget, int(rng.integers(2**62)))
        after, material = searcher.tree.nodes[best], describe_root(searcher.arenas, searcher.tree)
        turns.append(
            [searcher.tree.scratches["inputs"][0].astype(np.int8), material, worth(int(after["value"]))]
        )
        if after["settled"] and not after["visits"]:  # the game is over
            break
        for field in ("own", "foe", "cursor", "foe_cursor"):
            states[field] = after[field]
    for later, turn in pairwise(reversed(turns)):
        turn[-1] += HINDSIGHT * (-later[-1] - turn[-1])
    return turns


def play_task(stored, nodes, generation, task, games):
    searcher, rng = Searcher(weights_from(stored)), np.random.default_rng([SEED, generation, task])
    turns = [turn for _ in range(games) for turn in play(searcher, nodes, rng)]
    return [np.array(column) for column in zip(*turns, strict=True)]


def joined(samples):
    return [np.concatenate(column) for column in zip(*samples, strict=True)]


class Network:
    """The kernel's network in floating point.

    A material's own weights are kept as differences from shared ones.
    """

    def __init__(self, rng):
        own, foe = np.divmod(np.arange(MATERIALS), LARGE_TEAM)
        weights = {
            "inputs": rng.normal(0, INPUTS**-0.5, (INPUTS, HIDDEN)),
            "hidden_bias": np.zeros(HIDDEN),
            "outputs": np.zeros(HIDDEN),
            "material_bias": np.zeros((MATERIALS, HIDDEN)),
            "material_outputs": np.zeros((MATERIALS, HIDDEN)),
            "output_bias": PIECE_WORTH * (own - foe) + MOVE_WORTH,
        }
        self.weights = {name: values.astype(np.float32) for name, values in weights.items()}
        self.mean = self.spread = None

    def gradients(self, inputs, materials, targets):
        """The mean squared error of a batch, and its gradient."""
        weights, inputs = self.weights, (inputs - self.mean) / self.spread
        is_material = np.eye(MATERIALS, dtype=np.float32)[materials]
        hidden = inputs @ weights["inputs"] + weights["hidden_bias"] + weights["material_bias"][materials]
        hidden = np.maximum(hidden, 0)
        outputs = weights["outputs"] + weights["material_outputs"][materials]
        guesses = (hidden * outputs).sum(axis=1) + weights["output_bias"][materials]
        error = ((guesses - targets) / len(targets)).astype(np.float32)[:, None]
        at_outputs, at_hidden = error * hidden, error * outputs * (hidden > 0)
        return np.mean((guesses - targets) ** 2), {
            "inputs": inputs.T @ at_hidden,
            "hidden_bias": at_hidden.sum(axis=0),
            "outputs": at_outputs.sum(axis=0),
            "material_bias": is_material.T @ at_hidden,
            "material_outputs": is_material.T @ at_outputs,
            "output_bias": is_material.T @ error[:, 0],
        }

    def fit(self, inputs, materials, targets, rng):
        """AdamW, with a rate that falls to nothing. Returns the mean loss of the last epoch."""
        if self.mean is None:
            self.mean, self.spread = inputs.mean(0, np.float32), inputs.std(0, np.float32) + 0.25
        batches = [
            rows
            for _ in range(EPOCHS)
            for rows in np.array_split(rng.permutation(len(targets)), len(targets) // BATCH + 1)
        ]
        drift, size, losses = dict.fromkeys(self.weights, 0), dict.fromkeys(self.weights, 0), []
        for step, rows in enumerate(batches, start=1):
            loss, gradients = self.gradients(inputs[rows], materials[rows], targets[rows])
            losses.append(loss)
            rate = LEARNING_RATE * (1 - step / len(batches))
            for name, gradient in gradients.items():
                drift[name] = 0.9 * drift[name] + 0.1 * gradient
                size[name] = 0.999 * size[name] + 0.001 * gradient**2
                change = drift[name] / (np.sqrt(size[name] / (1 - 0.999**step)) + 1e-5)
                self.weights[name] -= rate * (change + DECAY * self.weights[name])
        return np.mean(losses[-len(batches) // EPOCHS :])

    def stored(self):
        """In integers, and for inputs as the kernel counts them."""
        weights = self.weights
        mean, spread = (np.zeros(INPUTS), np.ones(INPUTS)) if self.mean is None else (self.mean, self.spread)
        inputs = np.rint(SCALE * weights["inputs"] / spread[:, None]) / SCALE
        real = {
            "inputs": inputs,
            "hidden_bias": weights["hidden_bias"] + weights["material_bias"] - mean @ inputs,
            "outputs": weights["outputs"] + weights["material_outputs"],
            "output_bias": weights["output_bias"],
        }
        return {"version": 1} | {name: np.rint(SCALE * real[name]).astype(int).tolist() for name in real}


def fit(generations, executor):
    """Yields each generation's weights."""
    rng = np.random.default_rng(SEED)
    network, remembered = Network(rng), []
    for generation, (games, nodes) in enumerate(generations):
        task = partial(play_task, network.stored(), nodes, generation, games=min(games, GAMES_PER_TASK))
        remembered.append(joined(executor.map(task, range(-(-games // GAMES_PER_TASK)))))
        samples = joined(remembered[-REMEMBERED_GENERATIONS:])
        loss = network.fit(*samples, rng)
        print(f"Generation {generation + 1}: {len(samples[0]):,} positions, loss {loss:.4f}", flush=True)
        yield network.stored()


if __name__ == "__main__":
    (out,) = sys.argv[1:]
    with ProcessPoolExecutor() as pool:
        for stored in fit(GENERATIONS, pool):
            Path(out).write_text(json.dumps(stored, separators=(",", ":")) + "\n")
