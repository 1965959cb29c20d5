import re

from playwright.sync_api import expect

import venables as vn
from tests.browser.lab import PATIENCE, Widget
from tests.classic.coach.test_coach import LEAVES_A_PIECE
from tests.support import MID_TURN, random_game, shields_of
from venables.classic.engine.game import first_moves
from venables.classic.lessons.puzzles import puzzle


def test_playing_the_computer_with_coaching_then_saving(lab):
    with lab.run("vn.play(seed=1, progress='progress/')") as page:
        widget = Widget(page, mouse=False)
        widget.choose("Opponent", "greedy")
        with widget.in_menu():
            widget.choose("Pace", "0.05")
        for aid in ("ICC map", "Threats", "Chances", "Hints", "Show the next move", "Show the route"):
            widget.click(aid)
        expect(widget.find(".vn-map")).to_have_count(2)
        expect(widget.find(".vn-attack")).to_have_count(1)
        assert widget.fits_window()

        route = widget.find(".vn-hint").inner_text().removeprefix("Route: ").split()
        widget.play(route)
        expect(widget.find(".vn-moves li")).to_have_count(2, timeout=PATIENCE)
        expect(widget.find(".vn-status")).to_have_text("Black Tree to move")
        widget.click("Menu")
        widget.fill("File", "against greedy.json")
        widget.click("Save")
        saved = vn.load(lab.folder / "against greedy.json")
        assert widget.pieces() == shields_of(saved)
        widget.click("Undo")
        assert widget.pieces() == shields_of(first_moves(saved, len(route) - 1))
        widget.click("Load")
        assert widget.pieces() == shields_of(saved)


def test_widgets_on_one_page_do_not_disturb_each_other(lab):
    computers = "vn.play(players=('greedy', 'planner'), seed=2, rules=vn.Rules(pieces=3), pace=0.05)"
    with lab.run(f"display(vn.play(seed=17), vn.play(seed=17), {computers})") as page:
        watched, idle, clicked = Widget(page, 2), Widget(page, 1), Widget(page, 0)
        with clicked.repainting():
            clicked.cell("BY").dblclick()
        clicked.press("ArrowUp")
        expect(clicked.find(".vn-moves li")).to_have_text(["Black Tree BY", "Red Stripe RG"])
        expect(idle.root).to_have_attribute("data-revision", "0")
        expect(watched.find(".vn-status")).to_have_text(re.compile("wins|Drawn"), timeout=PATIENCE)


def test_a_slip_is_taken_back_and_returns_as_a_puzzle(lab):
    match = f"vn.play(game={LEAVES_A_PIECE!r}, players=('random', None), coaching=True, progress='progress/')"
    with lab.run(match) as page:
        widget = Widget(page)
        widget.play("AB")
        expect(widget.find(".vn-astray")).to_contain_text("can now take f2")
        assert widget.fits_window()
        widget.press("Enter")
        expect(widget.find(".vn-moves")).to_have_text("No moves yet.")
    with lab.run("vn.puzzles(progress='progress/')") as page:
        widget = Widget(page)
        expect(widget.find("h3")).to_have_text("Your own turn, 1 of 1")
        widget.play("YY")
        expect(widget.find(".vn-good")).to_contain_text("Solved")


def test_a_puzzle_is_solved_saved_and_resumed(lab):
    with lab.run("vn.puzzles(seed=5)") as page:
        widget = Widget(page, mouse=False)
        widget.choose("Difficulty", "medium")
        widget.play(puzzle(5, 1, "medium").solution)
        expect(widget.find(".vn-good")).to_contain_text("That is par")
        assert widget.fits_window()
        widget.click("Save or resume")
        widget.fill("File or folder", "zoë.json")
        widget.click("Save")
    assert list(vn.read_progress(lab.folder / "zoë.json").learner) == ["zoë"]
    with lab.run("vn.puzzles()") as page:
        widget = Widget(page, mouse=False)
        widget.click("Save or resume")
        widget.fill("File or folder", "zoë.json")
        widget.click("Resume")
        expect(widget.find("h3")).to_have_text("Puzzle 2")


def test_replaying_reviewing_and_playing_on(lab):
    game = random_game(1, moves=60)
    game.save(lab.folder / "random.json")
    with lab.run("vn.replay('random.json', pace=0.05)") as page:
        widget = Widget(page)
        with widget.repainting():
            widget.root.get_by_label("Move", exact=True).fill("55")
        assert widget.pieces() == shields_of(first_moves(game, 55))
        widget.click("Autoplay")
        expect(widget.root.get_by_label("Move", exact=True)).to_have_value("60")
        widget.press("ArrowLeft")
        expect(widget.root).to_contain_text("Move 59 of 60")
        widget.click("Review")
        expect(widget.find(".vn-summary")).to_contain_text("mistake")
        widget.click(widget.find(".vn-summary button").first)
        verdict = widget.find(".vn-note p").inner_text()
        assert widget.fits_window()
        widget.click("Show the better line")
        expect(widget.find(".vn-route")).to_have_count(1)
        widget.press("ArrowRight")
        expect(widget.find(".vn-note")).to_contain_text("Move 1 of")
        widget.click("← Back to the replay")
        widget.click("Try this turn again")
        widget.click("Show the better line")
        expect(widget.find(".vn-route")).to_have_count(1)
        widget.click("← Back to the replay")
        widget.click("Play on from here")
        widget.click(widget.find("[data-action=move]").first)
        widget.click("← Back to the replay")
        expect(widget.find(".vn-note p")).to_have_text(verdict)


def test_the_sandbox_by_mouse_keys_and_clipboard(lab):
    with lab.run("vn.sandbox(seed=1)") as page:
        widget = Widget(page)
        widget.fill("Position", MID_TURN)
        widget.click("d4")
        widget.click("Red")
        widget.button("Square d4").focus()
        widget.press("ArrowUp")
        widget.press("Enter")
        widget.click("Copy")
        expect(widget.find(".vn-notice")).to_contain_text("Copied the position")
        position = vn.Position.parse(page.evaluate("navigator.clipboard.readText()"))
        assert (position.pieces.first, position.board["d5"]) == (("e2", "d4", "h4"), "R")
        assert widget.find(".vn-tie").count() > 0
        assert widget.fits_window()
        widget.click("Copy as lesson page")
        expect(widget.find(".vn-notice")).to_contain_text("Copied the lesson page")
        assert f'position = "{position}"' in page.evaluate("navigator.clipboard.readText()")
        widget.click("Play")
        widget.play("AA")
        expect(widget.find(".vn-moves li")).to_have_count(1)
