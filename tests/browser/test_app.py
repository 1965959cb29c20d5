import os
import subprocess
import sys
import time
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

import venables as vn
from tests.browser.lab import PATIENCE, WINDOW, Widget, free_port


def status(url):
    try:
        return urllib.request.urlopen(url, timeout=30).status
    except urllib.error.HTTPError as error:
        return error.code
    except OSError:
        return None


@pytest.fixture
def app(tmp_path):
    port = free_port()
    environment = os.environ | {"JUPYTER_TOKEN": "secret", "JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime")}
    command = [sys.executable, "-m", "venables", "app", "--no-browser", "--port", str(port)]
    server = subprocess.Popen(command, cwd=tmp_path, env=environment)
    try:
        url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + PATIENCE / 1000
        while status(f"{url}/login") is None:
            assert server.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.1)
        yield url
    finally:
        server.terminate()
        server.wait(30)


def test_the_app_teaches_and_plays_without_code(app, browser, tmp_path):
    with browser.new_context(viewport=WINDOW) as context:
        context.set_default_timeout(PATIENCE)
        # Whatever the page may ask of other hosts, the test stays on this computer.
        context.route(lambda url: not url.startswith(app), lambda route: route.abort())
        page = context.new_page()
        page.goto(app)
        expect(page.locator(".vn-panel")).to_have_count(0)
        assert "login" in page.url

        page.goto(f"{app}/?token=secret")
        lesson = Widget(page)
        lesson.click("Next")
        lesson.click("Next")
        lesson.play("GB")
        expect(lesson.find(".vn-good")).to_contain_text("three points")
        expect(page.get_by_text("import venables")).to_have_count(0)

        page.get_by_role("tab", name="Play").click()
        game = Widget(page, 1)
        game.click("Setup")
        game.click("Save")
        assert vn.load(tmp_path / "game.json").moves == ()
        game.click("Setup")
        game.click(game.find("[data-action=move]").first)
        expect(game.find(".vn-moves li").first).to_contain_text("Black Tree")
