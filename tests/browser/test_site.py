"""The static site in Chromium, on a phone with touch unless a test says otherwise."""

import json
import random
import re
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import venables as vn
from tests.browser.lab import FAULTS, PHONE, WINDOW
from tests.browser.site import SUB_PATH, Visitor, serving
from tests.browser.test_keyboard import up_to_first_prediction
from tests.support import ROOT, zipped
from venables.classic.engine.game import content_of as classic_content
from venables.site import frame, links
from venables.site.build import CDN, build
from venables.tirnoval.engine.game import content_of as tirnoval_content

MOST_TAPS = 300
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); }
})"""
UNTIL_CACHE_IS_GONE = """async name => {
    for (let tries = 0; tries < 600 && (await caches.has(name)); tries++)
        await new Promise(resolve => setTimeout(resolve, 100));
    if (await caches.has(name)) throw new Error("the earlier build is still cached");
}"""
LESSON = ROOT / "tests/samples/lesson-v1.toml"


@contextmanager
def visiting(browser, device=PHONE, **options):
    """A visitor with a fresh profile."""
    with browser.new_context(**device, reduced_motion="reduce", **options) as context:
        yield Visitor(context.new_page(), touch=device.get("has_touch", False))


def become(visitor, name):
    visitor.click(visitor.reach("New learner"))
    visitor.fill("Name", name)
    visitor.click("Start")


def solve(visitor, step):
    if step.exercise and step.exercise.goal.kind == "predict":
        result = step.game.preview(step.exercise.goal.cell)
        for origin, _ in result.steps:
            visitor.click(f"{origin}: will stay")
        visitor.click("The turn ends" if result.ends_turn else "The turn goes on")
    elif step.exercise:
        visitor.play(step.exercise.solution)
    elif step.game and step.game.history:
        visitor.play(step.game.moves[-1:])


def test_a_learner_works_on_the_tutorial_over_two_visits_and_a_teacher_reads_two_hand_ins(
    browser, site, tmp_path
):
    steps = up_to_first_prediction()
    with visiting(browser) as visitor:
        visitor.open(site.url)
        visitor.click("Learn to play")
        become(visitor, "Ada")
        for number, step in enumerate(steps):
            if number == len(steps) // 2:
                visitor.open()
            expect(visitor.find("h3")).to_have_text(step.title)
            solve(visitor, step)
            if step is not steps[-1]:
                visitor.click("Next")
        expect(visitor.find("progress")).to_have_attribute("value", str(len(steps)))
        visitor.download(visitor.reach("Hand in")).save_as(tmp_path / "class/ada/progress.json")

        become(visitor, "Ben <b>")
        expect(visitor.find("h3")).to_have_text(steps[0].title)
        visitor.click("Next")
        bens = visitor.download(visitor.reach("Hand in")).path().read_bytes()
        (tmp_path / "late.zip").write_bytes(zipped({"Ben_1_assignsubmission_file/ben.json": bens}))

        visitor.click("Class")
        visitor.upload("Choose a folder", tmp_path / "class")
        visitor.drop(tmp_path / "late.zip")
        grid = visitor.page.frame_locator("iframe")
        expect(grid.get_by_role("row").filter(has_text="Ada").first).to_contain_text(f"{len(steps)} of")
        expect(grid.get_by_role("row").filter(has_text="Ben <b>").first).to_be_visible()


def link_to(page, content):
    return f"#{page}={links.packed(json.dumps(content))}"


def finish_game(visitor, choices, ending, section=None):
    """Tap one of the `choices` whenever there are some, and wait while the computer plays."""
    rng, choices, ending = random.Random(1), visitor.find(choices), visitor.root.get_by_text(ending).first
    with visitor.in_menu(section):
        visitor.choose("Pace", "0.05")
    for _ in range(MOST_TAPS):
        choices.or_(ending).first.wait_for()
        if ending.count():
            return
        visitor.click(rng.choice(choices.all()))
    pytest.fail("the game does not end")


def test_a_game_of_each_kind_is_finished_offline_and_outlasts_a_reload(browser, site):
    venables = vn.play(opponent="expert", seed=1, rules=vn.Rules(pieces=3)).game
    near_center = vn.tirnoval.Game(2, tokens={"red": "5A"}, marbles={"5A": "RR", "6": "NN"}, seed=1)
    tirnoval = vn.tirnoval.play(game=near_center, players=[None, "planner"]).game
    with visiting(browser) as visitor:
        addresses = []
        visitor.page.context.on("request", lambda request: addresses.append(request.url))
        visitor.open(site.url + link_to("play", classic_content(venables)))
        visitor.page.wait_for_function("navigator.serviceWorker.controller")
        with site.down():
            visitor.open()
            finish_game(visitor, "[data-action=move]", re.compile(r"\(expert\) wins"))
            score = visitor.find(".vn-score").inner_text()
            assert not score.endswith("0–0")
            visitor.follow(link_to("tirnoval-play", tirnoval_content(tirnoval)))
            finish_game(visitor, ".vn-note button", "wins by", "Look and pace")

            visitor.open()
            expect(visitor.find(".vn-good")).to_contain_text("wins by")
            visitor.click("Review this game")
            expect(visitor.find(".vn-aside")).to_contain_text("where the odds gave")
            visitor.follow("#play")
            expect(visitor.find(".vn-score")).to_have_text(score)
        assert [address for address in addresses if not address.startswith(site.url)] == []


def test_a_shared_game_opens_in_a_fresh_profile_and_back_and_forward_work(browser, site, tmp_path):
    clipboard = {"permissions": ["clipboard-read", "clipboard-write"]}
    with visiting(browser, **clipboard) as sender, visiting(browser) as receiver:
        sender.open(f"{site.url}#play")
        with sender.in_menu():
            sender.choose("Red Stripe is", "")
        sender.click(sender.find("[data-action=move]").first)
        sender.click("Share this game")
        expect(sender.root).to_contain_text("The link is on the clipboard")
        link = sender.page.evaluate("navigator.clipboard.readText()")
        receiver.open(link)
        assert receiver.pieces() == sender.pieces()
        expect(receiver.find(".vn-moves li")).to_have_count(1)

        receiver.click("Menu")
        receiver.download("Save").save_as(tmp_path / "game.json")
        assert len(vn.load(tmp_path / "game.json").moves) == 1
        receiver.click("Puzzles")
        receiver.page.go_back()
        expect(receiver.page).to_have_title("Play · Venables")
        receiver.page.go_forward()
        expect(receiver.page).to_have_title("Puzzles · Venables")

        receiver.follow(link[link.index("#") : -20])
        expect(receiver.root).to_contain_text("This link is broken or cut off")
        receiver.click("Class")
        receiver.upload("Open a lesson file", LESSON)
        expect(receiver.find("h3")).to_have_text("Colors")


def test_every_page_fits_a_small_phone_and_passes_axe_in_light_and_dark(browser, site):
    small = PHONE | {"viewport": {"width": 360, "height": 740}}
    faults = []
    with visiting(browser, small) as visitor:
        visitor.open(site.url)
        for name in ("me", "class", *frame.TABS["Venables"], *frame.TABS["Tirnoval"], "home"):
            visitor.follow(f"#{name}")
            expect(visitor.root).to_have_attribute("data-page", name)  # a tick repaints too
            faults += [f"{name}: {fault}" for fault in visitor.root.evaluate(FAULTS, 39.5)[:3]]
            for scheme in ("light", "dark") if name in ("home", "class", "learn") else ():
                visitor.page.emulate_media(color_scheme=scheme)
                violations = Axe().run(visitor.page).response["violations"]
                serious = [found for found in violations if found["impact"] in ("serious", "critical")]
                faults += [f"{name}: {found['id']} {found['nodes'][0]['html'][:200]}" for found in serious]
    assert not faults, "\n".join(faults)


def test_the_default_build_loads_pyodide_from_its_cdn_and_refused_storage_is_said(browser, pyodide, tmp_path):
    build(tmp_path / SUB_PATH)
    fetched = []

    def from_local_copy(route):
        fetched.append(route.request.url.removeprefix(CDN))
        route.fulfill(path=pyodide / fetched[-1], headers={"Access-Control-Allow-Origin": "*"})

    with serving(tmp_path) as host, visiting(browser, {"viewport": WINDOW}) as visitor:
        visitor.page.context.route(f"{CDN}*", from_local_copy)
        visitor.page.add_init_script(REFUSE_STORAGE)
        visitor.open(host.url)
        expect(visitor.root).to_contain_text("This browser does not let the page store anything")
        visitor.click("Learn to play")
        visitor.click("Next")
        expect(visitor.root).to_contain_text("Not being saved")
    assert "pyodide.asm.wasm" in fetched


def test_a_rebuilt_site_replaces_the_cached_one(browser, pyodide, tmp_path):
    build(tmp_path / SUB_PATH, pyodide=pyodide)
    with serving(tmp_path) as host, visiting(browser) as visitor:
        visitor.open(host.url)
        visitor.page.wait_for_function("navigator.serviceWorker.controller")
        earlier = visitor.page.evaluate("caches.keys()")
        build(tmp_path / SUB_PATH, [LESSON], pyodide)
        visitor.open()
        expect(visitor.root).to_contain_text("Première leçon")
        visitor.page.evaluate(UNTIL_CACHE_IS_GONE, *earlier)
        with host.down():
            visitor.open()
            expect(visitor.root).to_contain_text("Première leçon")
