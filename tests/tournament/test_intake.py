"""Which file of a hand-in plays, what goes with it, and why others cannot."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import zipped
from venables.cli import main
from venables.common.files.downloads import entries_in
from venables.tournament.intake import BELONGS, LEFT_OUT, PLAYS, take_in

PLAY = "def play(game, rng): pass\n"


@pytest.fixture(params=["folder", "zip"])
def intake_of(request, tmp_path):
    def intake(files):
        if request.param == "zip":
            (tmp_path / "class.zip").write_bytes(zipped(files))
            return take_in(entries_in(tmp_path / "class.zip"), str)
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return take_in(entries_in(tmp_path), str)

    return intake


def test_each_hand_in_plays_or_has_its_reason(intake_of):
    intake = intake_of(
        {
            "al/bot.py": f"import base\n{PLAY}",
            "al/base.py": "",
            "al/test_bot.py": "from bot import play",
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


def fates_of(intake):
    return [*(fate for origin in intake.origins.values() for fate in origin.fates), *intake.others]


def test_an_earlier_tournaments_files_are_no_hand_in(tmp_path):
    (tmp_path / "out").mkdir()
    for name in ("al.py", "out/journal.jsonl", "out/games.csv"):
        (tmp_path / name).write_text(PLAY)
    intake = take_in(entries_in(tmp_path), str)
    assert (list(intake.origins), [fate.role for fate in intake.others]) == (["al"], [LEFT_OUT] * 2)


def test_only_player_py_wins_over_another_player_and_the_other_is_named(intake_of):
    intake = intake_of(
        {
            "al/starter_player.py": PLAY,
            "al/solution.zip": zipped({"player.py": PLAY}),
            "bo/starter_player.py": PLAY,
            "bo/solution.zip": zipped({"mine.py": PLAY}),
            "cy/player.py": PLAY,
            "cy/old/player.py": PLAY,
            "di/bot.py": PLAY,
            "di/solution.zip": b"cut off",
        }
    )
    assert intake.origins["al"].remarks == [
        "al/starter_player.py: It has a function play too, but solution.zip/player.py plays."
    ]
    assert {name: (fault.reason, fault.message) for name, fault in intake.left_out.items()} == {
        "bo": ("unclear", "It has several players: starter_player.py and solution.zip/mine.py."),
        "cy": ("unclear", "It has several players: old/player.py and player.py."),
    }
    assert intake.origins["di"].remarks == [
        "Left out di/solution.zip: It is no zip, or it is damaged or cut off."
    ]


OWNERS = ["{}", "al/{}", "al/old/{}", "Bo_7_assignsubmission_file/{}", "Bo_7_assignsubmission_file_{}"]
OWNERS += ["cy_8_4001_{}", "cy_8_4002_{}", "cy_LATE_8_4003_{}", "anon_Ab3xZ_4004_{}"]
FILE_NAMES = ["player.py", "player-1.py", "bot.py", "helper.py", "w.json", "w-2.json", "a.ipynb", ".hidden"]
CONTENTS = st.sampled_from([PLAY, f"import helper\nopen('w.json')\n{PLAY}", "", "def ("])
ZIPS = st.dictionaries(st.sampled_from([*FILE_NAMES, "長" * 99, "../up.py"]), CONTENTS, max_size=3)
DOWNLOADS = st.dictionaries(
    st.builds(str.format, st.sampled_from(OWNERS), st.sampled_from([*FILE_NAMES, "work.zip"])),
    st.tuples(CONTENTS, ZIPS),
    min_size=2,
    max_size=8,
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(DOWNLOADS, min_size=2, max_size=2))
def test_every_file_ends_up_in_one_place(tmp_path_factory, downloads):
    folder, ways = tmp_path_factory.mktemp("class"), []
    for number, download in enumerate(downloads):
        files = {name: zipped(inner) if ".zip" in name else text for name, (text, inner) in download.items()}
        (folder / f"{number}.zip").write_bytes(zipped(files))
        for name, (_, inner) in download.items():
            whole = f"{number}.zip/{name}"
            opened = {f"{whole}/{member.removeprefix('../')}" for member in inner if ".zip" in name}
            ways.append(({whole}, opened))
    intake = take_in(entries_in(folder), str)
    named = [fate.file for fate in fates_of(intake)]
    due = [name for whole, opened in ways for name in (whole if whole <= set(named) else opened or whole)]
    assert sorted(named) == sorted(due)
    for name, origin in intake.origins.items():
        roles = [fate.role for fate in origin.fates]
        assert roles.count(PLAYS) == (name in intake.files) != (name in intake.left_out)
        assert all(fate.note or name in intake.left_out for fate in origin.fates if fate.role == LEFT_OUT)
        if name in intake.files and roles.count(BELONGS):
            assert len(intake.files[name].belongings) == roles.count(BELONGS)


def test_a_dry_run_lists_the_files_and_runs_none(tmp_path, capsys):
    files = {"ada-7-bot.py": "1 / 0", "ada-7-w.json": "", "bo-8-essay.pdf": "", ".DS_Store": ""}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    pattern = r"(?P<student>\w+)-(?P<id>\d+)-(?P<file>.+)"
    words = [str(tmp_path / "class.zip"), "--pattern", pattern, "--out", str(tmp_path / "out")]
    assert main(["tournament", *words, "--dry-run"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "ada (id 7)",
        "  plays     ada-7-bot.py",
        "  belongs   ada-7-w.json",
        "bo (id 8): no player. There is no .py file, only essay.pdf.",
        "  left out  bo-8-essay.pdf",
        "Not hand-ins",
        "  left out  .DS_Store: It is hidden, or a tool has left it.",
    ]
    assert not (tmp_path / "out").exists()
