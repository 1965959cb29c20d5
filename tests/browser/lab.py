"""Real JupyterLab on this computer's loopback address, and notebooks opened in it."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from venables.classic.engine.icc import CURSOR_STEPS

# The address bar's popups take half a second of each new window. This list replaces Playwright's own, so
# it also names the features that would ask other hosts, or hold back a page.
_UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,PreconnectToSearch,OptimizationHints,MediaRouter,"
    "NetworkTimeServiceQuerying,Translate,HttpsUpgrades,PaintHolding,DestroyProfileOnBrowserClose,"
    "AvoidUnnecessaryBeforeUnloadCheckSync"
)
CHROMIUM_FLAGS = [
    f"--disable-features={_UNWANTED_FEATURES}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
WINDOW = {"width": 1280, "height": 720}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_SCREEN = {"width": 390, "height": 720}
TABLET = PHONE | {"viewport": {"width": 820, "height": 1180}}
PATIENCE = 90_000  # milliseconds
SCRATCH = "scratch.ipynb"

_KERNEL_READY = """name => {
    const widget = window.jupyterapp?.shell.currentWidget;
    const kernel = widget?.sessionContext?.session?.kernel;
    return widget?.context?.path === name
        && kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""

# Asked for before an action, it gives the page's faults once the attribute has changed.
_NEXT_REPAINT = """(root, [attribute, patience]) => {
    const before = root.getAttribute(attribute);
    window.repainted = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("no repaint came")), patience);
        new MutationObserver((_, observer) => {
            if (root.getAttribute(attribute) === before) return;
            observer.disconnect();
            resolve([...document.querySelectorAll("[data-fault]")].map(panel => panel.dataset.fault));
        }).observe(root, { attributes: true });
    });
    window.repainted.catch(() => {});
}"""
_CLOSE_NOTEBOOKS = """async kept => {
    for (const widget of [...jupyterapp.shell.widgets("main")]) {
        if (widget.context?.path === kept) {
            for (const cell of widget.model.cells) cell.outputs.clear();
        } else {
            await widget.sessionContext?.shutdown();
            widget.dispose();
        }
    }
}"""
_SET_LAST_CELL = (
    "code => jupyterapp.shell.currentWidget.content.widgets.at(-1).model.sharedModel.setSource(code)"
)
_RUN_ALL = "jupyterapp.commands.execute('notebook:run-all-cells')"
# The page's patience runs out a hundred times as fast.
HASTY_CLOCK = """{
    const wait = setTimeout;
    setTimeout = (deed, milliseconds, ...others) => wait(deed, milliseconds / 100, ...others);
}"""

# Whatever is too small to tap or read, or reaches past the widget's sides.
FAULTS = """(panel, smallestSquare) => {
    const edge = panel.getBoundingClientRect(), faults = [];
    for (const part of panel.querySelectorAll("*")) {
        const { width, height, left, right } = part.getBoundingClientRect();
        if (!width || !part.checkVisibility({ visibilityProperty: true })) continue;
        const least = part.matches("[data-action=square]") ? smallestSquare : 39.5;
        // A tile of the whole pentagon has a button that does the same.
        const tapped = part.matches("button, select, input, [data-action]:not(.vn-overview g)");
        if (tapped && Math.min(width, height) < least)
            faults.push(`small to tap: ${width} x ${height} ${part.outerHTML.slice(0, 120)}`);
        if (![...part.childNodes].some(node => node.data?.trim())) continue;
        const size = parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1);
        if (size < 10.95) faults.push(`small to read: ${size} ${part.textContent}`);
        if (!part.closest(".vn-zoomed") && (left < edge.left || right > edge.right))
            faults.push(`clipped: ${part.textContent}`);
    }
    if (panel.scrollWidth > panel.clientWidth) faults.push("scrolls sideways");
    return [...new Set(faults)];
}"""

# Whichever of the board, the mover's controls and the present message is off the screen.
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


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def chromium_path():
    """The headless shell comes first, since it is the same engine without the cost of a window."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=[*CHROMIUM_FLAGS, *flags])


@contextmanager
def scratch_widget(code):
    """A widget in a JupyterLab of its own, for scripts."""
    with (
        chromium() as browser,
        tempfile.TemporaryDirectory() as home,
        running_lab(Path(home), browser) as lab,
        lab.open(lab.write(code)) as page,
    ):
        yield Widget(page)


@contextmanager
def running_lab(home, browser):
    """Starts `venables lab` as a user would, with Jupyter's own folders kept inside `home`."""
    port = free_port()
    lab = Lab(home, port, browser)
    folders = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    environment = os.environ | folders | {"IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": lab.token}
    command = [
        *(sys.executable, "-m", "venables", "lab", str(lab.folder)),
        *("--no-browser", "--ip", "127.0.0.1", "--port", str(port)),
        "--ServerApp.port_retries=0",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    lab.set("apputils-extension/notification", fetchNews="false", checkForUpdates=False)
    lab.set("docmanager-extension/plugin", autosave=False)  # two windows may hold the scratch notebook
    with (home / "lab.log").open("w") as log:
        server = subprocess.Popen(command, env=environment, cwd=home, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not lab.answers():
            assert server.poll() is None, (home / "lab.log").read_text()
            assert time.monotonic() < deadline, (home / "lab.log").read_text()
            time.sleep(0.1)
        yield lab
    finally:
        lab.close_windows()
        server.terminate()
        server.wait(30)


class Lab:
    def __init__(self, home, port, browser):
        self.home, self.folder, self.browser = home, home / "work", browser
        self.url, self.token = f"http://127.0.0.1:{port}", secrets.token_hex(16)
        self._windows = {}

    def request(self, path, method="GET"):
        request = urllib.request.Request(f"{self.url}{path}?token={self.token}", method=method)
        with urllib.request.urlopen(request, timeout=30) as response:
            return json.loads(response.read() or "null")

    def answers(self):
        try:
            return bool(self.request("/api/status"))
        except OSError:
            return False

    def set(self, plugin, **settings):
        path = self.home / "CONFIG/lab/user-settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))

    def write(self, *cells, name=None):
        """A new notebook of code cells. Returns its name."""
        name = name or f"{secrets.token_hex(4)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        code = [nbformat.v4.new_code_cell(cell) for cell in ("import venables as vn", *cells)]
        nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), self.folder / name)
        return name

    @contextmanager
    def run(self, code, device=None):
        """Like `open`, but the notebook and its kernel outlast the test, since they take seconds to start."""
        if not (self.folder / SCRATCH).exists():
            self.write("", name=SCRATCH)
        with self.open(SCRATCH, run=False, device=device) as page:
            page.evaluate(_SET_LAST_CELL, f"import ipywidgets; ipywidgets.Widget.close_all()\n{code}")
            page.evaluate(_RUN_ALL)
            yield page

    @contextmanager
    def open(self, name, run=True, device=None):
        """The browser page of a notebook whose cells have all been started, in a new kernel.

        JupyterLab takes seconds to load, so tests on the same device share one window while they pass.
        """
        device = device or {"viewport": WINDOW}
        if not (page := self._windows.pop(str(device), None)):
            page = self._new_window(name, device)
        else:
            page.evaluate(
                "async path => { await jupyterapp.commands.execute('docmanager:open', { path }) }", name
            )
        try:
            page.wait_for_function(_KERNEL_READY, arg=name)
            set_theme(page, "Light")
            if run:
                page.evaluate(_RUN_ALL)
            address = page.url
            yield page
            assert_no_fault(page)
            if page.url == address:
                page.evaluate(_CLOSE_NOTEBOOKS, SCRATCH)
                page.mouse.move(0, 0)
                self._windows[str(device)] = page
        finally:
            if page not in self._windows.values():
                page.context.close()
            for session in self.request("/api/sessions"):
                if session["path"] != SCRATCH:
                    self.request(f"/api/sessions/{session['id']}", "DELETE")

    def _new_window(self, name, device):
        permissions = ["clipboard-read", "clipboard-write"]
        context = self.browser.new_context(**device, permissions=permissions, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE)
        self.set("apputils-extension/themes", theme="JupyterLab Light")
        page = context.new_page()
        page.goto(f"{self.url}/doc/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}")
        page.wait_for_function(_KERNEL_READY, arg=name)
        return page

    def close_windows(self):
        for page in self._windows.values():
            page.context.close()


def set_theme(page, theme):
    name = f"JupyterLab {theme}"
    if page.locator("body").get_attribute("data-jp-theme-name") != name:
        page.evaluate("theme => { jupyterapp.commands.execute('apputils:change-theme', { theme }) }", name)
        page.locator(f"body[data-jp-theme-name='{name}']").wait_for(state="attached")
        page.locator("#jupyterlab-splash").wait_for(state="detached")


def assert_no_fault(page):
    """Fails if any widget has met an unknown action, or an error other than a user's mistake."""
    faults = page.locator("[data-fault]").evaluate_all("all => all.map(panel => panel.dataset.fault)")
    assert not faults, faults


class Widget:
    """One widget on a page. Every action waits for the repaint that answers it.

    Without the `mouse`, it clicks as a screen reader does, which takes JupyterLab half the time.
    """

    counter = "data-revision"

    def __init__(self, page, index=0, centered=True, mouse=True):
        self.page, self.root, self.mouse = page, page.locator(".vn-panel").nth(index), mouse
        self.root.wait_for(state="attached")
        if centered:
            self.root.evaluate("panel => panel.scrollIntoView({block: 'center'})")

    @contextmanager
    def repainting(self):
        self.root.evaluate(_NEXT_REPAINT, [self.counter, PATIENCE])
        yield
        faults = self.page.evaluate("window.repainted")
        assert not faults, faults

    def find(self, selector):
        return self.root.locator(selector)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=isinstance(name, str))

    def cell(self, move):
        return self.find(f"[data-action=move][data-value$=' {move}']")

    def click(self, control):
        control = self.button(control) if isinstance(control, str) else control
        with self.repainting():
            if self.mouse:
                control.click()
            else:
                control.filter(visible=True).dispatch_event("click")

    @contextmanager
    def in_menu(self, section=None):
        self.click("Menu")
        if section and self.button(section).get_attribute("aria-expanded") == "false":
            self.click(section)
        yield
        if self.button("Menu").get_attribute("aria-expanded") == "true":
            self.click("Menu")

    def reach(self, name):
        """A button, for which a phone must open the menu."""
        if not self.button(name).count():
            self.click("Menu")
        return self.button(name)

    def play(self, moves):
        for move in moves.split() if isinstance(moves, str) else moves:
            self.click(self.cell(move))

    def tap_keeping_all_in_view(self, *taps):
        """A tap is a move, or else a button's name."""
        for tap in taps:
            is_move = isinstance(tap, str) and re.fullmatch("[RGBYA]{2}", tap)
            self.click(
                self.find(f"g[data-action][data-value$=' {tap}']") if is_move else self.button(tap).first
            )
            assert self.root.evaluate(OUT_OF_VIEW) == [], tap

    def press(self, key):
        with self.repainting():
            self.page.keyboard.press(key)

    def steer(self, results):
        """Make these moves with the arrow keys."""
        for result in results:
            steps = CURSOR_STEPS[False][result.before.cursor]
            self.press(next(f"Arrow{way.title()}" for way in steps if steps[way] == result.move))

    def choose(self, label, value):
        with self.repainting():
            self.root.get_by_label(label, exact=True).select_option(value)

    def fill(self, label, text):
        field = self.root.get_by_label(label, exact=True)
        with self.repainting():
            field.fill(text)
            field.blur()

    def pieces(self):
        return sorted(
            self.find(".vn-piece").evaluate_all("all => all.map(piece => piece.getAttribute('aria-label'))")
        )

    def fits_window(self):
        """Whether all of it shows at once, with no scrolling in either direction."""
        return self.root.evaluate(
            """panel => panel.offsetHeight <= panel.closest('.jp-WindowedPanel-outer').clientHeight
                && panel.scrollWidth <= panel.clientWidth"""
        )
