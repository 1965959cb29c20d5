"""Any text gives a value or a VenablesError."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import venables as vn
from tests.support import MID_TURN, ROOT
from venables import tirnoval
from venables.classic.lessons.lesson import load_lesson

FILE_READERS = {
    "game-v1.json": vn.load,
    "lesson-v1.toml": load_lesson,
    "progress-v1.json": vn.read_progress,
    "progress-v2.json": vn.read_progress,
    "results-v1.csv": vn.read_results,
    "results-v1.parquet": vn.read_results,
    "results-v3.csv": vn.read_results,
    "tirnoval-board-v1.toml": tirnoval.Board.load,
    "tirnoval-game-v1.json": tirnoval.load,
    "tirnoval-lesson-v1.toml": tirnoval.tutorial,
    "tirnoval-results-v1.csv": vn.read_results,
    "tirnoval-results-v2.csv": vn.read_results,
}
TEXT_READERS = [
    vn.Move.parse,
    vn.Position.parse,
    vn.player,
    vn.scenario,
    tirnoval.Game,
    tirnoval.Board.default().notches,
]
splices = st.binary(max_size=6) | st.text('"[]{},;=.-019eE\n ', max_size=6).map(str.encode)


@pytest.mark.parametrize("read", TEXT_READERS, ids=lambda read: read.__qualname__)
@given(text=st.text() | st.text(MID_TURN))
def test_any_text(read, text):
    with contextlib.suppress(vn.VenablesError):
        assert read(text) is not None


@pytest.mark.parametrize("name", FILE_READERS)
@settings(max_examples=30)
@given(where=st.floats(0, 1), cut=st.sampled_from([0, 1, 3, 20, 10**6]), splice=splices)
def test_any_damage_to_a_file(tmp_path_factory, name, where, cut, splice):
    whole, path = (ROOT / "tests/samples" / name).read_bytes(), tmp_path_factory.getbasetemp() / name
    at = int(where * len(whole))
    path.write_bytes(whole[:at] + splice + whole[at + cut :])
    with contextlib.suppress(vn.VenablesError):
        assert FILE_READERS[name](path) is not None
