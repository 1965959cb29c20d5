import shutil

import pytest

from tests.support import ROOT
from venables.cli import app, main, servers
from venables.cli.app.page import AppPage, AppVisit

LESSON = ROOT / "tests/samples/lesson-v1.toml"


@pytest.fixture
def launched(monkeypatch, tmp_path):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(servers, "hand_over", lambda module, options: commands.append(options))
    for variable in (app.FOLDER, app.LESSONS):
        monkeypatch.setenv(variable, "")
    shutil.copy(LESSON, "one.toml")
    (tmp_path / "two.toml").write_text(
        'version = 1\ntitle = "Second"\n[[page]]\ntopic = "A"\ntitle = "B"\ntext = "C"\n'
    )
    return commands


def visit(folder, browser, lessons=()):
    opened = AppVisit(folder, lessons)
    opened.receive("browser", browser)
    opened.receive("follow", "")
    return opened


def named(folder, browser, name):
    opened = visit(folder, browser)
    for action, value in (("go", "learn"), ("ask", "rename"), ("name", name), ("rename", "")):
        opened.receive(action, value)
    return opened


def test_lessons_reach_the_page_and_other_options_reach_voila(launched):
    main(["app", "--port", "9000", "--lesson", "one.toml", "--no-browser", "--lesson=two.toml", "--debug"])
    (command,) = launched
    assert command[1:] == ["--Voila.ip=127.0.0.1", "--token", "--port", "9000", "--no-browser", "--debug"]
    page = AppPage()
    for action, value in (("browser", b"1"), ("follow", b"")):
        page._receive(page, {"action": action, "is_first": True, "is_last": True}, [value])
    assert page._html.count("A lesson from your teacher") == 2


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--lesson", "expected one argument"),
        ("--lesson lost.toml", "lost.toml"),
    ],
)
def test_a_bad_lesson_starts_no_server(launched, capsys, words, complaint):
    assert (main(["app", *words.split()]), launched) == (1, [])
    assert complaint in capsys.readouterr().err


def test_a_lesson_that_was_spoiled_since_the_start_is_reported_on_the_page(tmp_path):
    (tmp_path / "my.toml").write_text("title = ")
    html = visit(tmp_path, "1", [tmp_path / "my.toml"]).html
    assert "my.toml" in html
    assert "Correct that, and reload" in html


@pytest.mark.slow
def test_a_browser_keeps_its_own_learner_and_place(tmp_path):
    ada = named(tmp_path, "1", "Ada")
    bob = named(tmp_path, "../2", "Bob")
    for action, value in (("ask", "new"), ("name", "Cy"), ("new_learner", ""), ("go", "sandbox")):
        bob.receive(action, value)
    ada.receive("turn_page", "1")
    assert ada.home.error is None
    assert "Who is working" not in ada.html
    for browser, name, page in (("1", "Ada", "learn"), ("../2", "Cy", "sandbox"), ("3", "Me", "home")):
        again = visit(tmp_path, browser)
        assert (again.home.page, f">{name}</button>" in again.html) == (page, True)


def test_a_folder_that_cannot_be_written_is_reported_and_the_page_still_works(tmp_path):
    (tmp_path / "progress").write_text("a file in the way")
    opened = visit(tmp_path / "progress", "1")
    opened.receive("go", "learn")
    assert opened.home.page == "learn"
    assert "Not saved" in opened.html
