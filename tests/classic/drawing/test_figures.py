"""Whole turns, an author's marks, and figures for paper."""

import re
from functools import partial
from io import BytesIO
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from pypdf import PdfReader

import venables as vn
from tests.classic.drawing.test_drawing import pixels, scene_of
from tests.support import OPENING, groups, played, random_game
from venables import tirnoval
from venables.classic.drawing.board import center
from venables.classic.engine.board import SQUARES
from venables.classic.engine.game import split_turns
from venables.classic.lessons.pictures import picture_names
from venables.common.drawing.scene import Group, Text
from venables.common.drawing.svg import to_svg

DETAILS = vn.scenario("details3")


def texts(shapes):
    for shape in shapes:
        yield from texts(shape.shapes) if isinstance(shape, Group) else [shape] * isinstance(shape, Text)


@pytest.mark.parametrize("palette", ["standard", "print"])
def test_a_turn_shows_each_step_under_its_shifts_number_and_each_walk(palette):
    turns = [turn for seed in range(6) for turn in split_turns(random_game(seed, moves=150).history)]
    for turn in (turn for turn in turns if len(turn) > 1):
        scene = scene_of(vn.diagram(turn[0].before, move=[it.move for it in turn], palette=palette))
        shifts = [result for result in turn if result.steps]
        numbers = [text.text for text in texts(groups(groups(scene, "line")[0], "step"))]
        assert sorted(numbers) == sorted(str(n) for n, it in enumerate(shifts, 1) for _ in it.steps)
        (route,) = groups(scene, "route")
        assert len(groups(route, "walk")) == len({(it.before.cursor, it.move) for it in turn if not it.steps})
        assert len(",".join(text.text for text in texts(route.shapes)).split(",")) == max(len(shifts), 1)
        for role, count in (
            ("capture", len(turn[-1].captured)),
            ("sacrifice", sum(len(it.sacrificed) for it in turn)),
        ):
            assert len(groups(groups(scene, "line")[0], role)) == count


def test_a_turn_may_be_written_in_any_way():
    lines = ("GB BB BG", "green to blue, B>B, bg", list(DETAILS.moves))
    assert len({to_svg(scene_of(vn.diagram(DETAILS.start, move=line))) for line in lines}) == 1


@pytest.mark.parametrize("palette", ["standard", "print"])
def test_no_mark_hides_a_letter(palette):
    marks = {
        "arrows": {"a1-h8": "long label", "h1-a8": "x", "a4-h4": ""},
        "marks": dict.fromkeys(SQUARES[::3], "wide label"),
    }
    bare, marked = (
        vn.diagram(DETAILS.start, icc=False, palette=palette, **options)
        for options in ({}, marks | {"move": DETAILS.moves})
    )
    (board,) = scene_of(bare).shapes
    for figure in (bare, marked):
        figure.set_dpi(400)
    changed = (pixels(bare) != pixels(marked)).any(axis=2)
    (right, down), half = ((0, 0), 9) if palette == "print" else ((-17.5, 17), 3.2)
    for x, y in map(center, SQUARES):
        left, top = (
            4 * (origin + board.scale * (at - half))
            for origin, at in ((board.x, x + right), (board.y, y + down))
        )
        side = round(8 * half * board.scale)
        assert not changed[round(top) : round(top) + side, round(left) : round(left) + side].any()
    assert changed.mean() > 0.05


@pytest.mark.parametrize(
    ("draw", "arrow", "mark"),
    [
        (partial(vn.diagram, OPENING), "c3-c4", "f2"),
        (partial(tirnoval.diagram, tirnoval.Game(seed=1)), "1D-2N", "3I"),
    ],
)
def test_marks_go_by_name_and_labels_stay_text(draw, arrow, mark):
    svg = to_svg(scene_of(draw(arrows={arrow: "$a$"}, marks={mark.swapcase(): "<b>&"})))
    root = ElementTree.fromstring(svg)
    assert {"$a$", "<b>&"} <= {element.text for element in root.iter()}
    assert root[0].text.endswith(f"Arrows: {arrow.replace('-', ' to ')} $a$. Marked: {mark} <b>&.")
    spellings = (arrow, [arrow], [tuple(arrow.split("-"))], arrow.replace("-", " → "))
    assert len({to_svg(scene_of(draw(arrows=spelling))) for spelling in spellings}) == 1
    for options, message in (
        ({"marks": ["z9"]}, "marks: 'z9' is not a"),
        ({"arrows": [mark]}, "has a start and an end"),
        ({"arrows": [f"{mark}-{mark}"]}, "ends where it begins"),
        ({"marks": {mark: "x" * 13}}, "at most 12 characters"),
        ({"marks": 3}, "Give a list"),
    ):
        with pytest.raises(vn.VenablesError, match=message):
            draw(**options)


def test_a_diagram_shows_one_turn():
    with pytest.raises(vn.VenablesError, match=r"The turn ends with move 3.*vn\.strip"):
        vn.diagram(
            vn.Game.new(seed=1), move="BR GR RR " + played(vn.Game.new(seed=1), "BR GR RR").legal_moves()[0]
        )


@pytest.mark.slow
def test_print_is_gray_only():
    figures = [vn.illustration(name, palette="print") for name in picture_names()]
    figures += [tirnoval.illustration(name, palette="print") for name in ("setup", "quick_win")]
    figures += [
        vn.diagram(DETAILS.start, move=DETAILS.moves, arrows="a1-a2", marks="b2", palette="print"),
        vn.strip(random_game(1, moves=30), palette="print"),
        tirnoval.diagram(tirnoval.Game(seed=1), arrows="green-1D", marks="3I", palette="print"),
    ]
    assert not any(np.ptp(pixels(figure), axis=2).any() for figure in figures)


def test_a_strip_has_a_numbered_diagram_for_each_turn_on_seven_inches():
    game = random_game(1, moves=60)
    figure = vn.strip(game, turns=range(2, 6), palette="print")
    assert figure.get_figwidth() == pytest.approx(7, abs=0.02)
    headings = [ax.artists[0].scene.description[:13] for ax in figure.axes]
    assert headings == ["2. Red Stripe", "3. Black Tree", "4. Red Stripe", "5. Black Tree"]
    for options, message in (
        ({"turns": [0]}, "from 1 to"),
        ({"turns": 3}, "list or a range"),
        ({"columns": 0}, "columns"),
    ):
        with pytest.raises(vn.VenablesError, match=message):
            vn.strip(game, **options)


def test_a_pdf_has_real_fonts_an_svg_its_description_and_the_settings_stay():
    figure, settings, saved = vn.illustration("details3"), dict(mpl.rcParams), {}
    for kind in ("pdf", "svg"):
        figure.savefig(file := BytesIO(), format=kind)
        saved[kind] = file.getvalue()
    assert (b"/Type3" in saved["pdf"], b"/FontFile2" in saved["pdf"]) == (False, True)
    assert "Same Square stops c7" in re.search("<title>(.*?)</title>", saved["svg"].decode())[1]
    assert dict(mpl.rcParams) == settings
    with PdfPages(file := BytesIO()) as pages:
        pages.savefig(figure)
    assert "Black Tree" in PdfReader(file).pages[0].extract_text()


def test_a_lessons_page_takes_the_same_keys(tmp_path):
    page = f'[[page]]\ntitle = "P"\nposition = "{OPENING}"\narrows = ["c3-c4"]\nmarks = {{ f2 = "Here" }}\n'
    (file := tmp_path / "lesson.toml").write_text(
        f'version = 1\ntitle = "T"\n{page}{page.replace("P", "Q")}icc = false'
    )
    with_icc, alone = (vn.tutorial(file, page=number)._html for number in (1, 2))
    assert (">Here<" in with_icc, ">Here<" in alone, "vn-icc" in with_icc, "vn-icc" in alone) == (
        True,
        True,
        True,
        False,
    )
    vn.handout(file, tmp_path / "lesson.pdf")
    assert PdfReader(tmp_path / "lesson.pdf").pages[0].extract_text().count("Here") == 2
