import pytest

import venables as vn
from tests.support import ROOT
from venables import tirnoval
from venables.tirnoval.engine.board import COLORS

BOARD = tirnoval.Board.default()
SAMPLE = ROOT / "tests/samples/tirnoval-board-v1.toml"
PATH = ["1D", "2N", "2M", "2L", "3I", "4F", "4E", "5C", "6"]


def test_55_tiles_with_140_side_pairs_and_40_corner_pairs():
    sides, contacts = (
        sum(len(BOARD.neighbors(t, sides_only=only)) for t in (*BOARD.tiles, "6")) // 2
        for only in (True, False)
    )
    assert (len(BOARD.tiles), sides, contacts - sides) == (55, 140, 40)
    assert BOARD.neighbors("6") == ("5A", "5B", "5C", "5D", "5E")
    assert BOARD.neighbors("2n", sides_only=True) == ("1D", "2M", "2O", "3J", "3K")


@pytest.mark.parametrize("sides_only", [False, True])
def test_the_sample_path_is_legal_and_the_shortest_way_in_is_six_turns(sides_only):
    game = tirnoval.Game("green", rules=tirnoval.Rules(sides_only=sides_only))
    assert [game.play(tile, roll=6).choices["target"] for tile in PATH] == PATH
    reached, turns = set(BOARD.gates("green")), 1
    while "6" not in reached:
        reached, turns = (
            {n for tile in reached for n in BOARD.neighbors(tile, sides_only=sides_only)},
            turns + 1,
        )
    assert turns == 6


def test_the_layout_meets_its_aims():
    greens = {tile: BOARD.notches(tile).count("green") for tile in BOARD.tiles}
    assert (BOARD.gates("green"), greens["1D"], greens["1E"]) == (("1D", "1E"), 0, 1)
    assert 10 <= sum(greens[tile] for tile in PATH[:-1]) <= 14
    assert [tile for tile, count in greens.items() if count >= 4] == ["2C", "3D", "4C"]
    for ring in "12345":
        tiles = [tile for tile in BOARD.tiles if tile[0] == ring]
        for place, tile in enumerate(tiles):
            rotated = [COLORS[(COLORS.index(color) + 1) % 5] for color in BOARD.notches(tile)]
            assert sorted(rotated) == sorted(BOARD.notches(tiles[(place + len(tiles) // 5) % len(tiles)]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_kept_sample_of_format_1_opens_however_it_was_saved_again(tmp_path, encoding):
    (tmp_path / "board.toml").write_text(SAMPLE.read_text().lower(), encoding=encoding, newline="\r\n")
    board = tirnoval.Board.load(tmp_path / "board.toml")
    assert tirnoval.Game(1, board=board).position.marbles["2C"] == "GGGG"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('2C = "GGGG"', '2C = "GGG"', "Tile 2C needs 4 letters"),
        ('2C = "GGGG"', "", "Tile 2C is missing"),
        ('2C = "GGGG"', "2C = 4", "Tile 2C needs 4 letters"),
        ('2C = "GGGG"', '2C = "GGGR"', "red has 54"),
        ("2C =", "2Z =", "'2Z' is not a tile"),
        ("version = 1", "version = 2", "Upgrade venables"),
    ],
)
def test_a_bad_layout(tmp_path, right, wrong, message):
    (tmp_path / "board.toml").write_text(SAMPLE.read_text().replace(right, wrong))
    with pytest.raises(vn.VenablesError, match=message):
        tirnoval.Board.load(tmp_path / "board.toml")
