"""The sources of players, sound and broken."""

SOUND = """
import venables as vn

def play(game, rng):
    turns = vn.best_turns(game, count=3, nodes=NODES)
    return turns[rng.integers(len(turns))].moves if turns else rng.choice(game.legal_moves())
"""
NOISY = """
import os, random

def play(game, rng):
    print("<script>alert(1)</script>", game.position)
    os.write(1, b"past Python's own streams\\n")
    open("notes.txt", "w").write("mine")
    move = random.choice(game.legal_moves())
    game.play(move)
    return move
"""


def doing(*lines):
    return "import os, sys, time\n\ndef play(game, rng):\n" + "".join(f"    {line}\n" for line in lines)


WANDERER = doing("return rng.choice(game.legal_moves())")
# For each player: its source, the reason for which it forfeits, and some of what it is told.
BROKEN = {
    "raises": (doing("return [][0]"), "error", 'raises.py", line 4'),
    "asks": (doing("return input()"), "error", "EOFError"),
    "exits": (doing("sys.exit(3)"), "exit", "SystemExit"),
    "crashes": (doing("os._exit(3)"), "exit", "ended or crashed"),
    "cheats": (doing("return game.position.cursor"), "illegal", "returned"),
    "hangs": (doing("while True: pass"), "time", "used more than"),
    "hoards": (doing("hoard = b'x' * 250 * 2**20", "time.sleep(30)"), "memory", "more than 200 MB"),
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
UNFIT = {"typo": "def play(game, rng:\n", "helper": "LIMIT = 3\n"}


def sound(nodes):
    return SOUND.replace("NODES", str(nodes))


def folder_of(folder, **sources):
    folder.mkdir(exist_ok=True)
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, "utf-8")
    return folder
