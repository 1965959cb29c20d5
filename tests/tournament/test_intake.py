"""Which file of a hand-in plays, what goes with it, and why others cannot."""

import pytest

from tests.support import zipped
from venables.common.files.hand_ins import entries_in
from venables.tournament.intake import take_in

PLAY = "def play(game, rng): pass\n"


@pytest.fixture(params=["folder", "zip"])
def intake_of(request, tmp_path):
    def intake(files):
        if request.param == "zip":
            (tmp_path / "class.zip").write_bytes(zipped(files))
            return take_in(entries_in(tmp_path / "class.zip"), str)
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return take_in(entries_in(tmp_path), str)

    return intake


def test_each_hand_in_plays_or_has_its_reason(intake_of):
    intake = intake_of(
        {
            "al/bot.py": f"import base\n{PLAY}",
            "al/base.py": PLAY,
            "al/test_bot.py": "from bot import play",
            "al/starter_player.py": PLAY,
            "bo/old.py": PLAY,
            "bo/src/player.py": PLAY,
            "cy/one.py": PLAY,
            "cy/two.py": PLAY,
            "di/a.py": "class Bot:\n    def play(self, game, rng): pass",
            "di/b.py": "",
            "ed.py": PLAY,
            "ed.ipynb": "{}",
            "ed/essay.pdf": "",
            "fay.py.txt": PLAY,
            "out/journal.jsonl": "",
            "out/games.csv": "",
        }
    )
    assert {name: file.path.name for name, file in intake.files.items()} == {
        "al": "bot.py",
        "bo": "player.py",
        "ed": "ed.py",
    }
    assert {name: fault.cause for name, fault in intake.left_out.items()} == {
        "cy": "several",
        "di": "no function",
        "ed (ed)": "no function",
        "ed (ed.ipynb)": "notebook",
        "fay": "ending",
    }


def test_a_mended_helper_or_data_file_changes_only_its_own_player(intake_of):
    files = {
        "al.py": f"import search\n{PLAY}",
        "search.py": "open('data/book.txt')",
        "data/book.txt": "",
        "bo.py": f"import random\nopen('bo.json')\n{PLAY}",
        "cy/player.py": PLAY,
    }
    before = intake_of(files)
    assert before.helpers == {"data": ["al.py", "search.py"], "search.py": ["al.py"]}
    for name, owners in {
        "data/book.txt": ["al"],
        "bo.json": ["bo"],
        "cy/notes": ["cy"],
        "random.py": [],
    }.items():
        files[name] = "# mended"
        after = intake_of(files)
        assert [who for who, file in before.files.items() if file.digest != after.files[who].digest] == owners
        before = after
