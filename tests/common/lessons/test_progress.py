"""Learners at the widgets: whose work it is, and that it is kept."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import venables as vn
from tests.support import ROOT, act, click_moves, refusal, shown_text
from venables.common.lessons.desk import Desk
from venables.common.lessons.markbook import Markbook
from venables.common.lessons.outline import Outline, OutlineStep
from venables.common.lessons.progress_file import FORMAT

SAMPLES = ROOT / "tests/samples"
ABOVE_PAR, AT_PAR = "YR YG YR YG YB YY AY", "YR YG YB YY AY"  # in exercise 14


def named(widget, name, question="rename"):
    act(widget, "ask", question)
    act(widget, "name", name)
    return act(widget, {"rename": "rename", "new": "new_learner"}[question])


def switched(widget, name):
    act(widget, "ask", "switch")
    (key,) = [
        other.file.name if other.file else other.progress.id
        for other in widget._screen.controller.learner.desk.others()
        if other.name == name
    ]
    return act(widget, "switch", key)


def exercises(path, *columns):
    table = vn.read_progress(path).query("attempts > 0")
    return table[["learner", "item", *columns]].to_numpy().tolist()


def test_without_progress_nothing_is_written_and_learners_stay_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget = vn.tutorial(exercise=1)
    click_moves(widget, "YB")
    assert "Ada Not being saved" in named(widget, "Ada")
    assert "Page 1 of 18" in named(widget, "Bob", "new")
    assert "Exercise 1 of 19" in switched(widget, "Ada")
    assert list(tmp_path.iterdir()) == []


def test_two_learners_on_one_widget(tmp_path):
    widget = vn.tutorial(exercise=1, progress=f"{tmp_path}/class/")
    assert "Unnamed learner ✓ Saved in class/unnamed-" in click_moves(widget, "YB")
    named(widget, "Ada")
    assert "Bob ✓ Saved in class/bob-" in named(widget, "Bob", "new")
    act(widget, "page", 4)
    click_moves(widget, "YR")
    act(widget, "ask", "new")
    act(widget, "name", " ADA ")
    assert "already a learner named ADA" in refusal(widget, "new_learner")
    assert exercises(tmp_path / "class", "done") == [
        ["Ada", "Exercise 1", True],
        ["Bob", "Exercise 1", False],
    ]
    assert shown_text(vn.tutorial(progress=tmp_path / "class")).startswith("Bob")


def test_opening_a_shared_folder_credits_nobody_and_leaves_no_stray_learner(tmp_path):
    named(vn.tutorial(progress=tmp_path), "Ada", "new")
    named(vn.tutorial(topic="Moving", progress=tmp_path), "Bob", "new")
    table = vn.read_progress(tmp_path)
    assert table.query("done")[["learner", "item"]].to_numpy().tolist() == [
        ["Ada", "Page 1"],
        ["Bob", "Page 5"],
    ]
    assert set(table.learner) == {"Ada", "Bob"}


@pytest.mark.parametrize("place", ["", "me.json"], ids=["folder", "file"])
def test_a_corrected_name_keeps_saving_in_a_second_widget(tmp_path, place):
    one, other = (vn.tutorial(exercise=number, progress=tmp_path / place) for number in (1, 2))
    named(one, "Adda")
    click_moves(other, "GB")
    named(one, "Ada")
    act(other, "reset")
    assert "Ada ✓ Saved" in click_moves(other, "BY")
    assert exercises(tmp_path, "attempts") == [["Ada", "Exercise 2", 2]]
    assert len(list(tmp_path.glob("[!.]*"))) == 1


@pytest.mark.parametrize("solver", ["Ada", "Bob"])
def test_a_widget_asks_who_is_working_after_a_change_in_another(tmp_path, solver):
    one, other = (vn.tutorial(exercise=1, progress=tmp_path) for _ in range(2))
    named(one, "Ada")
    named(one, "Bob", "new")
    assert "Who is working in this one?" in click_moves(other, "YB")
    assert exercises(tmp_path) == []
    if solver == "Ada":
        act(other, "stay")
    else:
        act(other, "switch", next(tmp_path.glob("bob-*")).name)
    act(other, "page", 4)
    click_moves(other, "YB")
    assert exercises(tmp_path) == [[solver, "Exercise 1"]]
    assert "Who is working" not in act(one, "turn_page", 1) + act(other, "turn_page", 1)


def test_a_tutorial_reopens_where_it_stopped_or_at_its_topic(tmp_path):
    act(vn.tutorial(page=6, progress=tmp_path), "turn_page", 1)
    for topic, page in ((None, 7), ("moving", 7), ("Turns", 9), (None, 7)):
        assert f"Page {page} of 18" in shown_text(vn.tutorial(topic=topic, progress=tmp_path))


def test_the_puzzles_reopen_with_the_same_puzzle(tmp_path):
    widget = vn.puzzles(progress=tmp_path)
    assert vn.puzzles(progress=tmp_path).game.position == widget.game.position
    act(widget, "difficulty", "medium")
    act(widget, "turn_page", 1)
    assert vn.puzzles(progress=tmp_path).game.position == widget.game.position
    click_moves(widget, widget._screen.controller.page.page.exercise.solution)
    assert "1 solved" in (text := shown_text(vn.puzzles(progress=tmp_path)))
    assert "Puzzle 3" in text
    assert "Easy · seed 1 Puzzle 1" in shown_text(vn.puzzles(seed=1, progress=tmp_path))


def test_attempts_add_up_across_sittings_and_copies_but_never_twice(tmp_path):
    def attempt(name):
        click_moves(vn.tutorial(exercise=2, progress=tmp_path / name), "GB")

    named(vn.tutorial(progress=tmp_path / "school.json"), "Ada")
    attempt("school.json")
    shutil.copy(tmp_path / "school.json", tmp_path / "home.json")
    attempt("school.json")
    attempt("home.json")
    shutil.copy(tmp_path / "home.json", tmp_path / "home (1).json")
    assert exercises(tmp_path, "attempts") == [["Ada", "Exercise 2", 3]]


def test_writers_at_the_same_time_lose_nothing(tmp_path):
    lesson, step = Outline("Endless"), OutlineStep("Puzzle 1", "One")
    desks = [Desk(tmp_path / "me.json") for _ in range(4)]

    def work(desk):
        markbook = Markbook(desk, lesson)
        for _ in range(15):
            markbook.record_attempt(step, solved=False)
        markbook.record_attempt(OutlineStep("Puzzle 2", str(id(desk))), solved=True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, desks))
    stored = Desk(tmp_path / "me.json").progress.marks_in(lesson)
    assert (stored.at(step).attempts, len(stored.entries)) == (60, 5)


@pytest.mark.parametrize(
    ("before", "moves", "hinted"), [("", 5, True), (ABOVE_PAR, 5, True), (AT_PAR, 5, False)]
)
def test_a_line_copied_from_the_solution_is_with_help_even_after_a_restart(tmp_path, before, moves, hinted):
    widget = vn.tutorial(exercise=14, progress=tmp_path)
    click_moves(widget, before)
    act(widget, "solution")
    text = click_moves(vn.tutorial(progress=tmp_path), AT_PAR)
    assert ("done with help" in text) == hinted
    assert exercises(tmp_path, "done", "moves", "hinted")[0][2:] == [True, moves, hinted]


@pytest.mark.parametrize("way_back", ["reset", "undo", "restart", None])
def test_a_prediction_entered_again_is_with_help(tmp_path, way_back):
    widget = vn.tutorial(exercise=3, progress=tmp_path)
    result = widget.game.preview("AG")
    if way_back:
        act(widget, "predict", "goes on" if result.ends_turn else "ends")
    if way_back == "restart":
        widget = vn.tutorial(progress=tmp_path)
    elif way_back:
        act(widget, way_back)
    for step in result.steps:
        act(widget, "pick", step.origin)
    act(widget, "predict", "ends" if result.ends_turn else "goes on")
    assert exercises(tmp_path, "done", "hinted")[0][2:] == [True, bool(way_back)]


def test_a_failed_save_is_shown_and_made_up_for(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    widget = vn.tutorial(exercise=1, progress=folder / "me.json")
    folder.rename(tmp_path / "pulled out")
    text = click_moves(widget, "YB")
    assert "Solved" in text
    assert "Not saved. Cannot write in" in text
    (tmp_path / "pulled out").rename(folder)
    assert "✓ Saved in stick/me.json" in act(widget, "turn_page", 1)
    assert exercises(folder, "done") == [["me", "Exercise 1", True]]


def test_a_file_that_became_anothers_is_left_alone(tmp_path):
    widget = vn.tutorial(exercise=1, progress=tmp_path / "me.json")
    shutil.copy(SAMPLES / "progress-v2.json", tmp_path / "me.json")
    assert "Not saved. me.json now holds the progress of Zoë" in click_moves(widget, "YB")
    assert (tmp_path / "me.json").read_bytes() == (SAMPLES / "progress-v2.json").read_bytes()


def test_a_damaged_file_of_the_last_learner_is_named_and_kept(tmp_path):
    named(vn.tutorial(progress=tmp_path), "Ada")
    (file := next(tmp_path.glob("ada-*"))).write_text("{")
    assert f"{file.name}, cannot be read" in act(vn.tutorial(progress=tmp_path), "turn_page", 1)
    assert file.read_text() == "{"


@pytest.mark.parametrize("name", ["Sam", None])
@pytest.mark.parametrize(
    ("sample", "message"),
    [("progress-v1.json", "holds the progress of Zoë"), ("game-v1.json", "not a venables progress file")],
)
def test_saving_spoils_no_other_file(tmp_path, name, sample, message):
    path = shutil.copy(SAMPLES / sample, tmp_path / sample)
    widget = vn.tutorial()
    if name:
        named(widget, name)
    act(widget, "file", str(path))
    assert message in refusal(widget, "save")
    assert "Not being saved" in shown_text(widget)
    assert path.read_bytes() == (SAMPLES / sample).read_bytes()


def test_resuming_mixes_nothing_in_and_upgrades_version_1_whole(tmp_path):
    path = shutil.copy(SAMPLES / "progress-v1.json", tmp_path / "zoë.json")
    widget = vn.tutorial(exercise=2)
    click_moves(widget, "BY")
    act(widget, "file", str(path))
    assert act(widget, "resume").startswith("Zoë ✓ Saved")
    assert json.loads(path.read_text("utf-8"))["version"] == FORMAT.version
    shutil.copy(SAMPLES / "progress-v1.json", tmp_path)
    assert exercises(tmp_path, "done", "attempts", "moves") == [["Zoë", "Exercise 1", True, 1, 1]]


@pytest.mark.parametrize("version", [2, 3])
def test_the_kept_samples_open_as_a_folder(tmp_path, version):
    shutil.copy(SAMPLES / f"progress-v{version}.json", tmp_path)
    act(vn.tutorial(progress=tmp_path / "later.json"), "turn_page", 1)
    shutil.copy(SAMPLES / "last-learner-v1.json", tmp_path / ".last-learner.json")
    text = shown_text(vn.tutorial(progress=tmp_path))
    assert text.startswith("Zoë")
    assert "Exercise 2 of 19" in text
    assert exercises(tmp_path, "done", "attempts", "hinted") == [
        ["Zoë", "Exercise 1", True, 1, False],
        ["Zoë", "Exercise 2", True, 2, True],
    ]
