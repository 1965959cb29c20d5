import shutil

import pytest

import venables as vn
from tests.support import ROOT, act, click_moves, refusal, shown_text

SAMPLE = ROOT / "tests/samples/progress-v1.json"


def test_the_kept_sample_of_format_1_still_opens():
    (row,) = vn.read_progress(SAMPLE).itertuples()
    assert (row.learner, row.item, row.done, row.attempts, row.moves, row.par) == (
        "Zoë",
        "Exercise 1",
        True,
        1,
        1,
        1,
    )


def test_the_tutorial_resumes_at_the_first_thing_left(tmp_path):
    widget = vn.tutorial(progress=tmp_path / "me.json")
    act(widget, "turn_page", "1")
    assert "Page 3 of 18 5% done" in shown_text(vn.tutorial(progress=tmp_path / "me.json"))


def test_two_widgets_share_a_file_and_a_teacher_reads_the_class(tmp_path):
    lesson, puzzles = (
        vn.tutorial(exercise=2, progress=tmp_path / "sam.json"),
        vn.puzzles(seed=1, progress=tmp_path / "sam.json"),
    )
    click_moves(puzzles, puzzles._screen.controller.page.exercise.solution)
    for move in ("GB", "BY"):
        act(lesson, "reset")
        click_moves(lesson, move)
    shutil.copy(SAMPLE, tmp_path)
    shutil.copy(SAMPLE.with_name("game-v1.json"), tmp_path)
    (tmp_path / "._sam.json").write_bytes(b"\0\5")
    table = vn.read_progress(tmp_path)
    assert list(zip(table.learner, table.title, table.attempts, table.done, strict=True)) == [
        ("Zoë", "Finish it", 1, True),
        ("sam", "Save the game", 2, True),
        ("sam", "Puzzle 1", 1, True),
    ]
    assert "1 solved" in (text := shown_text(vn.puzzles(seed=1, progress=tmp_path / "sam.json")))
    assert "Puzzle 2" in text


def test_a_solution_that_was_shown_is_marked(tmp_path):
    widget = vn.tutorial(exercise=1, progress=tmp_path / "me.json")
    assert "YB" in act(widget, "solution")
    click_moves(widget, "YB")
    assert list(vn.read_progress(tmp_path).hinted) == [True]


@pytest.mark.parametrize(
    ("sample", "message"),
    [("progress-v1.json", "holds the progress of Zoë"), ("game-v1.json", "not a venables progress file")],
)
def test_saving_spoils_no_other_file(tmp_path, sample, message):
    path = shutil.copy(SAMPLE.with_name(sample), tmp_path / sample)
    widget = vn.tutorial()
    act(widget, "learner", "Sam")
    act(widget, "file", str(path))
    assert message in refusal(widget, "save")
    assert path.read_bytes() == SAMPLE.with_name(sample).read_bytes()


def test_a_learners_name_cannot_become_a_formula(tmp_path):
    (tmp_path / "a.json").write_text(SAMPLE.read_text("utf-8").replace("Zoë", "=1+1"))
    assert list(vn.read_progress([tmp_path / "a.json"]).learner) == ["'=1+1"]


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "a.json").write_text(
        SAMPLE.read_text("utf-8").replace('"done": true', '"done": "yes"'), "utf-8"
    )
    with pytest.raises(vn.VenablesError, match=r"a\.json: entry 1: done must be a bool"):
        vn.read_progress(tmp_path)
