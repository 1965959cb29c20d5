from playwright.sync_api import expect

from tests.browser.lab import PHONE, Widget
from tests.browser.site import Visitor
from tests.support import shields_of
from venables.classic.lessons.lesson import load_lesson
from venables.classic.lessons.puzzles import puzzle


def test_a_learner_clicks_through_the_whole_tutorial(lab):
    pages = load_lesson().steps
    with lab.open("tutorials/01-the-game.ipynb") as browser_page:
        widget = Widget(browser_page)
        for page in pages:
            expect(widget.find("h3")).to_have_text(page.title)
            if page.exercise and page.exercise.goal.kind == "predict":
                result = page.game.preview(page.exercise.goal.cell)
                for origin, _ in result.steps:
                    widget.click(f"{origin}: will stay")
                widget.click("The turn ends" if result.ends_turn else "The turn goes on")
                expect(widget.find(".vn-good")).to_contain_text("Just as you predicted")
            elif page.exercise:
                widget.play(page.exercise.solution)
                expect(widget.find(".vn-good")).to_contain_text("That is par")
            elif page.game and page.game.history:
                widget.play(page.game.moves[-1:])
                expect(widget.find(".vn-good")).to_contain_text(str(page.game.history[-1]))
                assert widget.pieces() == shields_of(page.game)
            assert widget.fits_window(), page.title
            if page is not pages[-1]:
                widget.click(widget.find(".vn-primary"))
        expect(widget.find("progress")).to_have_attribute("value", str(len(pages)))
        widget.click("Play a game")
        expect(widget.button("← Back to the tutorial")).to_be_visible()
        assert widget.fits_window()


def test_another_move_is_explained_and_can_be_taken_back(lab):
    with lab.run("vn.tutorial()", theme="Dark") as page:
        widget = Widget(page)
        widget.click("Contents")
        widget.click("8. Capturing")
        before = widget.pieces()
        widget.play("GR")
        expect(widget.find(".vn-astray")).to_contain_text("Green to red moves")
        widget.click("Try again")
        assert widget.pieces() == before
        widget.press("ArrowRight")
        expect(widget.find(".vn-good")).to_contain_text("captures on c4")
        widget.click("Reset")
        assert widget.pieces() == before
        widget.click("Back")
        expect(widget.find("h3")).to_have_text("Stepping the cursor")


def test_on_a_phone_a_match_fits_the_first_screen_and_a_verdict_leads_to_the_top(browser, site):
    # What a browser's own bars leave of the phone's screen.
    device = PHONE | {"viewport": {"width": 390, "height": 664}}
    with browser.new_context(**device, reduced_motion="reduce") as context:
        visitor = Visitor(context.new_page(), touch=True).open(f"{site.url}#play")
        for part in (".vn-status", ".vn-board", ".vn-control.vn-front", ".vn-messages"):
            expect(visitor.find(part)).to_be_in_viewport(ratio=0.99)
        expect(visitor.find(".vn-panel button").filter(visible=True)).to_have_text(["Undo", "Menu"])
        with visitor.in_menu():
            visitor.click("ICC map")
        expect(visitor.find(".vn-count")).to_have_count(25)
        visitor.click("Menu")
        visitor.page.evaluate("scrollTo(0, 400)")
        visitor.click("Start")
        expect(visitor.find(".vn-status")).to_be_in_viewport()

        visitor.click("Puzzles")
        visitor.choose("Difficulty", "save your piece")
        seed = int(visitor.find(".vn-prose .vn-muted").inner_text().split()[-1])
        visitor.play(puzzle(seed, 1, "save your piece").solution)
        visitor.page.evaluate("scrollTo(0, document.body.scrollHeight)")
        expect(visitor.find("h3")).not_to_be_in_viewport()
        visitor.click("Next puzzle")
        expect(visitor.find("h3")).to_have_text("Puzzle 2")
        expect(visitor.find("h3")).to_be_in_viewport()
