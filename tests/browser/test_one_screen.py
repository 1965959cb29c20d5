"""On a small phone, the board, the mover's controls and the present message are in view after each tap."""

import re

import pytest

from tests.browser.lab import PHONE, Widget
from tests.browser.test_site import become, visiting
from tests.classic.coach.test_coach import LEAVES_A_PIECE

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 720}}
OUT_OF_VIEW = """panel => {
    const notebook = panel.closest(".jp-WindowedPanel-outer");
    const frame = notebook?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
    const parts = {
        board: ".vn-stage .vn-board, .vn-pentagon",
        controls: ".vn-stage .vn-control.vn-front, .vn-aside > .vn-note",
        message: ".vn-messages, .vn-note",
        stepping: "div:has(> .vn-stage) > .vn-playback",
    };
    return Object.entries(parts).flatMap(([name, selector]) => {
        const box = panel.querySelector(selector)?.getBoundingClientRect();
        if (!box) return name === "stepping" ? [] : [`no ${name}`];
        const shows = box.height && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
        return shows ? [] : [`${name} at ${box.top} to ${box.bottom}, of ${frame.top} to ${frame.bottom}`];
    });
}"""


def tap_through(widget, *taps):
    """A tap is a move, or else a button's name."""
    for tap in taps:
        is_move = isinstance(tap, str) and re.fullmatch("[RGBYA]{2}", tap)
        widget.click(
            widget.find(f"g[data-action][data-value$=' {tap}']") if is_move else widget.button(tap).first
        )
        assert widget.root.evaluate(OUT_OF_VIEW) == [], tap


@pytest.mark.parametrize(
    ("code", "taps"),
    [
        ("vn.tutorial(exercise=19)", ["Solution"]),
        (
            f"vn.play(game='{LEAVES_A_PIECE}', coaching=True)",
            ["Show the next move", "AB", "Show the reply", "Next move"],
        ),
        ("vn.puzzles(seed=1, difficulty='safe stop')", ["Solution"]),
        ("vn.tirnoval.play(seed=1, players=[None, None])", [re.compile("^1E ·")]),
        ("vn.tirnoval.tutorial(page=2)", [re.compile("^2M ·")]),
    ],
    ids=["tutorial", "match", "puzzles", "tirnoval match", "tirnoval tutorial"],
)
def test_in_jupyterlab(lab, code, taps):
    with lab.run(code, device=SMALL_PHONE) as page:
        tap_through(Widget(page), *taps)


def test_on_the_site(browser, site):
    with visiting(browser, SMALL_PHONE) as visitor:
        visitor.open(f"{site.url}#strategy")
        tap_through(visitor, "BB", "YA")
        visitor.follow("replay")
        visitor.find(".vn-summary b").wait_for()
        tap_through(
            visitor,
            "Next mistake",
            "Show the better line",
            "Next move",
            "← Back to the replay",
            "Try this turn again",
        )
        visitor.follow("tirnoval-replay")
        visitor.find(".vn-summary b").wait_for()
        tap_through(visitor, "Next mistake")
        visitor.follow("me")
        become(visitor, "Wolfeschlegelsteinhausenbergerdorff Max")
        boxes = [button.bounding_box() for button in visitor.find(".vn-sections > button").all()]
        edges = [edge for box in boxes for edge in (box["x"], box["x"] + box["width"])]
        assert [round(edge) for edge in edges] == sorted(map(round, edges))
        assert edges[-1] <= 390
