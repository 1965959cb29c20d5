"""The notebooks without a mouse, entered as the start page says."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.lab import Widget
from venables.classic.engine.game import replayed
from venables.classic.lessons.lesson import load_lesson
from venables.tirnoval.lessons import lesson as tirnoval_lesson


@contextmanager
def entered(lab, name):
    with lab.open(name, run=False) as page:
        expect(page.locator(".jp-MarkdownCell:focus")).to_have_count(1)
        page.keyboard.press("ArrowDown")
        expect(page.locator(".jp-CodeCell:focus")).to_have_count(1)
        page.keyboard.press("Control+Enter")
        widget = Widget(page, centered=False)
        go_to(widget, widget.root, "Tab", 2)
        yield widget


def up_to_first_prediction():
    """Of the tutorial's steps. Every kind is among them, and test_tutorial.py plays them all."""
    steps = load_lesson().steps
    predictions = (step for step in steps if step.exercise and step.exercise.goal.kind == "predict")
    return steps[: steps.index(next(predictions)) + 1]


def go_to(widget, control, key, presses=100):
    control.wait_for()
    for _ in range(presses):
        if control.evaluate("control => control === document.activeElement"):
            break
        widget.page.keyboard.press(key)
    expect(control).to_be_focused()


def choose(widget, control, key="ArrowRight"):
    go_to(widget, control, key)
    widget.press("Enter")


def test_each_kind_of_step_needs_only_the_arrows_and_enter(lab):
    steps = up_to_first_prediction()
    with entered(lab, "tutorials/01-the-game.ipynb") as widget:
        for step in steps:
            expect(widget.find("h3")).to_have_text(step.title)
            exercise = step.exercise
            if exercise and exercise.goal.kind == "predict":
                result = step.game.preview(exercise.goal.cell)
                for origin, _ in result.steps:
                    choose(widget, widget.button(f"{origin}: will stay"))
                choose(widget, widget.button("The turn ends" if result.ends_turn else "The turn goes on"))
            elif exercise:
                widget.steer(replayed(step.game.copy(), exercise.solution).history[-exercise.par :])
            elif step.game:
                widget.steer(step.game.history[-1:])
            expect(widget.find("progress")).to_have_attribute("value", str(steps.index(step) + 1))
            widget.press("Enter")


def test_a_page_of_tirnovals_tutorial_needs_only_the_arrows_and_enter(lab):
    with entered(lab, "tutorials/11-tirnoval.ipynb") as widget:
        choose(
            widget,
            widget.find(f"[data-previews='{tirnoval_lesson.load_lesson().pages[0].choices['target']}']"),
            "ArrowLeft",
        )
        expect(widget.find(".vn-note")).to_contain_text("That was the turn")
        widget.press("Enter")
        expect(widget.find("h3")).to_have_text(tirnoval_lesson.load_lesson().pages[1].title)


def test_the_sandbox_sets_pieces_and_cursors(lab):
    with entered(lab, "tutorials/08-sandbox-and-lessons.ipynb") as widget:
        choose(widget, widget.button("Square a1"), "Tab")
        assert "Black Tree on a1" in widget.pieces()
        go_to(widget, widget.button("Black Tree's cursor, on YR"), "Tab")
        widget.press("ArrowRight")
        expect(widget.button("Black Tree's cursor, on YG")).to_be_focused()


def test_a_widget_below_the_fold_comes_into_view_once_it_is_used(lab):
    with lab.open("tutorials/02-moving.ipynb") as page:
        widget = Widget(page, centered=False)
        expect(widget.find(".vn-plates")).not_to_be_in_viewport(ratio=0.99)
        widget.click("Next")
        expect(widget.find(".vn-note")).to_be_in_viewport(ratio=0.99)
