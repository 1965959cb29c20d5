"""Marks outlast a teacher's edits, and never pass to another task, lesson or learner."""

import csv
import json
import os
import random
import shutil
from itertools import count, permutations
from pathlib import Path

import pytest

import venables as vn
from tests.common.lessons.test_progress import SAMPLES, named
from tests.support import act, click_moves, shown_text
from venables.cli import main
from venables.common.lessons.marks import Entry, Marks
from venables.common.lessons.matching import match_steps
from venables.common.lessons.outline import Outline, OutlineStep

ONE, TWO, THREE = (str(vn.scenario(name).start) for name in ("win", "grnblue", "draw"))
_DAYS = count(18_000)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def exercise(title, position, goal="capture", more=""):
    return f'[[exercise]]\ntitle = "{title}"\nposition = "{position}"\ngoal = "{goal}"\n{more}\n'


def page(title, text, more=""):
    return f'[[page]]\ntitle = "{title}"\ntext = "{text}"\n{more}\n'


def write(*steps, title="Week 1", file="week1.toml", more=""):
    """Each edition is a day younger than the one before."""
    Path(file).write_text(f'version = 1\ntitle = "{title}"\n{more}\n' + "".join(steps), "utf-8")
    os.utime(file, (written := next(_DAYS) * 86_400, written))
    return file


def solve(*numbers, file="week1.toml", progress="class/ada.json"):
    Path(progress).parent.mkdir(exist_ok=True)
    for number in numbers:
        widget = vn.tutorial(file, exercise=number, progress=progress)
        assert "Solved" in click_moves(widget, vn.shortest_capture(widget.game))
    return widget


def reopened(file="week1.toml", progress="class/ada.json"):
    return shown_text(vn.tutorial(file, progress=progress))


def done(columns=("item", "title")):
    return vn.read_progress("class").query("done")[list(columns)].to_numpy().tolist()


def reports(capsys):
    """The printed report, the page, and the rows of the CSV."""
    for name in ("out.html", "out.csv"):
        capsys.readouterr()
        assert main(["progress", "class", "--out", name, "--overwrite"]) == 0
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    return " ".join(capsys.readouterr().out.split()), Path("out.html").read_text("utf-8"), rows


@pytest.mark.slow
def test_retitling_inserting_and_reordering_keep_marks_and_the_bookmark(capsys):
    write(exercise("Finsh it", ONE), exercise("Take one", TWO))
    solve(2, 1)
    write(exercise("New", THREE), exercise("Second", TWO), exercise("Finish it", ONE), title="Week one")
    assert "Exercise 3 of 3 66% done" in reopened()
    assert done() == [["Exercise 2", "Second"], ["Exercise 3", "Finish it"]]
    printed, grid, (row,) = reports(capsys)
    assert printed.startswith("Week one (3 steps)")
    assert ("2 of 3" in printed, "2 of 3" in grid, "Week 1" in printed + grid) == (True, True, False)
    assert row["Week one: Exercise 3, Finish it"] == "at par"


@pytest.mark.parametrize(
    "changed",
    [
        exercise("Take one", THREE),
        exercise("Take one", TWO, more="within = 3"),
        exercise("Take one", TWO, more="rules = { icc_wraps = true }"),
        exercise("Take one", TWO, more='id = "again"'),
    ],
    ids=["position", "goal", "rules", "id"],
)
@pytest.mark.slow
def test_a_changed_task_starts_afresh_and_the_old_work_is_listed(changed, capsys):
    first = exercise("Finish it", ONE), exercise("Take one", TWO, more='id = "take"')
    write(*first)
    solve(1, 2)
    write(first[0], changed)
    assert "50% done" in reopened()
    assert done(["item", "in_lesson"]) == [["Exercise 1", True], ["Former exercise 2", False]]
    printed, grid, (row,) = reports(capsys)
    assert all(
        "Former exercise 2, Take one: at par" in text for text in (printed, grid, row["Week 1: former steps"])
    )
    write(*first)
    assert "All done" in reopened()
    assert done() == [["Exercise 1", "Finish it"], ["Exercise 2", "Take one"]]


@pytest.mark.parametrize(
    ("edited", "is_kept"),
    [
        (page("Colors", "All new."), True),
        (page("Hues", "Read them."), True),
        (page("Colours", "Read both."), True),
        (page("Hues", "All new.", 'id = "colors"'), True),
        (page("Hues", "All new."), False),
    ],
)
def test_a_page_of_text_is_known_by_its_title_its_text_or_its_id(edited, is_kept):
    write(page("Colors", "Read them.", 'id = "colors"'), exercise("Finish it", ONE))
    Path("class").mkdir()
    reopened()
    write(page("Before", "Inserted."), edited, exercise("Finish it", ONE))
    vn.tutorial("week1.toml", exercise=1, progress="class/ada.json")
    assert done(["item"]) == [["Page 2" if is_kept else "Former page 1"]]


def test_tirnovals_tasks_are_told_apart_too():
    text = (SAMPLES / "tirnoval-lesson-v1.toml").read_text("utf-8")
    Path("class").mkdir()

    def opened(edition):
        Path("odds.toml").write_text(edition, "utf-8")
        os.utime("odds.toml", (written := next(_DAYS) * 86_400, written))
        return vn.tirnoval.tutorial("odds.toml", exercise=1, progress="class/ada.json")

    act(opened(text), "answer", "4/6")
    opened(text.replace('title = "', 'title = "New: '))
    assert done(["item", "lesson"]) == [["Exercise 1", "New: Odds for beginners"]]
    opened(text.replace('target = "1D"\n', 'target = "1E"\n', 1))
    assert done(["item"]) == [["Former exercise 1"]]


@pytest.mark.slow
def test_two_lessons_with_one_title_stay_two():
    welcome = page("Welcome", "Good luck.")
    solve(1, file=write(welcome, exercise("Task", ONE), title="Homework", file="a.toml"))
    reopened(write(welcome, exercise("Task", TWO), title="Homework", file="b.toml"))
    assert done(["lesson", "item"]) == [["Homework (a.toml)", "Exercise 1"], ["Homework (b.toml)", "Page 1"]]


@pytest.mark.parametrize(("second_id", "lessons"), [("one", 1), ("two", 2)])
@pytest.mark.slow
def test_an_id_decides_where_the_content_cannot(second_id, lessons):
    solve(1, file=write(exercise("A", ONE), more='id = "one"'))
    other = exercise("B", TWO) if lessons == 1 else exercise("A", ONE)
    reopened(write(other, title="Other", file="other.toml", more=f'id = "{second_id}"'))
    assert vn.read_progress("class").lesson.nunique() == lessons


def test_an_id_that_two_steps_share_is_refused():
    with pytest.raises(vn.VenablesError, match=r"page 2 .*Page 1 has the id 'a' too"):
        vn.tutorial(write(page("A", "", 'id = "a"'), page("B", "", 'id = "a"')))


@pytest.mark.parametrize("order", list(permutations(["ada", "bob"])))
@pytest.mark.slow
def test_a_class_on_two_editions_gives_one_report_whoever_clicked_last(order):
    files = {
        "bob": write(
            exercise("Finsh it", ONE), exercise("Dropped", THREE), exercise("Take", TWO), file="old.toml"
        ),
        "ada": write(exercise("Take", TWO), exercise("Finish it", ONE), file="new.toml"),
    }
    for minute, name in enumerate(order):
        solve(1, 2, file=files[name], progress=(path := Path(f"class/{name}.json")))
        stored = json.loads(path.read_text("utf-8")) | {"active": f"2026-03-01T09:0{minute}+00:00"}
        path.write_text(json.dumps(stored))
    assert done(["learner", "lesson", "item", "title"]) == [
        ["ada", "Week 1", "Exercise 1", "Take"],
        ["ada", "Week 1", "Exercise 2", "Finish it"],
        ["bob", "Week 1", "Exercise 2", "Finish it"],
        ["bob", "Week 1", "Former exercise 2", "Dropped"],
    ]


@pytest.mark.slow
def test_a_late_copy_of_an_old_edition_does_not_become_the_newest():
    old = exercise("Old", ONE)
    solve(1, file=write(old))
    reopened(write(exercise("New", ONE)))
    solve(1, file=write(old), progress="class/bob.json")
    assert done(["learner", "title"]) == [["ada", "New"], ["bob", "New"]]


@pytest.mark.slow
def test_a_widget_that_is_still_open_on_the_old_edition_adds_to_the_new():
    write(exercise("Finsh it", ONE), exercise("Take", TWO))
    stale = solve(2)
    reopened(write(exercise("Take", TWO), exercise("Finish it", ONE)))
    act(stale, "page", 0)
    assert "All done" in click_moves(stale, vn.shortest_capture(stale.game))
    assert done(["title", "attempts"]) == [["Take", 1], ["Finish it", 1]]


@pytest.mark.parametrize("version", [1, 2])
def test_older_marks_carry_over_by_title_and_then_by_number(version):
    stored = json.loads((SAMPLES / f"progress-v{version}.json").read_text("utf-8"))
    solved = next(entry for entry in stored["entries"] if entry["item"] == "Exercise 1")
    steps = [
        {"item": f"Exercise {n}", "title": title} for n, title in enumerate(("A", "Old name", "Gone"), 1)
    ]
    stored["entries"] = [solved | step | {"lesson": "Week 1"} for step in steps]
    if version == 2:
        stored["outlines"] = {"Week 1": [step | {"topic": "", "exercise": True} for step in steps]}
        stored["bookmarks"] = {"Week 1": "Exercise 1"}
    Path("class").mkdir()
    Path("class/ada.json").write_text(json.dumps(stored))
    text = reopened(write(exercise("Fresh", THREE), exercise("Renamed", TWO), exercise("A", ONE)))
    assert f"Exercise {3 if version == 2 else 1} of 3" in text
    assert done() == [["Exercise 2", "Renamed"], ["Exercise 3", "A"], ["Former exercise 3", "Gone"]]


def test_marks_that_an_edit_had_hidden_in_version_2_come_back():
    stored = json.loads((SAMPLES / "progress-v2.json").read_text("utf-8"))
    before = vn.read_progress(SAMPLES / "progress-v2.json").query("done").title.tolist()
    for entry in stored["entries"]:
        entry["item"] = entry["item"].replace("Exercise ", "Exercise 1")
    Path("moved.json").write_text(json.dumps(stored))
    table = vn.read_progress("moved.json")
    assert (table.query("done").title.tolist(), table.in_lesson.all()) == (before, True)


@pytest.mark.parametrize("seed", range(30))
def test_through_any_edits_a_mark_stays_with_its_task(seed):
    rng, marks, solved = random.Random(seed), None, set()
    for _ in range(6):
        tasks = rng.sample("abcdefgh", rng.randint(1, 6))
        steps = (
            OutlineStep(f"Exercise {n}", rng.choice("XYZ"), task=task) for n, task in enumerate(tasks, 1)
        )
        outline = Outline("Lesson", tuple(steps))
        step = rng.choice(outline.steps)
        solved.add(step.task)
        news = Marks(outline, {step: Entry(done=True)})
        marks = marks.merged(news) if marks else news
        assert sorted(step.task for step in marks.entries) == sorted(solved)
        assert marks.merged(marks) == marks
        assert [entry.done for entry in marks.under(outline).counted] == [task in solved for task in tasks]


def test_titles_that_are_numbered_apart_are_no_typo():
    old, new = (OutlineStep("Page 1", f"Getting started, part {n}", task="") for n in (1, 2))
    assert match_steps([old], [new]) == {}


@pytest.mark.parametrize("names", [(None, None), ("Ada", None), ("Sam", "Sam")])
@pytest.mark.parametrize("teacher_clicks", [False, True])
@pytest.mark.slow
def test_pupils_who_got_one_course_folder_stay_apart(names, teacher_clicks):
    widget = vn.tutorial(write(exercise("One", ONE), exercise("Two", TWO)), progress="course/")
    if teacher_clicks:
        act(widget, "contents")
    Path("class").mkdir()
    for number, name in enumerate(names, start=1):
        shutil.copytree("course", folder := f"pupil{number}")
        widget = vn.tutorial("week1.toml", exercise=number, progress=f"{folder}/")
        click_moves(widget, vn.shortest_capture(widget.game))
        if name:
            named(widget, name)
        (file,) = Path(folder).glob("[!.]*")
        shutil.copy(file, f"class/progress ({number}).json")
    work = vn.read_progress("class").query("done").groupby("learner").title.agg(list)
    assert sorted(work) == [["One"], ["Two"]]


@pytest.mark.slow
def test_an_unnamed_file_counts_once_in_one_folder_and_twice_in_two():
    solve(1, file=write(exercise("One", ONE)), progress="class/progress.json")
    shutil.copy("class/progress.json", "class/progress (1).json")
    assert done(["learner"]) == [["progress"]]
    shutil.copytree("class", "other")
    assert list(vn.read_progress(["class", "other"]).learner) == [
        "progress (class/progress.json)",
        "progress (other/progress.json)",
    ]


def test_the_grid_names_every_step_with_someone_stuck_and_tells_pages_from_exercises(capsys):
    Path("class").mkdir()
    vn.tirnoval.tutorial(progress="class/ada.json")
    assert "Nobody has tried" in reports(capsys)[1]
    for number in range(1, 6):
        act(vn.tirnoval.tutorial(exercise=number, progress="class/ada.json"), "answer", "wrong")
    grid = reports(capsys)[1]
    assert grid.count("1 stuck and 0 with help") == 5
    assert ("<b>Page 1</b>" in grid, "<b>Ex. 1</b>" in grid) == (True, True)
