"""Input as people type and save it, over the whole product."""

import csv
import io
import json
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from pypdf import PdfReader

import venables as vn
from tests.support import OPENING, ROOT, act, shown_text, wanderer
from venables import analysis, tirnoval
from venables.classic.lessons.lesson import load_lesson, parse_lesson
from venables.common.files.reading import MAX_NESTING, MAX_TEXT_BYTES, parse_toml
from venables.common.seats import seating_of

SAMPLES = ROOT / "tests/samples"


def lesson_content(path):
    lesson = load_lesson(path)
    return lesson.title, [(step.title, step.text, step.game and step.game.moves) for step in lesson.steps]


# Each reader gives something that can be compared.
TEXT_FILES = {
    "game-v1.json": lambda path: vn.load(path).history,
    "game-v2.json": lambda path: seating_of(vn.load(path)),
    "tirnoval-game-v2.json": lambda path: seating_of(tirnoval.load(path)),
    "lesson-v1.toml": lesson_content,
    "progress-v1.json": lambda path: vn.read_progress(path).to_dict(),
    "progress-v2.json": lambda path: vn.read_progress(path).to_dict(),
    "tirnoval-board-v1.toml": tirnoval.Board.load,
    "tirnoval-game-v1.json": lambda path: tirnoval.load(path).history,
}
every_text_file = pytest.mark.parametrize("name", TEXT_FILES)


@every_text_file
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.slow
def test_encoding_and_line_ends_change_nothing(tmp_path, name, encoding, newline):
    text = (SAMPLES / name).read_text("utf-8")
    (tmp_path / name).write_bytes(text.replace("\n", newline).encode(encoding))
    assert TEXT_FILES[name](str(tmp_path / name)) == TEXT_FILES[name](SAMPLES / name)


@every_text_file
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: text.rindex('"')], "cut off"),
        (
            lambda text: re.sub(r'(version"?\s*[:=]\s*)\d+', r"\g<1>99", text),
            "Upgrade",
        ),
        (lambda text: text + " " * MAX_TEXT_BYTES, "limit of 8 MB"),
    ],
    ids=["cut off", "newer", "too large"],
)
@pytest.mark.slow
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, damage, message):
    (tmp_path / name).write_text(damage((SAMPLES / name).read_text("utf-8")), "utf-8")
    with pytest.raises(vn.VenablesError, match=message):
        TEXT_FILES[name](tmp_path / name)


@every_text_file
def test_a_file_cut_off_within_a_character_says_so(tmp_path, name):
    (tmp_path / name).write_bytes((SAMPLES / name).read_text("utf-8").encode("utf-16")[:101])
    with pytest.raises(vn.VenablesError, match="cut off"):
        TEXT_FILES[name](tmp_path / name)


@pytest.mark.parametrize(
    "nested",
    [
        lambda depth: "a = " + "[" * depth + "]" * depth,
        lambda depth: "a = " + "{b = " * depth + "1" + "}" * depth,
        lambda depth: "a" + ".b" * depth + " = 1",
        lambda depth: "[" + " . ".join(['"a.b"'] * depth) + "]",
    ],
    ids=["lists", "tables", "a dotted key", "a header"],
)
def test_nesting_has_a_limit(nested):
    assert parse_toml(nested(MAX_NESTING - 1))
    for depth in (MAX_NESTING, 200_000):
        with pytest.raises(vn.VenablesError, match="limit of 50 levels"):
            parse_toml(nested(depth))


def test_a_long_numbered_list_is_not_nesting():
    text = " ".join(f"{number}." for number in range(2 * MAX_NESTING))
    assert parse_toml(f'text = "{text}"') == {"text": text}


def test_a_position_may_be_wrapped_at_any_column():
    wrapped = (f"{OPENING[:at].rstrip()}\r\n{OPENING[at:].lstrip()}" for at in range(len(OPENING)))
    assert set(map(vn.Position.parse, wrapped)) == {vn.Position.parse(OPENING)}


@pytest.mark.parametrize("name", ["~$lesson.json", "x" * 300], ids=["a lock file", "too long"])
def test_an_odd_file_name_is_named(name):
    with pytest.raises(vn.VenablesError, match="Cannot"):
        vn.read_progress(name)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [('"par": 1', f'"par": {10**30}', "par must be"), ("Zoë", r"\ud800", "half of a character")],
)
def test_a_progress_file_with_an_impossible_value(tmp_path, right, wrong, message):
    text = (SAMPLES / "progress-v1.json").read_text("utf-8")
    (tmp_path / "me.json").write_text(text.replace(right, wrong), "utf-8")
    with pytest.raises(vn.VenablesError, match=message):
        vn.read_progress(tmp_path)


def test_a_game_of_the_other_kind_is_named():
    for replay, game in ((vn.replay, tirnoval.Game()), (tirnoval.replay, vn.Game(OPENING))):
        with pytest.raises(vn.VenablesError, match="the other game"):
            replay(game)


@pytest.mark.slow
def test_a_lesson_holds_no_longer_a_game_than_a_record():
    page = f'[[page]]\ntitle = "Long"\nposition = "{OPENING}"\nmoves = "{"AB AG " * 250_001}"'
    with pytest.raises(vn.VenablesError, match=r"page 1.*at most 500,000 moves"):
        parse_lesson(f'version = 1\ntitle = "Long"\n{page}')


def test_a_move_is_not_read_from_the_start_of_a_longer_text():
    with pytest.raises(vn.NotationError):
        vn.Move.parse("G" + "-" * 38 + "B and more")


def test_names_are_read_in_any_letter_case():
    assert vn.Position.parse(OPENING.swapcase()) == vn.Position.parse(OPENING)
    assert vn.Position.parse(OPENING).board["A1"] == "Y"
    assert vn.scenario("Details3") == vn.scenario("details3")
    assert vn.illustration("SHIELDS").get_figheight() == vn.illustration("shields").get_figheight()
    assert tirnoval.illustration("Quick_Win").get_figheight() > 0
    assert (vn.player("GREEDY").name, tirnoval.player("Rush").name) == ("greedy", "rush")
    assert tirnoval.Game(["GREEN", "Blue"], seed=1).play("1e").choices["target"] == "1E"


@pytest.mark.parametrize(
    "use",
    [
        lambda n: vn.simulate(n(3), seed=n(1), max_turns=n(9), max_moves=n(99), workers=n(1)).to_dict("list"),
        lambda n: vn.shortest_capture(OPENING, nodes=n(120)),
        lambda n: vn.best_turns(OPENING, count=n(2), nodes=n(120)),
        lambda n: shown_text(vn.tutorial(page=n(3))),
        lambda n: shown_text(vn.tutorial(exercise=n(1))),
        lambda n: shown_text(vn.puzzles(seed=n(1))),
        lambda n: shown_text(vn.play(seed=n(1), pace=n(1))),
        lambda n: shown_text(vn.sandbox(seed=n(1))),
        lambda n: shown_text(vn.explorer(seed=n(1), count=n(100))),
        lambda n: len(analysis.tournament(["random", "beginner"], n(2), seed=n(1))),
        lambda n: shown_text(tirnoval.tutorial(page=n(2))),
        lambda n: tirnoval.Board.default().neighbors(n(6)),
        lambda n: tirnoval.Game(n(2), seed=n(1), rules=tirnoval.Rules(center=n(12))).play(
            "1E", roll=n(6), carry=n(0)
        ),
        lambda n: list(tirnoval.simulate(n(2), seed=n(1), max_rounds=n(100)).turns),
    ],
)
@pytest.mark.parametrize("kind", [np.int8, np.uint64])
@pytest.mark.slow
def test_numpy_integers_do_as_plain_ones(use, kind):
    assert repr(use(kind)) == repr(use(int))


HOSTILE = r"=<script>$\frac$"


@pytest.mark.slow
def test_a_players_name_stays_text_in_csv_figures_and_widgets(tmp_path):
    own = vn.player(wanderer, name=HOSTILE)
    games = vn.simulate(4, players=(own, "greedy"), seed=1, swap_sides=True, rules=vn.Rules(pieces=2))

    written = games.to_csv(index=False)
    assert {cell for row in csv.reader(io.StringIO(written)) for cell in row if "script" in cell} == {
        f"'{HOSTILE}"
    }
    (tmp_path / "games.csv").write_text(written)
    assert vn.read_results(tmp_path / "games.csv").first_player[0] == own.name

    scores = analysis.compare(games)
    for ax in (
        analysis.plot_rates(analysis.player_rates(games)),
        analysis.plot_heatmap(scores),
        analysis.plot_intervals(scores, "score", "player"),
    ):
        with plt.rc_context({"svg.fonttype": "none"}):
            ax.figure.savefig(drawn := io.StringIO(), format="svg")
        assert r"=&lt;script&gt;$\frac$" in drawn.getvalue()

    rival = tirnoval.player(lambda game, rng: game.decision.default, name=HOSTILE)
    for widget in (
        vn.play(opponent=own),
        vn.explorer(players=(own, own)),
        tirnoval.play(players=[None, rival]),
    ):
        assert HOSTILE in shown_text(widget)
        assert "<script" not in widget._html


@pytest.mark.slow
def test_a_lessons_text_stays_text_in_the_widget_the_handout_and_the_progress_table(tmp_path):
    quoted = json.dumps(HOSTILE)
    lesson, progress = tmp_path / "lesson.toml", tmp_path / "progress.json"
    lesson.write_text(f"version = 1\ntitle = {quoted}\n[[page]]\ntitle = {quoted}\ntext = {quoted}")

    widget = vn.tutorial(lesson, progress=progress)
    assert shown_text(widget).count(HOSTILE) == 2
    assert HOSTILE in act(widget, "contents")
    assert "<script" not in widget._html

    vn.handout(lesson, tmp_path / "lesson.pdf")
    assert PdfReader(tmp_path / "lesson.pdf").pages[0].extract_text().count(HOSTILE) == 3
    assert vn.read_progress(progress).loc[0, ["lesson", "title"]].tolist() == [f"'{HOSTILE}"] * 2
