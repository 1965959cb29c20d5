"""`venables app` on this computer's loopback address, started as a user would."""

import os
import re
import secrets
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress

import psutil

from tests.browser.lab import PATIENCE, WINDOW, free_port
from tests.browser.site import Visitor


def wait_until(condition, seconds=PATIENCE / 1000):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


class App:
    def __init__(self, folder):
        self.folder, self.server = folder, None

    def start(self, *options, **variables):
        """Each start has a new port and a new token."""
        port, self.token = free_port(), secrets.token_hex(16)
        self.url = f"http://127.0.0.1:{port}/"
        self.link = f"{self.url}?token={self.token}"
        hidden = self.folder / ".jupyter"
        environment = os.environ | {
            f"JUPYTER_{kind}_DIR": str(hidden / kind) for kind in ("CONFIG", "DATA", "RUNTIME")
        }
        environment |= {"JUPYTER_TOKEN": self.token, "IPYTHONDIR": str(hidden), **variables}
        command = [sys.executable, "-m", "venables", "app", "--port", str(port), *options]
        self.server = subprocess.Popen(command, cwd=self.folder, env=environment)
        wait_until(lambda: self.server.poll() is not None or self.status("login"))
        assert self.server.poll() is None

    def stop(self):
        if self.server:
            self.server.terminate()
            self.server.wait(30)

    def status(self, path):
        try:
            return urllib.request.urlopen(self.url + path, timeout=30).status
        except urllib.error.HTTPError as error:
            return error.code
        except OSError:
            return None

    def kernels(self):
        """The process ids of those that are running."""
        found = set()
        for child in psutil.Process(self.server.pid).children():
            with suppress(psutil.NoSuchProcess):
                if "ipykernel_launcher" in child.cmdline():
                    found.add(child.pid)
        return found


@contextmanager
def visiting(browser, **device):
    """A browser profile of its own. The page must ask nothing of another host, and raise no error."""
    strays, errors = [], []
    with browser.new_context(**({"viewport": WINDOW, "reduced_motion": "reduce"} | device)) as context:
        context.route(
            re.compile(r"^https?://(?!127\.0\.0\.1:)"),
            lambda route: (strays.append(route.request.url), route.abort()),
        )
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield Visitor(page, touch=device.get("has_touch", False))
    assert (strays, errors) == ([], [])
