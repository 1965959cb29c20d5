import pytest

import venables as vn
from tests.classic.coach.plain_search import capturing, ends, length
from tests.support import act, click_moves, played, shown_text
from venables.classic.coach.sight import Reach
from venables.classic.lessons.puzzles import key_in, puzzle
from venables.classic.lessons.themes import THEMES


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theme", "shifts"), [(name, n) for name, it in THEMES.items() for n in it.shifts[:2]]
)
def test_a_themes_puzzle_has_its_shifts_and_no_shorter_solution(theme, shifts):
    exercise = puzzle(3, 1, theme, shifts)
    solved = played(exercise.game.copy(), exercise.solution)
    assert exercise.grade(solved.history).state == "solved"
    shorter = ends(exercise.game, Reach(exercise.par - 1, "move"))
    assert not any(exercise.grade(game.history).state == "solved" for game in shorter)
    if theme == "safe stop":
        assert not capturing(solved, Reach(max(shifts, 2), "shift"))
    else:
        assert length(solved.history, "shift") == shifts


def test_three_at_the_first_try_go_up_a_shift_and_two_missed_go_down_also_after_a_restart(tmp_path):
    def level_after(solves):
        widget = vn.puzzles(seed=1, difficulty="two together", progress=tmp_path)
        key = widget._screen.controller.key
        if not solves:
            act(widget, "solution")
        click_moves(widget, puzzle(key.seed, key.number, key.difficulty, key.shifts).solution)
        act(widget, "turn_page", 1)
        return shown_text(widget).split("Two together · ")[1].split()[0]

    levels = [level_after(solves) for solves in (True, False, True, True, False, False)]
    assert levels == ["two", "two", "two", "three", "three", "two"]


def test_a_label_names_a_puzzle_only_with_shifts_that_its_kind_has():
    labels = ("Seed 1, easy 2", "Seed 1, free walk in 3 2", "Seed 1, easy in 2 2", "Seed 1, free walk 2")
    assert [bool(key_in(label)) for label in labels] == [True, True, False, False]
