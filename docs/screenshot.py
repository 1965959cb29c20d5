"""Takes the README's screenshot in real JupyterLab."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.lab import CHROMIUM_FLAGS, Widget, running_lab

if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        with (
            running_lab(Path(home), browser) as lab,
            lab.open(lab.write("vn.play(seed=1, opponent='beginner')")) as page,
        ):
            widget = Widget(page)
            widget.play("BR GR")
            widget.cell("RR").hover()
            widget.root.screenshot(path=Path(__file__).with_name("play.png"), animations="disabled")
