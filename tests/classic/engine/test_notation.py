import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import venables as vn
from tests.support import MID_TURN, OPENING, STUCK_BOARD, STUCK_START, played


@pytest.mark.parametrize(
    "line", [OPENING, MID_TURN, f"{STUCK_BOARD} a1 - GG RR 2", f"{STUCK_BOARD} - b1 BG RR 1"]
)
def test_a_line_prints_as_it_was_read(line):
    assert str(vn.Position.parse(line)) == line


def test_a_position_is_readable_and_hashable():
    position = vn.Position.parse(MID_TURN)
    assert (position.board["a8"], position.board["H1"], position.board["a1"].word) == ("Y", "Y", "red")
    assert position.pieces == (("e2", "h4"), ("c4", "h8"))
    assert (position.cursors.of("second"), position.to_move) == ("BB", "first")
    assert position.trails == (("e1", "e2"), ("g4", "h4"))
    assert position in {played(vn.Game(STUCK_START), "RY RA GA BA YA").position}


@pytest.mark.parametrize(
    "text", ["GB", "gb", "G-B", "g>b", "g -> b", "green-to-blue", " Green to Blue\n", "G→B"]
)
def test_moves_as_people_type_them(text):
    assert vn.Move.parse(text) is vn.Move.GB


@pytest.mark.parametrize("text", ["", "G", "GX", "GBB", "green to purple", 7, None])
def test_unreadable_moves(text):
    with pytest.raises(vn.NotationError, match="is not a move"):
        vn.Game(OPENING).play(text)


@pytest.mark.parametrize(
    "messy",
    [
        MID_TURN.lower(),
        MID_TURN.upper(),
        "  " + MID_TURN.replace(" ", "\r\n\t") + "\n",
        MID_TURN.replace("/", " /\n").replace(",", ", ").replace("-", " - "),
        MID_TURN[:30] + "\n" + MID_TURN[30:],
        MID_TURN.replace("c4,h8", "h8,c4"),
    ],
)
def test_lines_as_people_paste_them(messy):
    assert str(vn.Position.parse(messy)) == MID_TURN


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (STUCK_BOARD, "6 fields"),
        (f"{STUCK_BOARD[9:]} a1 b1 GG GG 1", "this one has 7"),
        (f"X{STUCK_BOARD[1:]} a1 b1 GG GG 1", "Rank 8"),
        (f"{STUCK_BOARD} a9 b1 GG GG 1", "'a9' is not a square"),
        (f"{STUCK_BOARD} a1 a1 GG GG 1", "2 pieces stand on a1"),
        (f"{STUCK_BOARD} - - GG GG 1", "at least one piece"),
        (f"{STUCK_BOARD} a1 b1 GX GG 1", "'GX' is not a move"),
        (f"{STUCK_BOARD} a1 b1 GG GG 3", "1 or 2"),
        (f"{STUCK_BOARD} a1-a3 b1 GG GG 1", "jumps from a1 to a3"),
        (f"{STUCK_BOARD} a1-a2-a1 b1 GG GG 1", "enters a square twice"),
        (f"{STUCK_BOARD} a1-a2 b1 GG GG 2", "Only the side to move"),
        pytest.param("a" * 10**6, "at most 20,000 characters", id="huge"),
        (None, "line of text"),
    ],
)
def test_a_bad_line_names_its_fault(line, message):
    with pytest.raises(vn.NotationError, match=message):
        vn.Position.parse(line)


@given(
    st.integers(0, len(MID_TURN)), st.integers(0, 9), st.text(max_size=5) | st.text("ah18-,/ GB", max_size=5)
)
def test_a_damaged_line_is_read_or_refused(at, cut, inserted):
    with contextlib.suppress(vn.NotationError):
        position = vn.Position.parse(MID_TURN[:at] + inserted + MID_TURN[at + cut :])
        assert vn.Position.parse(str(position)) == position
