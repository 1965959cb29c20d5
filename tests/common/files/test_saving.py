import os
import stat
import sys

import pytest

import venables as vn
from venables import tirnoval
from venables.common.files.saving import new_scratch, put_in_place, write_bytes

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and pipes")


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
@pytest.mark.parametrize(("game", "load"), [(vn.Game.new(seed=1), vn.load), (tirnoval.Game(), tirnoval.load)])
def test_saving_goes_through_a_link_and_keeps_the_mode(tmp_path, game, load, mode):
    real, link = tmp_path / "shared/game.json", tmp_path / "link.json"
    real.parent.mkdir()
    real.touch()
    real.chmod(mode)
    link.symlink_to("shared/game.json")
    game.save(link)
    assert load(real).position == game.position
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, mode)


def test_a_link_to_nothing_yet_makes_its_file(tmp_path):
    (tmp_path / "link").symlink_to("real")
    write_bytes(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"


def test_a_private_file_is_private_while_it_is_written(tmp_path):
    (tmp_path / "mine").touch(0o600)
    assert stat.S_IMODE(new_scratch(tmp_path / "mine").stat().st_mode) == 0o600


@pytest.mark.parametrize("name", ["x" * 255, "名" * 85, ".hidden", "a b#?%*.json"])
def test_any_name_that_the_system_takes(tmp_path, name):
    vn.Game.new(seed=1).save(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (os.mkdir, "a folder"),
        (lambda path: os.mkfifo(path), "a pipe"),
        (lambda path: path.symlink_to(path), "symbolic links"),
    ],
)
def test_only_a_file_is_replaced(tmp_path, make, cause):
    make(tmp_path / "target")
    with pytest.raises(vn.VenablesError, match=cause):
        write_bytes(tmp_path / "target", b"new")
    assert [path.is_file() for path in tmp_path.iterdir()] == [False]


def test_a_refused_rename_leaves_the_scratch_file_to_its_owner(tmp_path):
    scratch = new_scratch(tmp_path / "target")
    scratch.write_text("games")
    (tmp_path / "target").mkdir()
    with pytest.raises(IsADirectoryError):
        put_in_place(scratch, tmp_path / "target")
    assert scratch.read_text() == "games"
