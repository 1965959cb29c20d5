import pytest
from pypdf import PdfReader

from venables.classic.drawing.style import Style
from venables.classic.lessons.lesson import load_lesson
from venables.classic.lessons.pictures import picture, picture_names
from venables.cli import main
from venables.tirnoval.lessons import lesson as tirnoval_lesson

pytestmark = pytest.mark.slow


def read_tutorial(path, game):
    """Its text. A tutorial must fit ten sheets in large type, with one of rules and one of answers."""
    sizes = []

    def note_size(text, matrix, text_matrix, font, size):
        if text.strip(" \n,0123456789"):  # the numbers on a turn's arrows are smaller
            sizes.append(size)

    *lesson, rules, key = (sheet.extract_text(visitor_text=note_size) for sheet in PdfReader(path).pages)
    assert len(lesson) <= 8
    assert min(sizes) >= 10
    assert (rules.startswith(f"The rules of {game}"), key.startswith("Answer key")) == (True, True)
    return " ".join(" ".join(lesson).split())


def test_illustrations_writes_every_picture_and_the_handout(tmp_path):
    assert main(["illustrations", str(tmp_path), "--format", "svg"]) == 0
    assert {path.stem for path in tmp_path.iterdir()} == {*picture_names(), "handout"}
    assert all((tmp_path / f"{name}.svg").read_bytes().startswith(b"<svg") for name in picture_names())
    text = read_tutorial(tmp_path / "handout.pdf", "Venables")
    assert all(page.title in text for page in load_lesson().steps)
    assert all(picture(name, Style()).caption in text for name in picture_names())


def test_a_games_name_prints_its_tutorial(tmp_path):
    assert main(["handout", "Tirnoval", str(tmp_path / "out.pdf"), "--palette=print"]) == 0
    text = read_tutorial(tmp_path / "out.pdf", "Tirnoval")
    assert all(page.title in text for page in tirnoval_lesson.load_lesson().steps)
