"""The built site, served from a sub-path on this computer's loopback address, and a visitor to it."""

import base64
import gzip
import math
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, Widget
from tests.support import ROOT

PYODIDE = ROOT / "node_modules/pyodide"
SUB_PATH = "school/7b"
DRAGGED_FILE = """([name, content]) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([Uint8Array.from(atob(content), letter => letter.charCodeAt(0))], name));
    return dragged;
}"""


@cache
def compressed(content):
    return gzip.compress(content, 6)


class Host(SimpleHTTPRequestHandler):
    """Compresses as web hosts do, and notes each request with the bytes that answered it."""

    def send_head(self):
        ailment = self.server.ailment if self.path.endswith(self.server.ailing_file) else None
        if ailment == "silent":
            self.server.is_well.wait()
        if ailment in ("down", "silent"):
            return None  # the connection closes with no answer
        if isinstance(ailment, int):
            return self.send_error(ailment)
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if self.path.endswith("/") else file
        if not file.is_file():
            return super().send_head()
        content = file.read_bytes()
        body = compressed({"a web page": b"<html>Blocked", "damaged": content[:1000]}.get(ailment, content))
        self.server.requests.append((self.path, len(body)))
        self.send_response(200)
        is_unknown = file.suffix == ".wasm"  # as it is to many a school's server
        self.send_header("Content-Type", "application/octet-stream" if is_unknown else self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(body))
        self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        self.end_headers()
        return BytesIO(body[:1000] if ailment == "cut off" else body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(Host, directory=root))
        self.root, self.requests, self.is_well = Path(root), [], threading.Event()
        self.ailment, self.ailing_file = None, ""
        self.url = f"http://127.0.0.1:{self.server_port}/{SUB_PATH}/"

    @contextmanager
    def ailing(self, ailment, file=""):
        """The browser's own offline switch does not reach a service worker, so the host itself fails."""
        self.ailment, self.ailing_file = ailment, file
        self.is_well.clear()
        try:
            yield
        finally:
            self.ailment = None
            self.is_well.set()


@contextmanager
def serving(root):
    with Server(root) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Visitor(Widget):
    """Taps where the browser has a touch screen, and else clicks. Each action waits for its answer."""

    counter, last_tap = "data-turn", None

    def __init__(self, page, touch=False):
        self.page, self.root, self.touch = page, page.locator(".vn-site"), touch
        page.set_default_timeout(PATIENCE)

    def open(self, url=None):
        """Go to the address, or reload."""
        self.page.goto(url) if url else self.page.reload()
        return self.started()

    def started(self):
        expect(self.page.locator("#starting")).to_have_count(0, timeout=PATIENCE)
        expect(self.page.locator(".vn-silence")).to_be_empty()
        return self

    def click(self, control):
        control = self.button(control).first if isinstance(control, str) else control
        with self.repainting():
            if self.touch:
                self.pause_if_under_last_tap(control)
                control.tap()
            else:
                control.click()

    def pause_if_under_last_tap(self, control):
        """Two quick taps in one place are a double tap, which counts once."""
        control.scroll_into_view_if_needed()
        area, last = control.bounding_box(), self.last_tap
        self.last_tap = area["x"] + area["width"] / 2, area["y"] + area["height"] / 2
        if last and math.dist(self.last_tap, last) < 30:
            self.page.wait_for_timeout(300)

    def download(self, control):
        with self.page.expect_download() as started:
            self.click(control)
        return started.value

    def upload(self, label, *files):
        with self.repainting():
            self.root.get_by_label(label, exact=True).set_input_files(files)

    def drop(self, file):
        """Drag a file onto the page."""
        content = base64.b64encode(file.read_bytes()).decode()
        dragged = self.page.evaluate_handle(DRAGGED_FILE, [file.name, content])
        with self.repainting():
            self.find(".vn-drop").dispatch_event("drop", {"dataTransfer": dragged})

    def follow(self, fragment):
        with self.repainting():
            self.page.evaluate("fragment => location.hash = fragment", fragment)
