"""Playwright cannot drive an ordinary Firefox, so this speaks WebDriver BiDi to it."""

import json
import re
import subprocess
import time
from contextlib import closing, contextmanager

import websocket

from tests.browser.lab import PATIENCE


class Firefox:
    def __init__(self, connection):
        self._connection = connection
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._connection.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def _evaluate(self, script):
        return self._send(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False
        )

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def click(self, selector):
        element = self._evaluate(f"document.querySelector({selector!r})")["result"]
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", context=self._tab, actions=[mouse])

    def comes_to_show(self, words):
        deadline = time.monotonic() + PATIENCE / 1000
        while time.monotonic() < deadline:
            if words in self._evaluate("document.body.innerText")["result"]["value"]:
                return True
            time.sleep(0.1)
        return False


@contextmanager
def running(program, profile):
    command = [
        program,
        "--headless",
        "--profile",
        profile,
        "--remote-debugging-port=0",
        "--window-size=1280,900",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))[0]
            options = {"suppress_origin": True, "timeout": PATIENCE / 1000}
            with closing(websocket.create_connection(f"{address}/session", **options)) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()


def test_the_site_teaches_remembers_and_plays_in_firefox(firefox, site, tmp_path):
    with running(firefox, tmp_path) as browser:
        browser.open(site.url)
        browser.click(".vn-primary")
        assert browser.comes_to_show("Page 1 of")
        browser.click(".vn-primary")
        assert browser.comes_to_show("Page 2 of")
        browser.open(site.url)
        assert browser.comes_to_show("Page 2 of")
        browser.click("[data-action=go][data-value=play]")
        assert browser.comes_to_show("No moves yet")
        browser.click("[data-action=move]")
        assert browser.comes_to_show("Black Tree:")
