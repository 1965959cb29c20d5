import itertools
import re
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb

import venables as vn
from tests.support import MID_TURN, OPENING, groups
from venables.common.drawing.figure import to_figure
from venables.common.drawing.look import PALETTES
from venables.common.drawing.scene import Group, Rect, Scene, Text
from venables.common.drawing.svg import to_svg
from venables.common.drawing.typeset import text_lines


def scene_of(figure):
    return figure.axes[0].artists[0].scene


def pixels(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3]


def test_both_painters_put_a_nested_shape_in_the_same_place():
    scene = Scene(100, 100, (Group((Group((Rect(0, 0, 10, 5, fill="#ff0000"),), 5, 10),), 20, 30, 2),))
    rows, columns = np.nonzero((pixels(to_figure(scene)) == (255, 0, 0)).all(axis=2))
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (30, 49, 50, 59)
    assert re.findall(r'transform="(.*?)"', to_svg(scene)) == [
        "translate(20 30) scale(2)",
        "translate(5 10) scale(1)",
    ]


def test_text_stays_text_in_both_painters():
    text = r"<script>&$\frac$"
    scene = Scene(200, 40, (Text(100, 20, text),), text)
    root = ElementTree.fromstring(to_svg(scene))
    assert (root[-1].text, root.get("aria-label")) == (text, text)
    assert pixels(to_figure(scene)).min() < 100


def test_wrapped_text_keeps_its_words_and_its_margin():
    text = "Whatever stood on a landing square is removed. " * 5
    lines = text_lines(text, 200)
    assert " ".join(line.description for line in lines) == text.strip()
    assert all(pixels(to_figure(Scene(260, 20, line.shapes)))[:, 204:].min() == 255 for line in lines)


def test_a_game_shows_as_svg_with_an_image_fallback_and_stable_text():
    bundle = vn.Game(OPENING)._repr_mimebundle_()
    assert bundle["image/svg+xml"].count('class="vn-icc"') == 2
    assert " id=" not in bundle["image/svg+xml"]
    assert bundle["text/html"].startswith('<img src="data:image/svg+xml;base64,')
    assert bundle["text/plain"] == f"<Game at {OPENING}>"


def test_a_diagram_leaves_the_game_and_pyplot_alone():
    game = vn.Game(OPENING)
    figure = vn.diagram(game, move="AB")
    assert scene_of(figure).description == str(game.preview("AB"))
    assert (game.moves, plt.get_fignums()) == ((), [])


def test_a_diagram_draws_into_given_axes():
    figure, ax = plt.subplots()
    assert vn.diagram(vn.Position.parse(MID_TURN), ax=ax) is ax
    assert len(groups(scene_of(figure), "trail")) == 2
    plt.close(figure)


def test_letters_can_be_switched_off():
    def letters(**options):
        return len(re.findall(r">[RGBYA]</text>", to_svg(scene_of(vn.diagram(OPENING, **options)))))

    assert (letters(), letters(letters=False)) == (64 + 2 * 50, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"move": "RR"}, "legal moves are"),
        ({"palette": "pastel"}, "Unknown palette"),
        ({"shields": ("Gold Star", "gold star")}, "different shields"),
        ({"shields": "Gold Star"}, "two names"),
    ],
)
def test_bad_diagram_options(options, message):
    with pytest.raises(vn.VenablesError, match=message):
        vn.diagram(OPENING, **options)


# Full-severity matrices for linear RGB, after Machado, Oliveira and Fernandes (2009).
COLOR_VISION = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def closest_pair(palette, matrix):
    """The smallest CIELAB distance between two of the palette's colors, as such an eye sees them."""
    seen = np.clip(
        np.array([to_rgb(color) for color in palette.values()]) ** 2.2 @ np.transpose(matrix), 0, 1
    )
    x, y, z = np.cbrt(np.array([[0.434, 0.376, 0.19], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]) @ seen.T)
    lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
    return min(np.linalg.norm(a - b) for a, b in itertools.combinations(lab, 2))


@pytest.mark.parametrize("vision", COLOR_VISION)
def test_the_color_blind_palette_keeps_its_colors_apart(vision):
    assert closest_pair(PALETTES["colorblind"], COLOR_VISION[vision]) > 25
