import re

from playwright.sync_api import expect

import venables as vn
from tests.browser.lab import PATIENCE, Widget
from tests.support import ROOT, shields_of
from venables import tirnoval


def save_as(widget, name, section=None):
    with widget.in_menu(section):
        widget.fill("File", name)
        widget.click("Save")
        expect(widget.find(".vn-notice")).to_contain_text("Saved")


def load(widget, name, section=None):
    widget.click("Menu")
    if section and not widget.button("Load").count():
        widget.click(section)
    widget.fill("File", name)
    widget.click("Load")


def give_name(widget, seat, name, section=None):
    with widget.in_menu(section):
        widget.fill(f"Name for {seat}", name)


def begin_a_turn(widget):
    widget.click(widget.button(re.compile("would keep the turn")).first)


def test_venables_is_saved_in_mid_turn_from_each_side_and_loaded_in_a_new_kernel(lab):
    code = "vn.play(opponent='random', seed=1, pace=0.05)"
    with lab.run(code) as page:
        widget = Widget(page, mouse=False)
        give_name(widget, "Black Tree", "Zoë")
        begin_a_turn(widget)
        save_as(widget, "first.json")
        widget.click("New game")
        expect(widget.find(".vn-status")).to_have_text("Black Tree (Zoë) to move", timeout=PATIENCE)
        begin_a_turn(widget)
        save_as(widget, "second.json")

    with lab.open(lab.write(code)) as page:
        widget = Widget(page, mouse=False)
        for number, side in enumerate(("first", "second"), start=1):
            load(widget, f"{side}.json")
            game = vn.load(lab.folder / f"{side}.json")
            assert (game.position.to_move, game.history[-1].ends_turn) == (side, False)
            expect(widget.find(".vn-status")).to_have_text("Black Tree (Zoë) to move")
            expect(widget.find(".vn-score")).to_contain_text(f"Game {number}")
            assert widget.root.get_attribute("data-tick") is None
            mine = [piece.split()[-1] for piece in widget.pieces() if piece.startswith("Black Tree")]
            assert mine == sorted(game.position.pieces.of(side))

        old = ROOT / "tests/samples/game-v1.json"
        load(widget, str(old))
        expect(widget.find(".vn-question")).to_contain_text("Who plays which side?")
        assert widget.fits_window()
        widget.fill("Name for Red Stripe", "Bo")
        widget.click("Continue")
        expect(widget.root).to_contain_text("Bo: 0")
        assert widget.pieces() == shields_of(vn.load(old))


def test_tirnoval_is_saved_in_mid_turn_from_each_seat_and_loaded_in_a_new_widget(lab):
    code = "vn.tirnoval.play(seed=1, pace=0, dice='hand')"
    names, files = "Names and seats in this game", "Save or load"
    with lab.run(code) as page:
        widget = Widget(page, mouse=False)
        give_name(widget, "Green", "Zoë", names)
        widget.click(widget.find(".vn-note button").first)
        save_as(widget, "green.json", files)

        widget.click("Menu")
        widget.click("Colors, rules and dice of the new game")
        widget.choose("Green", "builder")
        widget.choose("Red", "")
        assert widget.fits_window()
        widget.click("I roll a real die")
        widget.click("Start")
        give_name(widget, "Red", "Bo", names)
        expect(widget.find(".vn-latest")).to_contain_text("Red (Bo): attack")
        widget.click(widget.button(re.compile("· sure")).first)
        expect(widget.find(".vn-latest")).to_contain_text("Red (Bo): carry how many")
        save_as(widget, "red.json", files)

    with lab.run(code) as page:
        widget = Widget(page, mouse=False)
        for color, seats in (
            ("green", "Green: Zoë · Red: rush"),
            ("red", "Game 2 · Green: builder · Red: Bo"),
        ):
            load(widget, f"{color}.json", files)
            decision = tirnoval.load(lab.folder / f"{color}.json").decision
            assert (decision.color, decision.kind in ("roll", "carry")) == (color, True)
            expect(widget.find(".vn-score")).to_have_text(seats)
            expect(widget.find(".vn-latest")).to_contain_text(f"{color.capitalize()} (")
            assert widget.root.get_attribute("data-tick") is None
