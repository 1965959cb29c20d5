"""The widgets on a phone and a tablet, under a finger, a hasty mouse and a silent kernel."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import FAULTS, PHONE, TABLET, Widget, set_theme

WIDGETS = [
    "vn.play(seed=1, coaching=True, progress='progress/')",
    "vn.tutorial()",
    "vn.tutorial(exercise=3)",
    "vn.puzzles(seed=1)",
    "vn.replay(vn.scenario('details3').game(), review=True)",
    "vn.sandbox(seed=1)",
    "vn.explorer(seed=1)",
    "vn.tirnoval.play(seed=1)",
    "vn.tirnoval.tutorial(page=5)",
]
GALLERY = f"display({', '.join(WIDGETS)})"


def open_drawers_and_zoom(page):
    """A real click would first scroll to each, which is slow on this long page."""
    for index in range(len(WIDGETS)):
        widget = Widget(page, index, centered=False)
        for control in widget.find("[data-action=drawer], [data-action=zoom]").all():
            with widget.repainting():
                control.evaluate("control => control.click()")


def serious_violations(page, **options):
    found = Axe().run(page, context=".vn-panel", options={"resultTypes": ["violations"], **options})
    serious = [one for one in found.response["violations"] if one["impact"] in ("serious", "critical")]
    return [f"{one['id']}: {node['html'][:200]}" for one in serious for node in one["nodes"]]


def test_everything_can_be_read_and_tapped_on_a_phone_and_a_tablet_and_passes_axe(lab):
    def faults(smallest_square):
        widgets = {code: Widget(page, index, centered=False) for index, code in enumerate(WIDGETS)}
        found = {code: widget.root.evaluate(FAULTS, smallest_square)[:3] for code, widget in widgets.items()}
        return {code: faults for code, faults in found.items() if faults}

    def turn_into(device):
        page.set_viewport_size(device["viewport"])
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    # JupyterLab's side bars leave a phone 312 px, in which eight squares cannot have 40 px each.
    with lab.run(GALLERY, device=PHONE) as page:
        assert faults(35) == {}
        turn_into(TABLET)
        assert faults(40) == {}
        open_drawers_and_zoom(page)
        assert faults(40) == {}
        assert serious_violations(page) == []
        set_theme(page, "Dark")
        assert serious_violations(page, runOnly=["color-contrast"]) == []
        turn_into(PHONE)
        assert faults(35) == {}


def touch(page, control, *, hold=0, slide=0):
    """Put a finger on the control, perhaps hold it there or slide it up, and lift it."""
    area, screen = control.bounding_box(), page.context.new_cdp_session(page)
    x, y = area["x"] + area["width"] / 2, area["y"] + area["height"] / 2
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(hold)
    for step in range(10, slide, 10):
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y - step}]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_tap_plays_a_hold_previews_and_a_scroll_does_neither(lab):
    with lab.run("vn.play(game=vn.scenario('details1').start)", device=PHONE) as page:
        widget = Widget(page)
        board, control = widget.find(".vn-board"), widget.find(".vn-control.vn-front")
        widget.root.evaluate("panel => panel.scrollIntoView()")
        assert board.locator("svg").bounding_box()["width"] > 0.95 * widget.root.bounding_box()["width"]
        for part in (board, control, widget.find(".vn-messages")):
            expect(part).to_be_in_viewport(ratio=0.99)

        touch(page, widget.cell("GB"), hold=600)
        expect(widget.find(".vn-arrow").filter(visible=True)).to_have_count(3)
        expect(widget.find(".vn-note .vn-shown")).to_contain_text("Would keep the turn")
        top = board.bounding_box()["y"]
        touch(page, widget.cell("RG"), slide=120)
        page.wait_for_function(
            "top => document.querySelector('.vn-board').getBoundingClientRect().y < top", arg=top
        )
        with widget.repainting():
            widget.cell("GB").tap()
        expect(widget.find(".vn-moves li code")).to_have_text(["GB"])
        expect(widget.root).to_have_attribute("data-revision", "1")


def test_a_double_click_counts_once_and_fast_keys_all_count(lab):
    (lab.folder / "game.json").write_text("mine")
    with lab.run("vn.play(seed=1)") as page:
        widget = Widget(page)
        widget.root.focus()
        for _ in range(3):
            page.keyboard.press("ArrowUp")
        expect(widget.find(".vn-moves li code")).to_have_text(["BR GR− RR×"])
        widget.button("New game").dblclick()
        expect(widget.find(".vn-score")).to_contain_text("Game 2")
        widget.click("Menu")
        expect(widget.find(".vn-score")).to_contain_text("Game 2")
        widget.button("Save").dblclick()
        expect(widget.find(".vn-problem")).to_contain_text("already exists")
        widget.click("Menu")
    assert (lab.folder / "game.json").read_text() == "mine"


def test_a_widget_says_when_python_is_busy_and_when_it_is_gone(lab):
    wait = "import pathlib, time\nwhile not pathlib.Path('go').exists(): time.sleep(0.1)"
    with lab.open(lab.write("vn.play(seed=17)", wait), run=False) as page:
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        widget, warning = Widget(page), page.locator(".vn-silence")
        with widget.repainting():
            widget.cell("BY").click()
            expect(warning).to_contain_text("Python is not answering")
            (lab.folder / "go").touch()
        expect(warning).to_be_empty()
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(warning).to_contain_text("Run this cell again")
