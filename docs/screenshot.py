"""Takes the README's screenshot in real JupyterLab."""

from pathlib import Path

from tests.browser.lab import scratch_widget

if __name__ == "__main__":
    with scratch_widget("vn.play(seed=1, opponent='beginner')") as widget:
        widget.play("BR GR")
        widget.cell("RR").hover()
        area = widget.root.bounding_box()
        area["height"] += 8  # the line about keys sits on the lower border
        widget.page.screenshot(path=Path(__file__).with_name("play.png"), clip=area, animations="disabled")
