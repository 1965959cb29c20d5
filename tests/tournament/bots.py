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
# For each player, its source and the reason for which it forfeits.
BROKEN = {
    "raises": (doing("return [][0]"), "error"),
    "asks": (doing("return input()"), "error"),
    "exits": (doing("sys.exit(3)"), "exit"),
    "crashes": (doing("os._exit(3)"), "exit"),
    "cheats": (doing("return game.position.cursor"), "illegal"),
    "hangs": (doing("while True: pass"), "time"),
    "hoards": (  # most of it while importing, since filling memory takes CPU time too
        "HOARD = b'x' * 320 * 2**20\n" + doing("more = b'x' * 90 * 2**20", "time.sleep(3)"),
        "memory",
    ),
    "circles": (
        doing(
            "sum(range(50_000))  # so that its time is always up before its 5,000 moves",
            "quiet = [move for move in game.legal_moves() if not game.preview(move).steps]",
            "return (quiet or game.legal_moves())[0]",
        ),
        "endless",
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
