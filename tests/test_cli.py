import pytest
from pypdf import PdfReader

from venables import _workspace
from venables.cli import main
from venables.drawing.style import Style
from venables.lessons.lesson import load_lesson
from venables.lessons.pictures import picture, picture_names


@pytest.fixture
def launched(monkeypatch):
    commands = []
    monkeypatch.setattr(_workspace, "run", commands.append)
    return commands


def test_lab_copies_the_notebooks_and_keeps_edits(tmp_path, launched):
    main(["lab", str(tmp_path)])
    edited, deleted = tmp_path / "start.ipynb", tmp_path / "tutorials/01-the-game.ipynb"
    edited.write_text("mine")
    deleted.unlink()
    main(["lab", str(tmp_path)])
    assert (edited.read_text(), deleted.exists(), len(launched)) == ("mine", True, 2)


def test_lab_passes_options_on_and_leaves_the_token_alone(tmp_path, monkeypatch, launched):
    monkeypatch.chdir(tmp_path)
    main(["lab", "--port", "9000", "--no-browser"])
    (command,) = launched
    assert command[-3:] == ["--port", "9000", "--no-browser"]
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'venables-notebooks'}" in command
    assert not any("Provider" in word or ".token" in word for word in command)


@pytest.mark.slow
@pytest.mark.parametrize(("extension", "magic"), [("png", b"\x89PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_illustrations_writes_every_picture_and_the_handout(tmp_path, extension, magic):
    assert main(["illustrations", str(tmp_path), "--format", extension]) == 0
    assert {path.stem for path in tmp_path.iterdir()} == {*picture_names(), "handout"}
    assert all((tmp_path / f"{name}.{extension}").read_bytes().startswith(magic) for name in picture_names())
    text = " ".join(sheet.extract_text() for sheet in PdfReader(tmp_path / "handout.pdf").pages)
    assert "Answer key" in text
    assert all(page.title in text for page in load_lesson().steps)
    assert all(picture(name, Style()).caption in " ".join(text.split()) for name in picture_names())


def test_illustrations_overwrites_nothing_unasked(tmp_path, capsys):
    (tmp_path / "win.png").write_text("mine")
    assert main(["illustrations", str(tmp_path)]) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("win.png", "mine")]


def test_a_mistake_gets_one_line(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["illustrations", "out", "--format", "bmp"])
    assert capsys.readouterr().err.count("\n") == 1
