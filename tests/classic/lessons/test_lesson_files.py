import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

import venables as vn
from tests.support import ROOT
from venables.classic.lessons.lesson import load_lesson, parse_lesson
from venables.cli import main

SAMPLE = ROOT / "tests/samples/lesson-v1.toml"
TEXT = SAMPLE.read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_kept_sample_of_format_1_opens_however_it_was_saved_again(tmp_path, encoding):
    (tmp_path / "my.toml").write_text(TEXT, encoding=encoding, newline="\r\n")
    lesson = load_lesson(tmp_path / "my.toml")
    assert [(step.label, step.topic) for step in lesson.steps] == [
        ("Page 1", "Начало"),
        ("Page 2", "Начало"),
        ("Exercise 1", "Начало"),
        ("Page 3", "Captures"),
        ("Exercise 2", "Captures"),
    ]
    assert [step.game.rules.icc_wraps for step in lesson.steps[3:]] == [True, False]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('moves = "GB"', 'moves = "GB RR"', r"page 3 \('A position of my own'\): Move 2: RR is not one step"),
        ('moves = "GB"', 'move = "GB"', "page 3.*Did you mean 'moves'"),
        ('moves = "GB"', "moves = GB", "page 3: This is not valid TOML"),
        ("e2,h2,c3", "e2,h9,c3", "page 3.*'h9' is not a square"),
        ('"details3"', '"details9"', "page 2.*Unknown scenario"),
        ('title = "Colors"', "", "page 1.*title is missing"),
        ("par = 3", "par = 4", "exercise 2.*par is 4, but the shortest solution has 3 moves"),
        ("within = 4", "within = 2", "exercise 2.*No line meets the goal"),
        ('cell = "BG"', 'cell = "RR"', "exercise 1.*legal moves are"),
        ('cell = "BG"', 'cell = "BG"\ncaptures = 2', "exercise 1.*captures does not go with"),
        ('title = "Colors"', 'title = "Colors"\ncoach = true', "page 1.*coach needs a position"),
        ('moves = "GB"', 'moves = "GB"\npictures_first = true', "page 3.*needs both pictures and a position"),
        ('goal = "capture"', 'goal = "sound"', "exercise 2.*does not go with the goal 'sound'"),
        ("version = 1", "version = 2", "Upgrade venables"),
        ('title = "Colors"', "title = “Colors”", "page 1.*Use straight quotes"),
        ('title = "Colors"', 'title = "Colors”', "page 1.*Use straight quotes"),
        ("within = 4", "keep_all = True", "exercise 2.*true or false, in small letters"),
        ('moves = "GB"', 'moves = "GB, blue to pink"', "page 3.*Move 2: 'blue to pink' is not a move"),
        ("version = 1", "Version = 1", "Write the key 'Version' as version"),
        ("version = 1", "", "needs its format version, such as 1; this has none"),
    ],
)
def test_a_mistake_is_reported_with_its_page_and_cause(tmp_path, right, wrong, message):
    (tmp_path / "my.toml").write_text(TEXT.replace(right, wrong), "utf-8")
    with pytest.raises(vn.VenablesError, match=rf"my\.toml: .*{message}"):
        vn.tutorial(tmp_path / "my.toml")


@pytest.mark.parametrize(
    "moves",
    [
        '"green to blue, B>B"',
        '"Green to Blue blue to blue"',
        '"g > b; b → b"',
        '"green-blue bb"',
        '["G B", "b-b"]',
    ],
)
def test_moves_take_every_spelling_of_a_move(moves):
    start = vn.scenario("details2").start
    lesson = parse_lesson(
        f'version = 1\ntitle = "t"\n[[page]]\ntitle = "p"\nposition = "{start}"\nmoves = {moves}'
    )
    assert lesson.pages[0].game.moves == ("GB", "BB")


def test_topics_match_in_any_letter_case():
    before, exercises = TEXT.split("[[exercise]]", 1)
    shouted = parse_lesson(f"{before}[[exercise]]{exercises.replace('Начало', 'НАЧАЛО')}")
    assert "Начало" in exercises
    assert shouted.outline.steps == parse_lesson(TEXT).outline.steps


def test_a_notebook_shows_a_mistake_as_one_message(tmp_path):
    (tmp_path / "my.toml").write_text(TEXT.replace('moves = "GB"', 'moves = "RR"'), "utf-8")
    with pytest.raises(vn.IllegalMoveError) as raised:
        vn.tutorial(tmp_path / "my.toml")
    assert raised.value._render_traceback_() == [str(raised.value)]
    assert not hasattr(vn.PlayerError("lost"), "_render_traceback_")


@given(
    st.data(),
    st.sampled_from(["1", "-1", "true", '""', "[]", "[1]", "{}", "{a=1}", "1.5", '"GB"', "2020-01-01"]),
)
def test_any_value_in_any_place_is_read_or_refused(data, value):
    lines = TEXT.splitlines()
    at = data.draw(st.sampled_from([number for number, line in enumerate(lines) if " = " in line]))
    lines[at] = f"{lines[at].split(' = ')[0]} = {value}"
    with contextlib.suppress(vn.VenablesError):
        assert parse_lesson("\n".join(lines)).steps


@pytest.mark.slow
def test_the_handout_keeps_text_as_text_and_its_answers_on_a_sheet_of_their_own(tmp_path):
    assert main(["handout", str(SAMPLE), str(tmp_path / "my.pdf")]) == 0
    *sheets, key = (sheet.extract_text() for sheet in PdfReader(tmp_path / "my.pdf").pages)
    assert "Five colors, and $5 for <b>each</b>." in sheets[0]
    assert ("YB BB BY" in key, any("YB BB BY" in sheet for sheet in sheets)) == (True, False)
    assert main(["handout", str(SAMPLE), str(tmp_path / "my.pdf")]) == 1
