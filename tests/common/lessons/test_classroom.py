"""A class as the teacher sees it."""

import csv
import json
import shutil
import subprocess
import sys

import pytest

import venables as vn
from tests.common.lessons.test_progress import SAMPLES, named
from tests.support import ROOT, act, click_moves, zipped
from venables.cli import main
from venables.common.files.hand_ins import gather, gather_uploads
from venables.common.lessons.classroom import read_class
from venables.common.lessons.marks import Entry
from venables.common.lessons.progress import Progress
from venables.common.lessons.progress_file import load_progress, save_progress
from venables.common.widgets.class_grid import class_page

OLD = (SAMPLES / "progress-v1.json").read_text("utf-8")
HOSTILE = "=1+1<script>"


@pytest.fixture
def folder(tmp_path):
    """Zoë has solved one exercise, another is stuck on it, Idle did nothing, and one file is cut off."""
    stuck = vn.tutorial(exercise=1, progress=tmp_path / "stuck.json")
    named(stuck, HOSTILE)
    click_moves(stuck, "YR")
    for name in ("zoë.json", "zoë (1).json", "zoë"):
        (tmp_path / name).write_text(OLD, "utf-8")
    (tmp_path / "idle.json").write_text(json.dumps(json.loads(OLD) | {"learner": "Idle", "entries": []}))
    (tmp_path / "cut.json").write_text(OLD[:-30], "utf-8")
    (tmp_path / "._zoë.json").write_bytes(b"\0\5")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\xff")
    shutil.copy(SAMPLES / "game-v1.json", tmp_path)
    return tmp_path


def test_the_table_has_every_item_for_everyone_and_names_a_damaged_file(folder):
    with pytest.warns(UserWarning, match="Left out") as said:
        table = vn.read_progress(folder)
    damaged, others = (str(warning.message) for warning in said)
    assert ("cut.json" in damaged, "cut off" in damaged) == (True, True)
    assert others == "Left out: 2 files with no progress: game-v1.json, photo.png"
    totals = table.groupby("learner").agg(
        rows=("done", "size"), done=("done", "sum"), tries=("attempts", "sum")
    )
    assert totals.T.to_dict("list") == {f"'{HOSTILE}": [37, 0, 1], "Idle": [37, 0, 0], "Zoë": [37, 1, 1]}


def test_a_download_names_unnamed_learners_and_those_who_handed_in_something_else(tmp_path):
    unnamed = json.dumps(json.loads(OLD) | {"learner": ""})
    files = {
        "Ada Byron_11_assignsubmission_file_/progress.json": unnamed,
        "Bo Li_12_assignsubmission_file_/work.zip": zipped({"progress.json": unnamed}),
        "Cy Ray_13_assignsubmission_file_/screen.png": "?",
    }
    (tmp_path / "week.zip").write_bytes(zipped(files))
    with pytest.warns(UserWarning, match=r"Cy Ray: There is no progress file, only screen\.png"):
        assert set(vn.read_progress(tmp_path / "week.zip").learner) == {"Ada Byron", "Bo Li"}


def test_only_damaged_files_are_an_error(tmp_path):
    (tmp_path / "a.json").write_text(OLD.replace('"done": true', '"done": "yes"'), "utf-8")
    with pytest.raises(vn.VenablesError, match=r"a\.json: entry 1: done must be a bool"):
        vn.read_progress(tmp_path)


def test_a_teachers_lesson_is_counted_whole(tmp_path):
    vn.tutorial(SAMPLES / "lesson-v1.toml", progress=tmp_path / "ada.json")
    assert list(vn.read_progress(tmp_path).done) == [True, False, False, False, False]


def test_copies_of_one_starter_file_and_namesakes_stay_apart(tmp_path):
    vn.tutorial(progress=tmp_path / "a.json")
    shutil.copy(tmp_path / "a.json", tmp_path / "b.json")
    (tmp_path / "home").mkdir()
    for file, name in (("a.json", "Ada"), ("b.json", "Sam"), ("home/c.json", "sam")):
        named(vn.tutorial(progress=tmp_path / file), name)
    classroom = read_class(gather(tmp_path), [])
    assert [member.label for member in classroom.members] == ["Ada", "Sam (b.json)", "sam (c.json)"]


def test_old_files_of_an_unknown_lesson_say_that_the_whole_is_unknown():
    assert "the 1 step that anyone reached" in class_page(
        read_class(gather_uploads([("zoë.json", OLD.encode())]), [])
    )


def test_a_shortest_solution_is_at_par_only_if_it_came_before_the_answer():
    own, helped = (
        Entry(answer_shown=shown).attempted("a", solved=True, moves=2, par=2) for shown in (False, True)
    )
    longer = Entry().attempted("a", solved=True, moves=3, par=2)
    assert [entry.at_par for entry in (own, helped, longer, longer.merged(helped))] == [
        True,
        False,
        False,
        False,
    ]


def test_the_command_prints_a_line_for_each_learner(folder, capsys):
    act(vn.puzzles(seed=1, progress=folder / "stuck.json"), "solution")
    assert main(["progress", str(folder)]) == 0
    out, err = capsys.readouterr()
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert lines[0] == "How to play Venables (37 steps)"
    assert lines[2].startswith(f"{HOSTILE} 0 of 37 0 0 20")
    assert lines[3:7] == ["Idle 0 of 37 0 0 –", "Zoë 1 of 37 1 0 – The game", "", "Puzzles (endless)"]
    assert "cut.json" in err


def test_the_grid_keeps_names_as_text_and_replaces_no_file_unasked(folder):
    for name in ("class.html", "class.csv"):
        command = ["progress", str(folder), "--out", str(folder / name)]
        assert [main(command), main(command), main([*command, "--overwrite"])] == [0, 1, 0]
    assert main(["progress", str(folder), "--out", str(folder / "class.pdf")]) == 1
    page = (folder / "class.html").read_text("utf-8")
    assert "<script" not in page
    assert "=1+1&lt;script&gt;" in page
    assert "<b>Exercise 1: Finish it</b><div>1 stuck and 0 with help, of 2 who tried" in page
    assert "cut.json" in page
    rows = csv.DictReader((folder / "class.csv").read_text("utf-8-sig").splitlines())
    first = {row["learner"]: row["How to play Venables: Exercise 1, Finish it"] for row in rows}
    assert first == {f"'{HOSTILE}": "stuck", "Idle": "not tried", "Zoë": "at par"}


@pytest.mark.slow
def test_the_command_needs_no_pandas(folder):
    code = (
        "import sys; sys.modules.update(pandas=None, numpy=None); from venables.cli import main; exit(main())"
    )
    command = [sys.executable, "-c", code, "progress", folder, "--out", folder / "class.html"]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    assert "Zoë" in (folder / "class.html").read_text("utf-8")


def test_pupils_who_began_from_one_untouched_file_stay_apart_without_names(tmp_path):
    vn.tutorial(progress=f"{tmp_path}/course/")
    for pupil in ("one", "two"):
        click_moves(
            vn.tutorial(exercise=1, progress=shutil.copytree(tmp_path / "course", tmp_path / pupil)), "YR"
        )
    course, one, two = (
        load_progress(next((tmp_path / name).glob("[!.]*.json"))) for name in ("course", "one", "two")
    )
    assert (len({course.id, one.id, two.id}), one.ids[0], two.ids[0]) == (3, course.id, course.id)


def test_copies_of_one_file_under_other_names_are_other_learners(tmp_path):
    ada = Progress(names=("Ada",))
    for names in (("Ada", "Ben"), ("Ada", "Cy")):
        save_progress(Progress(ada.ids, names), tmp_path / f"{names[-1]}.json")
    assert not ada.is_same_learner(Progress(ada.ids, ("Ben",)))
    assert [member.label for member in read_class(gather(tmp_path), []).members] == ["Ben", "Cy"]
