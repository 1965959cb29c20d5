from playwright.sync_api import expect

import venables as vn
from tests.browser.lab import Widget
from tests.common.lessons.test_editions import ONE, THREE, TWO, exercise, write
from venables.cli import main


def enter_name(widget, control, name, confirm):
    widget.click(widget.reach(control))
    widget.fill("Name", name)
    widget.click(confirm)
    expect(widget.find(".vn-learner b")).to_have_text(name)


def first_exercise(widget, move):
    widget.click("Contents")
    widget.click(widget.find(".vn-contents button").filter(has_text="Finish it"))
    widget.play(move)


def solved(folder):
    table = vn.read_progress(folder).query("attempts > 0")
    return table[["learner", "done", "attempts"]].to_numpy().tolist()


def test_two_learners_share_a_widget_and_find_their_places_in_a_new_kernel(lab):
    with lab.open("tutorials/01-the-game.ipynb") as page:
        widget = Widget(page, mouse=False)
        first_exercise(widget, "YB")
        enter_name(widget, "Give my name", "Adda", "Keep name")
        enter_name(widget, "Correct my name", "Ada", "Keep name")
        widget.click("Next")
        enter_name(widget, "New learner", "Bob", "Start")
        expect(widget.find("h3")).to_have_text("Welcome")
        first_exercise(widget, "YR")
        assert widget.fits_window()
    with lab.open("tutorials/01-the-game.ipynb") as page:
        widget = Widget(page, mouse=False)
        expect(widget.find(".vn-learner")).to_contain_text("Bob✓ Saved in progress/bob-")
        widget.play("YB")
        widget.click("Switch")
        widget.click("Ada")
        expect(widget.find("h3")).to_have_text("Save the game")
    assert solved(lab.folder / "progress") == [["Ada", True, 1], ["Bob", True, 2]]


def test_a_second_widget_asks_who_is_working_and_a_lessons_mistake_is_one_line(lab):
    (lab.folder / "typed.toml").write_text("version = 1\ntitle = “Mine”\n", "utf-8")
    tutorial = "vn.tutorial(exercise=1, progress='progress/')"
    with lab.open(lab.write(f"display({tutorial}, {tutorial})", "vn.tutorial('typed.toml')")) as page:
        mistake = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        expect(mistake).to_contain_text("straight quotes")
        assert len(mistake.inner_text().strip().splitlines()) == 1
        one = Widget(page, mouse=False)
        enter_name(one, "Give my name", "Ada", "Keep name")
        enter_name(one, "New learner", "Bob", "Start")
        other = Widget(page, 1, mouse=False)
        other.play("YB")
        other.click("Still Ada")
        other.play("YB")
    assert solved(lab.folder / "progress") == [["Ada", True, 1]]


def test_marks_outlast_an_edit_of_the_lesson_between_two_sittings(lab):
    lesson, report = lab.folder / "week1.toml", lab.folder / "class.html"
    write(exercise("Finsh it", ONE), exercise("Take one", TWO), file=lesson)
    code = "vn.tutorial('week1.toml', progress='progress/')"
    with lab.run(code) as page:
        widget = Widget(page, mouse=False)
        enter_name(widget, "Give my name", "Ada", "Keep name")
        widget.play(vn.shortest_capture(vn.Game(ONE)))
        widget.click("Next")
        widget.play(vn.shortest_capture(vn.Game(TWO)))
        widget.click("Back")

    write(exercise("Take one", THREE), exercise("Finish it", ONE), title="Week one", file=lesson)
    with lab.run(code) as page:
        widget = Widget(page, mouse=False)
        expect(widget.find("h3")).to_have_text("Finish it")
        expect(widget.root).to_contain_text("50% done")

    assert main(["progress", str(lab.folder / "progress"), "--out", str(report), "--overwrite"]) == 0
    with lab.browser.new_page() as page:
        page.goto(report.as_uri())
        expect(page.locator("h2")).to_have_text("Week one 2 steps")
        expect(page.locator("tbody .mark")).to_have_text(["·", "★"])
        expect(page.locator("ul.former")).to_have_text("Ada Former exercise 2, Take one: at par")
