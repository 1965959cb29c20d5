from playwright.sync_api import expect

from tests.browser.lab import Widget
from tests.support import shields_of
from venables.classic.lessons.lesson import load_lesson


def test_a_learner_clicks_through_the_whole_tutorial(lab):
    pages = load_lesson().steps
    with lab.open("tutorials/01-the-game.ipynb") as browser_page:
        widget = Widget(browser_page)
        for page in pages:
            widget.mouse = page.topic == pages[0].topic or page is pages[-1]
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
    with lab.run("vn.tutorial()") as page:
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
