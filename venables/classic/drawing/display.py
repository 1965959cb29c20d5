"""How a game shows itself as a cell's last line."""

from base64 import b64encode
from html import escape

from venables.classic.drawing.marks import move_marks
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table
from venables.classic.engine.game import Game
from venables.common.drawing.scene import Scene
from venables.common.drawing.svg import to_svg


def game_bundle(game: Game) -> dict[str, str]:
    table = Table(game.position, game.rules, Style(), trails=True)
    if game.history:
        table.on_board(move_marks(game.history[-1], landed=True))
    return scene_bundle(table.scene(), repr(game))


def scene_bundle(scene: Scene, text: str) -> dict[str, str]:
    svg = to_svg(scene)
    # An untrusted notebook drops SVG output, but keeps an image with a data address.
    address = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    image = f'<img src="{address}" alt="{escape(scene.description)}">'
    return {"image/svg+xml": svg, "text/html": image, "text/plain": text}
