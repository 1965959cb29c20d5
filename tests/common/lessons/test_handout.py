import pytest
from pypdf import PdfReader

from venables.cli import main


@pytest.mark.slow
@pytest.mark.parametrize("game", ["Venables", "Tirnoval"])
def test_a_tutorial_fits_ten_sheets_in_large_type_with_one_of_rules(tmp_path, game):
    assert main(["handout", game, str(tmp_path / "out.pdf")]) == 0
    sizes = []

    def note_size(text, matrix, text_matrix, font, size):
        if text.strip():
            sizes.append(size)

    *lesson, rules, key = (
        sheet.extract_text(visitor_text=note_size) for sheet in PdfReader(tmp_path / "out.pdf").pages
    )
    assert len(lesson) <= 8
    assert min(sizes) >= 10
    assert (rules.startswith(f"The rules of {game}"), key.startswith("Answer key")) == (True, True)
