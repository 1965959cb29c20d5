"""The sources of players, sound and broken."""

SOUND = """
import venables as vn

def play(game, rng):
    turns = vn.best_turns(game, count=3, nodes=NODES)
    return turns[rng.integers(len(turns))].moves if turns else rng.choice(game.legal_moves())
"""
# All that a file may do under plain Python.
NOISY = """
import faulthandler, io, multiprocessing, os, random, signal, subprocess, sys

sys.stdout.reconfigure(encoding="utf-8")
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
faulthandler.enable()
subprocess.run([sys.executable, "-S", "-c", ""], stdout=sys.stdout, check=True)

with multiprocessing.Pool(1) as pool:
    assert pool.map(len, ["ab"]) == [2]

def play(game, rng):
    print("<script>alert(1)</script>", __file__)
    os.write(1, b"past Python's own streams\\n")
    os.kill(os.getpid(), signal.SIGINT)  # as Ctrl-C does on Windows
    open("notes.txt", "w").write("mine")
    move = random.choice(game.legal_moves())
    game.play(move)
    return move
"""
# It fails at the second call of a turn, with a number that depends on what the first has drawn.
UNLUCKY_HELPER = """
import os

def choose(game, rng):
    open("here.txt")
    luck = rng.integers(10**9)
    if game.history and not game.history[-1].ends_turn:
        open(os.path.abspath(f"gone-{luck}.txt"))
    return min(game.legal_moves(), key=lambda move: game.preview(move).ends_turn)
"""
GAMBLER = """
import random, secrets
import numpy as np

taste, own, seeded, fresh = random.randrange(99), random.Random(), random.Random(1), np.random.default_rng()

def play(game, rng):
    draws = [it.random() for it in (own, seeded, fresh, np.random.default_rng(), np.random, random.Random())]
    print(taste, secrets.randbits(8), draws)
    return rng.choice(game.legal_moves())
"""
# Its ties go to chance, but it would rather wait than end a turn.
DITHERER = """
def play(game, rng):
    CURE
    quiet = [move for move in game.legal_moves() if not game.preview(move).ends_turn]
    return rng.choice(quiet or game.legal_moves())
"""


def doing(*lines):
    return "import os, sys, time\n\ndef play(game, rng):\n" + "".join(f"    {line}\n" for line in lines)


WANDERER = doing("return rng.choice(game.legal_moves())")
# For each player: its source, the reason for which it forfeits, and some of what it is told.
BROKEN = {
    "asks": (doing("return input()"), "error", 'File "asks.py", line 4'),
    "forgets": ("def play(game): pass", "error", "Take both"),
    "exits": (doing("sys.exit(3)"), "exit", "SystemExit"),
    "crashes": (doing("os._exit(3)"), "exit", "ended or crashed"),
    "cheats": (doing("return game.position.cursor"), "illegal", "returned"),
    "hoards": (
        doing("hoard = os.fork() or b'x' * 250 * 2**20  # in its child", "time.sleep(30)"),
        "memory",
        "more than 200 MB",
    ),
    "circles": (
        doing(
            "sum(range(20_000))  # so that its time is always up before its 5,000 moves",
            "quiet = [move for move in game.legal_moves() if not game.preview(move).steps]",
            "return (quiet or game.legal_moves())[0]",
        ),
        "endless",
        "walks in a circle",
    ),
}
# Two players of Tirnoval. The second does not move while there is a file `wait` beside it.
RACERS = {
    "al": doing("from venables import tirnoval", "return tirnoval.player('rush')(game, rng)"),
    "zed": doing(
        "from venables import tirnoval",
        "while os.path.exists(os.path.join(os.path.dirname(__file__), 'wait')): time.sleep(0.02)",
        "return tirnoval.player('builder')(game, rng)",
    ),
}
TYPO = "def play(game, rng:\n"


def sound(nodes):
    return SOUND.replace("NODES", str(nodes))


def folder_of(folder, **sources):
    folder.mkdir(exist_ok=True)
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, "utf-8")
    return folder
