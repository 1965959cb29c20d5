import re

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, Widget
from venables.tirnoval.lessons.lesson import load_lesson


def test_the_whole_tutorial_is_played(lab):
    with lab.run("vn.tirnoval.tutorial(pace=0)") as page:
        widget = Widget(page)
        needed = sum(not step.optional for step in load_lesson().steps)
        for done, step in enumerate(steps := load_lesson().steps, start=1):
            widget.mouse = done <= 2
            expect(widget.find("h3")).to_have_text(step.title)
            assert widget.fits_window(), step.title
            if step.question:
                widget.click(widget.find(f"[data-action=answer][data-value='{step.question.answer}']"))
            for kind, choice in step.choices.items():
                worded = widget.button(re.compile(rf"^(From |Defend with )?{choice}\b"))
                widget.click(widget.find(f"[data-previews='{choice}']") if kind == "target" else worded)
            page.mouse.move(0, 0)
            expect(widget.find(".vn-latest")).to_contain_text(re.compile("is right|That was the turn"))
            expect(widget.find("progress")).to_have_attribute("value", str(min(done, needed)))
            assert widget.fits_window(), step.title
            if step is not steps[-1]:
                widget.click("Optional steps" if done == needed else widget.find(".vn-note .vn-primary"))


def test_a_game_against_the_computer_is_played_to_its_end(lab):
    game = "vn.tirnoval.Game(2, tokens={'red': '4A'}, marbles={'4A': '', '6': 'NN'}, seed=1)"
    with lab.run(f"vn.tirnoval.play(game={game}, players=[None, 'rush'])") as page:
        widget = Widget(page)
        widget.find("[data-previews='1D']").hover()
        expect(widget.find(".vn-note .vn-shown")).to_contain_text("You need a 3 or more. Chance: 4/6")
        page.mouse.move(0, 0)
        with widget.in_menu("Look and pace"):
            widget.choose("Pace", "0.05")
        waiting = widget.find(".vn-note button, .vn-note.vn-good").last
        for _ in range(200):
            waiting.wait_for(timeout=PATIENCE)
            if widget.find(".vn-good").count():
                break
            widget.click(waiting)
        expect(widget.find(".vn-good")).to_contain_text("wins by")
        assert widget.fits_window()
