"""Takes the manual's pictures, in real JupyterLab and Chromium. The handout's needs `pdftoppm`."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

import venables as vn
from tests.browser.lab import chromium, scratch_widget
from tests.browser.site import PYODIDE, SUB_PATH, Visitor, serving
from venables.site.build import build

HERE = Path(__file__).parent
STARTER = (HERE.parent / "tutorials/starter_player.py").read_text("utf-8")
PLAYERS = {
    "starter": STARTER,
    "shallow": STARTER.replace("1_000", "30"),
    "thorough": STARTER.replace("1_000", "20_000"),
    "wanderer": "def play(game, rng):\n    return rng.choice(game.legal_moves())\n",
    "careless": STARTER.replace("if not turns:", "if not turns[2]:"),
}


def shoot(widget, name):
    area = widget.root.bounding_box()
    area["height"] += 8  # the line about keys sits on the lower border
    widget.page.screenshot(path=HERE / name, clip=area, animations="disabled")


def widgets():
    with scratch_widget("vn.play(seed=1, opponent='beginner')") as widget:
        widget.play("BR GR")
        widget.cell("RR").hover()
        shoot(widget, "play.png")
    game = "game = vn.tirnoval.Game(3, seed=2)\n"
    game += "for tile in '1D 1A 1B 2M 2C 2G'.split(): game.play(tile, roll=5)\n"
    with scratch_widget(f"{game}vn.tirnoval.play(game=game, players=[None, 'rush', 'builder'])") as widget:
        shoot(widget, "tirnoval.png")


def report(browser, folder):
    for name, source in PLAYERS.items():
        (folder / f"{name}.py").write_text(source, "utf-8")
    vn.tournament.run(
        folder, out=folder / "out", games=10, yardsticks=["greedy", "planner"], seed=1, progress=False
    )
    page = browser.new_page(viewport={"width": 960, "height": 860})
    page.goto((folder / "out/index.html").as_uri())
    page.screenshot(path=HERE / "report.png")
    page.get_by_role("link", name="shallow").first.click()
    page.screenshot(
        path=HERE / "player-page.png", full_page=True, clip={"x": 0, "y": 0, "width": 960, "height": 950}
    )


def site(browser, folder):
    build(folder / SUB_PATH, pyodide=PYODIDE)
    with serving(folder) as host:
        page = browser.new_page(viewport={"width": 1100, "height": 700})
        Visitor(page).open(host.url)
        page.screenshot(path=HERE / "site.png")


def handout(folder):
    vn.handout(None, folder / "handout.pdf")
    subprocess.run(["pdftoppm", "-gray", "-png", "-r", "55", "handout.pdf", "sheet"], cwd=folder, check=True)
    _, second, *_, rules, _ = map(Image.open, sorted(folder.glob("sheet*.png")))
    both = Image.new("L", (2 * rules.width + 12, rules.height + 8), "gray")
    for place, sheet in enumerate((second, rules)):
        both.paste(sheet, (4 + place * (sheet.width + 4), 4))
    both.save(HERE / "handout.png")


if __name__ == "__main__":
    vn.illustration("details3").savefig(HERE / "details3.png")
    widgets()
    with tempfile.TemporaryDirectory() as scratch, chromium() as chrome:
        report(chrome, Path(scratch))
        site(chrome, Path(scratch))
        handout(Path(scratch))
