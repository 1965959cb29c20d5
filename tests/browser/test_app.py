"""A server and a page each take seconds to start, so one test follows a whole day of the app."""

import csv
import json
import shlex
import sys

import pytest
from playwright.sync_api import expect

import venables as vn
from tests.browser.app import App, visiting, wait_until
from tests.browser.lab import HASTY_CLOCK, PHONE
from tests.browser.test_learners import enter_name, first_exercise, solved
from tests.support import ROOT
from venables.common.files.reading import MAX_TEXT_BYTES

SAMPLES = ROOT / "tests/samples"
NARROW = PHONE | {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
# Well under the minute after which the server ends a forgotten kernel by itself.
PROMPTLY = 20
GROUND = "getComputedStyle(document.body).backgroundColor"
WIDTHS = "[document.querySelector('.vn-site').offsetWidth, document.documentElement.scrollWidth]"


@pytest.fixture
def app(tmp_path):
    app = App(tmp_path)
    yield app
    app.stop()


def table(visitor):
    return visitor.pieces(), visitor.find(".vn-score").inner_text(), visitor.find(".vn-moves").inner_text()


def start_with_a_lesson(app):
    """The address that the app asks a browser to open."""
    opened, note = app.folder / "opened", "import sys; open('opened', 'w').write(sys.argv[1])"
    opener = shlex.join([sys.executable, "-I", "-c", note, "%s"])
    app.start("--lesson", str(SAMPLES / "lesson-v1.toml"), f"--Voila.browser={opener}")
    wait_until(lambda: opened.exists() and opened.read_text())
    return opened.read_text()


def assert_thirty_large_files_are_read(visitor, folder):
    progress = json.loads(visitor.download("Hand in").path().read_bytes())
    files = [folder / f"{number}.json" for number in range(30)]
    for number, file in enumerate(files):
        text = json.dumps(progress | {"id": f"{number:016x}", "learner": f"Pupil {number}"})
        file.write_text(text.ljust(MAX_TEXT_BYTES if number == 0 else 50_000))
    visitor.click("Class")
    visitor.upload("Choose the files", *files)
    expect(visitor.page.frame_locator("iframe").locator("body")).to_contain_text("Pupil 29")
    rows = csv.DictReader(visitor.download("Download as CSV").path().read_text("utf-8-sig").splitlines())
    assert {row["learner"] for row in rows} == {f"Pupil {number}" for number in range(30)}


def test_two_browsers_keep_their_own_work_through_a_reload_and_a_restart(app, browser, tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('a file of the learner was imported')")
    app.start("--no-browser")
    with visiting(browser) as ada, visiting(browser, **NARROW) as bob:
        ada.page.goto(app.url)
        assert ("login" in ada.page.url, app.kernels()) == (True, set())
        ada.page.context.clear_cookies()  # the form has set the one whose lack left kernels behind

        ada.open(app.link)
        assert (ada.page.title(), ada.page.evaluate(WIDTHS)) == ("Venables", [1280, 1280])
        ada.click("Learn to play")
        enter_name(ada, "Give my name", "Ada", "Keep name")
        first_exercise(ada, "YB")
        ada.click("Next")
        ada.click("Play")
        ada.click("Menu")
        ada.upload("Load", SAMPLES / "game-v2.json")
        left = table(ada)
        assert "Match 0–0" not in left[1]

        (first_kernel,) = app.kernels()
        ada.open()
        assert table(ada) == left
        wait_until(lambda: first_kernel not in app.kernels(), PROMPTLY)
        adas_kernels = app.kernels()
        assert len(adas_kernels) == 1

        bob.open(app.link)
        assert bob.page.evaluate(WIDTHS) == [360, 360]
        assert bob.page.evaluate(GROUND) != ada.page.evaluate(GROUND)
        bob.click("Learn to play")
        enter_name(bob, "Give my name", "Bob", "Keep name")
        first_exercise(bob, "YR")
        bob.click("Tirnoval")
        bob.page.close(run_before_unload=True)
        wait_until(lambda: ada.page.title() and app.kernels() == adas_kernels, PROMPTLY)

        app.stop()
        ada.page.evaluate(f"() => {HASTY_CLOCK}")
        ada.button("Menu").click()
        expect(ada.page.locator(".vn-silence")).to_contain_text("see that venables app is running")
        ada.page.goto(start_with_a_lesson(app))
        ada.click("Play")
        assert table(ada) == left
        ada.click("Menu")
        saved = vn.load(ada.download("Save").path())
        assert saved.moves == vn.load(SAMPLES / "game-v2.json").moves
        ada.click("Learn")
        expect(ada.find(".vn-learner")).to_contain_text("Ada✓ Saved in progress/")
        expect(ada.find("h3")).to_have_text("Save the game")
        ada.page.go_back()
        expect(ada.page).to_have_title("Play · Venables")
        ada.follow("#home")
        ada.click(ada.find(".vn-card").filter(has_text="A lesson from your teacher"))
        assert_thirty_large_files_are_read(ada, tmp_path)
    assert solved(tmp_path / "progress") == [["Ada", True, 1], ["Bob", False, 1]]
