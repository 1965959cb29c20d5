"""The static site in Chromium, on a phone with touch unless a test says otherwise."""

import html
import json
import random
import re
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import venables as vn
from tests.browser.lab import FAULTS, HASTY_CLOCK, PHONE, SMALL_SCREEN
from tests.browser.site import SUB_PATH, Visitor, serving
from tests.browser.test_keyboard import up_to_first_prediction
from tests.support import ROOT, run_ticks, shown_text, zipped
from venables.classic.engine.game import content_of as classic_content
from venables.classic.engine.game import split_turns
from venables.classic.lessons.puzzles import puzzle
from venables.site import frame, links
from venables.site.build import CDN, build
from venables.tirnoval.engine.game import content_of as tirnoval_content

MOST_TAPS = 300
REFUSE_STORAGE = """void Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); }
})"""
UNTIL_CACHE_IS_GONE = """async name => {
    for (let tries = 0; tries < 600 && (await caches.has(name)); tries++)
        await new Promise(resolve => setTimeout(resolve, 100));
    if (await caches.has(name)) throw new Error("the earlier build is still cached");
}"""
# The first action reaches Python only once `letGo` is called, as on a device that is slow to start.
HOLD_FIRST_ACTION = """{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        Worker.prototype.postMessage = post;
        window.letGo = () => post.call(this, message);
    };
}"""
# Pyodide takes seconds to start, so a visit that needs only the page's files goes without it.
NO_PYTHON = 'if (sessionStorage.getItem("no Python")) Worker = class extends EventTarget { postMessage() {} }'
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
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


def test_a_learner_saves_in_one_tab_while_another_starts_and_a_teacher_reads_two_hand_ins(
    browser, site, tmp_path
):
    steps = up_to_first_prediction()
    with visiting(browser) as visitor:
        late = Visitor(visitor.page.context.new_page(), touch=True)
        late.page.add_init_script(HOLD_FIRST_ACTION)
        late.page.goto(f"{site.url}#learn")
        visitor.page.bring_to_front()
        visitor.page.goto(site.url)
        late.page.wait_for_function("'letGo' in window", polling=200)
        visitor.started().click("Learn to play")
        become(visitor, "Ada")
        for number, step in enumerate(steps):
            if number == len(steps) // 2:
                late.page.evaluate("letGo()")
                visitor.page.close()
                visitor = late.started()
                stored = visitor.page.evaluate("Object.keys(localStorage)")
                assert [
                    key for key in stored if re.search(r" [^.]+\.json$", key) and " ada-" not in key
                ] == []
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
        (tmp_path / "late.zip").write_bytes(zipped({"Ben <b>_1_assignsubmission_file/ben.json": bens}))

        visitor.click("Class")
        visitor.upload("Choose a folder", tmp_path / "class")
        visitor.drop(tmp_path / "late.zip")
        grid = visitor.page.frame_locator("iframe")
        expect(grid.get_by_role("row").filter(has_text="Ada").first).to_contain_text(f"{len(steps)} of")
        expect(grid.get_by_role("row").filter(has_text="Ben <b>").first).to_be_visible()

        visitor.page.evaluate(REFUSE_STORAGE)
        visitor.follow("#learn")
        expect(visitor.root).to_contain_text("This browser does not let the page store your work")
        expect(visitor.root).to_contain_text("Not being saved")


def link_to(page, content):
    return f"#{page}={links.packed(json.dumps(content))}"


def finish_game(visitor, choices, ending):
    """Tap one of the `choices` whenever there are some, and wait while the computer plays."""
    rng, choices, ending = random.Random(1), visitor.find(choices), visitor.root.get_by_text(ending).first
    for _ in range(MOST_TAPS):
        choices.or_(ending).first.wait_for()
        if ending.count():
            return
        visitor.click(rng.choice(choices.all()))
    pytest.fail("the game does not end")


@pytest.fixture(scope="module")
def phone(browser, pyodide, tmp_path_factory):
    """A visitor to the default build, which asks the CDN for Pyodide. Tests share its slow start."""
    root, fetched = tmp_path_factory.mktemp("default"), []
    build(root / SUB_PATH)

    def from_local_copy(route):
        fetched.append(route.request.url.removeprefix(CDN))
        route.fulfill(path=pyodide / fetched[-1], headers={"Access-Control-Allow-Origin": "*"})

    with serving(root) as host, visiting(browser, **CLIPBOARD) as visitor:
        visitor.page.context.route(f"{CDN}*", from_local_copy)
        visitor.open(host.url)
        assert "pyodide.asm.wasm" in fetched
        yield visitor


def send_turn(visitor):
    """Make a turn, and return its link."""
    send, moves = visitor.button("Copy the link"), visitor.find("[data-action=move]")
    rng, endings = random.Random(1), visitor.button(re.compile("would end the turn"))
    while not send.count():
        visitor.click(rng.choice(endings.all() or moves.all()))
    expect(moves).to_have_count(0)
    expect(send).to_be_in_viewport(ratio=1)
    visitor.click(send)
    expect(visitor.root).to_contain_text("Copied")
    return visitor.page.evaluate("navigator.clipboard.readText()")


def test_two_profiles_play_by_links_with_an_old_one_in_the_middle_and_share_other_things(
    browser, site, phone, tmp_path
):
    """It is the first to use the phone, which has no friend yet."""
    ben = phone
    with visiting(browser, **CLIPBOARD) as ada:
        ada.open(f"{site.url}index.html").click("Play a friend by link")
        ada.page.wait_for_function("navigator.serviceWorker.controller")  # so it keeps a copy of the site
        first = send_turn(ada)
        assert first.startswith(f"{site.url}index.html#")
        ben.follow(first[first.index("#") :].replace("=", "%3D") + ".")
        expect(ben.root).to_contain_text("You are Red Stripe")
        assert ben.pieces() == ada.pieces()
        for part in (".vn-board", ".vn-control.vn-front", ".vn-messages"):
            expect(ben.find(part)).to_be_in_viewport(ratio=0.99)
        ada.follow(send_turn(ben).partition("#")[2])
        third = send_turn(ada)
        before = ben.pieces()
        ben.follow(first.partition("#")[2])
        expect(ben.root.get_by_text("This link is older")).to_be_in_viewport(ratio=1)
        assert ben.pieces() == before
        ben.follow(third.partition("#")[2])
        assert ben.pieces() == ada.pieces()
        expect(ben.button("Friend 1 · your turn")).to_be_visible()

        with ben.in_menu():
            ben.download("Save").save_as(tmp_path / "game.json")
        assert len(split_turns(vn.load(tmp_path / "game.json").history)) == 3
        ben.click("Sandbox")
        ben.page.go_back()
        expect(ben.page).to_have_title("Play · Venables")
        ben.page.go_forward()
        expect(ben.page).to_have_title("Sandbox · Venables")
        ben.click("Share this position")
        expect(ben.root.get_by_text("The link is on the clipboard")).to_be_in_viewport(ratio=1)
        link = ben.page.evaluate("navigator.clipboard.readText()")
        ada.follow(link[link.index("#") : -20])
        expect(ada.root.get_by_text("This link is broken or cut off")).to_be_in_viewport(ratio=1)
        ada.follow(link[link.index("#") :])
        assert ada.pieces() == ben.pieces()
        ben.click(ben.reach("No pieces"))
        ben.click("Share this position")
        expect(ben.root.get_by_text("needs at least one piece")).to_be_in_viewport(ratio=1)
        ben.click(ben.reach("Undo"))

        ada.click("Class")
        ada.upload("Open a lesson file", LESSON)
        expect(ada.find("h3")).to_have_text("Colors")


def test_every_page_fits_a_small_phone_and_passes_axe(phone):
    faults = []
    phone.page.set_viewport_size({"width": 360, "height": 740})
    for name in ("me", "class", "friend", *frame.TABS["Venables"], *frame.TABS["Tirnoval"], "home"):
        phone.follow(f"#{name}")
        expect(phone.root).to_have_attribute("data-page", re.compile(f"^{name}"))  # a tick repaints too
        faults += [f"{name}: {fault}" for fault in phone.root.evaluate(FAULTS, 39.5)[:3]]
        for scheme in ("light", "dark") if name in ("home", "class", "learn") else ():
            phone.page.emulate_media(color_scheme=scheme)
            violations = Axe().run(phone.page, options={"resultTypes": ["violations"]}).response["violations"]
            serious = [found for found in violations if found["impact"] in ("serious", "critical")]
            faults += [f"{name}: {found['id']} {found['nodes'][0]['html'][:200]}" for found in serious]
    assert not faults, "\n".join(faults)


def test_a_match_fits_a_phones_first_screen_and_a_verdict_leads_to_the_top(phone):
    phone.page.set_viewport_size({"width": 390, "height": 664})  # what a browser's own bars leave
    phone.follow("#play")
    for part in (".vn-status", ".vn-board", ".vn-control.vn-front", ".vn-messages"):
        expect(phone.find(part)).to_be_in_viewport(ratio=0.99)
    expect(phone.find(".vn-panel button").filter(visible=True)).to_have_text(["Undo", "Menu"])
    with phone.in_menu():
        phone.click("ICC map")
    expect(phone.find(".vn-count").first).to_be_attached()
    phone.click("Menu")
    phone.page.evaluate("scrollTo(0, 400)")
    phone.click("Start")
    expect(phone.find(".vn-status")).to_be_in_viewport()

    phone.click("Puzzles")
    phone.choose("Difficulty", "save your piece")
    seed = int(phone.find(".vn-prose .vn-muted").inner_text().split()[-1])
    phone.play(puzzle(seed, 1, "save your piece").solution)
    phone.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(phone.find("h3")).not_to_be_in_viewport()
    phone.click("Next puzzle")
    expect(phone.find("h3")).to_have_text("Puzzle 2")
    expect(phone.find("h3")).to_be_in_viewport()


def test_the_board_its_controls_and_the_message_stay_in_view_and_a_long_name_fits_the_header(phone):
    phone.page.set_viewport_size(SMALL_SCREEN)
    phone.follow("strategy")
    phone.tap_keeping_all_in_view("BB", "YA")
    phone.follow("replay")
    phone.find(".vn-summary b").wait_for()
    phone.tap_keeping_all_in_view(
        "Next mistake",
        "Show the better line",
        "Next move",
        "← Back to the replay",
        "Try this turn again",
    )
    phone.follow("tirnoval-replay")
    phone.find(".vn-summary b").wait_for()
    phone.tap_keeping_all_in_view("Next mistake")
    phone.follow("me")
    become(phone, "Wolfeschlegelsteinhausenbergerdorff Max")
    boxes = [button.bounding_box() for button in phone.find(".vn-sections > button").all()]
    edges = [edge for box in boxes for edge in (box["x"], box["x"] + box["width"])]
    assert [round(edge) for edge in edges] == sorted(map(round, edges))
    assert edges[-1] <= 390


def test_the_site_gives_the_verdicts_that_jupyter_gives(phone):
    classic = vn.recreate(vn.simulate(1, players=("casual", "casual"), seed=3).iloc[0])
    second = vn.tirnoval.recreate(vn.tirnoval.simulate(1, players=("random", "planner"), seed=3).iloc[0])
    pages = (
        ("replay", vn, classic, classic_content, len(split_turns(classic.history))),
        ("tirnoval-replay", vn.tirnoval, second, tirnoval_content, len(second.history)),
    )
    for address, api, game, content, turns in pages:
        widget = api.replay(game, review=True)
        run_ticks(widget)
        phone.follow(f"#{address}={links.packed(json.dumps({'game': content(game), 'step': 0}))}")
        total = f"All {turns} turns"
        expect(phone.find(".vn-summary b")).to_contain_text(total, timeout=60_000)
        assert " ".join(phone.find(".vn-summary").inner_text().split()) in shown_text(widget)
        comments = phone.find(".vn-summary button").evaluate_all("all => all.map(it => it.title)")
        assert len(comments) > 0
        assert all(
            html.escape(comment, quote=False).replace("'", "&#39;") in widget._html for comment in comments
        )


def test_whatever_stops_the_start_is_said(browser, site):
    ailments = [
        (404, "page.js", "see that its folders were uploaded too"),
        (404, "worker.js", "worker.js did not arrive"),
        ("a web page", "python.zip", "python.zip did not arrive .*a web page came in its place"),
        ("cut off", ".wasm", "pyodide.asm.wasm did not arrive"),
        ("damaged", ".wasm", "a file may be damaged"),
        ("silent", "python.zip", "nothing has arrived for a while"),
    ]
    for ailment, file, words in ailments:
        with site.ailing(ailment, file), visiting(browser) as visitor:
            if ailment == "silent":
                visitor.page.add_init_script(HASTY_CLOCK)
            visitor.page.goto(site.url)
            expect(visitor.page.get_by_role("alert").filter(has_text=re.compile(words))).to_be_visible()
            expect(visitor.page.get_by_text("Getting ready")).to_be_hidden()
    with visiting(browser) as visitor:
        visitor.page.goto((site.root / SUB_PATH / "index.html").as_uri())
        expect(visitor.page.get_by_text("cannot run the games from a file")).to_be_visible()


def test_a_rebuilt_site_replaces_the_kept_one_which_plays_both_games_when_the_host_fails(
    browser, pyodide, tmp_path
):
    """It comes last, because `vn.play` loads the kernel, which the other worker has compiled by then."""
    dealt = vn.Game.new(seed=1).position
    last_piece = dealt.replace(pieces={"first": dealt.pieces.first[:1]})
    venables = vn.play(game=last_piece, opponent="expert", seed=1).game
    near_center = vn.tirnoval.Game(2, tokens={"red": "5A"}, marbles={"5A": "RR", "6": "NN"}, seed=1)
    tirnoval = vn.tirnoval.play(game=near_center, players=[None, "planner"]).game
    build(tmp_path / SUB_PATH, pyodide=pyodide)
    with serving(tmp_path) as host, visiting(browser) as visitor:
        addresses = []
        visitor.page.context.on("request", lambda request: addresses.append(request.url))
        visitor.page.add_init_script(NO_PYTHON)
        visitor.page.goto(host.url + "offline.js")
        visitor.page.evaluate("void navigator.serviceWorker.register('offline.js')")
        visitor.page.wait_for_function("navigator.serviceWorker.controller")
        earlier = visitor.page.evaluate("caches.keys()")
        build(tmp_path / SUB_PATH, [LESSON], pyodide)
        visitor.page.evaluate("sessionStorage.clear()")
        visitor.open(host.url + link_to("play", classic_content(venables)))
        with visitor.in_menu():
            visitor.choose("Pace", "0.05")
        finish_game(visitor, "[data-action=move]", re.compile(r"\(expert\) wins"))
        score = visitor.find(".vn-score").inner_text()
        assert not score.endswith("0–0")
        visitor.page.evaluate(UNTIL_CACHE_IS_GONE, *earlier)

        visitor.page.evaluate("sessionStorage.setItem('no Python', 1)")
        for ailment in (503, "silent"):
            with host.ailing(ailment):
                visitor.page.reload(wait_until="domcontentloaded")
                expect(visitor.root).to_contain_text("Première leçon")
        visitor.page.evaluate("sessionStorage.clear()")
        with host.ailing("down"):
            visitor.open()
            expect(visitor.find(".vn-score")).to_have_text(score)
            visitor.follow(link_to("tirnoval-play", tirnoval_content(tirnoval)))
            finish_game(visitor, ".vn-note button", "wins by")
            visitor.click("Review this game")
            expect(visitor.find(".vn-aside")).to_contain_text("where the odds gave")
        assert [address for address in addresses if not address.startswith(host.url)] == []
