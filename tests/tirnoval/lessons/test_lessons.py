import json
import tomllib
from fractions import Fraction

import pytest

import venables as vn
from tests.support import ROOT, act, shown_text
from venables import tirnoval
from venables.cli import main
from venables.tirnoval.engine.board import NAMES
from venables.tirnoval.lessons.lesson import load_lesson, parse_lesson

SAMPLE = ROOT / "tests/samples/tirnoval-lesson-v1.toml"
EXERCISES = load_lesson().exercises


def played_out(game, route):
    """The chance of a route, by playing each roll in a whole game."""
    if not route:
        return Fraction(1)
    trials = [(trial := game.copy(), trial.play(route[0], roll=roll)) for roll in range(1, 7)]
    return sum(played_out(trial, route[1:]) for trial, turn in trials if turn.captured) / Fraction(6)


def test_the_answers():
    answers = [page.question.answer for page in EXERCISES]
    assert answers == ["3/6", "5/6", "2/6", "2M → 3J", "2L → 3J", "2", "3"]


@pytest.mark.parametrize("page", EXERCISES[:5], ids=lambda page: page.title)
def test_the_chances_are_those_of_games_that_are_played(page):
    question = page.question
    chances = [played_out(page.game, [NAMES[tile] for tile in route]) for route in question.routes]
    if len(chances) == 1:
        assert chances == [Fraction(question.answer)]
    else:
        assert all(
            f"{36 * chance} for {route}" in question.reasoning
            for chance, route in zip(chances, question.options, strict=True)
        )


def question_in(rules, **keys):
    lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
    heading = f'version = 1\ngame = "tirnoval"\ntitle = "Odds"\n[rules]\n{rules}\n'
    opening = '[[exercise]]\ntitle = "Odds"\nturns = [{ target = "1E", roll = 1 }]\n'
    (page,) = parse_lesson(heading + opening + lines).exercises
    return page.game, page.question


@pytest.mark.parametrize("rules", ["", "supply = true", "supply = true\nsides_only = true"])
def test_a_chance_is_that_of_the_game_under_its_rules(rules):
    game = tirnoval.Game(1, rules=tirnoval.Rules(**tomllib.loads(rules)), seed=0)
    game.play("1E", roll=1)
    for tile in game.targets():
        _, question = question_in(rules, goal="chance", target=tile)
        assert Fraction(question.answer) == played_out(game, [tile])
        assert ("supply" in question.task) == ("supply" in question.reasoning) == bool(rules)


def test_a_route_draws_supply_at_each_step():
    game, question = question_in("supply = true", goal="safer", routes=["2Q 3L", "2S 3N"])
    for route in question.options:
        assert f"{36 * played_out(game, route.split(' → '))} for {route}" in question.reasoning


@pytest.mark.parametrize("rules", ["", "supply = true"])
def test_the_most_marbles_to_leave_are_asked_for_and_are_those_of_the_game(rules):
    game, question = question_in(rules, goal="leave", target="2Q", roll=6, then="3L", at_least="4/6")
    army = len(question.options) - 1
    enough = []
    for left in range(army + 1):
        (trial := game.copy()).play("2Q", roll=6, carry=army - left)
        if played_out(trial, ["3L"]) >= Fraction(4, 6):
            enough.append(left)
    assert question.answer == str(max(enough))
    assert "the most marbles" in question.task


def test_a_class_is_graded_on_a_teachers_own_lesson(tmp_path, capsys):
    for name, answers in (("ada", ["4/6"]), ("bo", ["1/6", "4/6"]), ("cy", ["1/6"])):
        widget = tirnoval.tutorial(SAMPLE, exercise=1, progress=tmp_path / f"{name}.json")
        assert "4/6" not in shown_text(widget).replace("3/6 4/6 5/6", "")
        for answer in answers:
            act(widget, "reset")
            assert "It takes a 3 or more" in act(widget, "answer", answer)
    table = vn.read_progress(tmp_path).query("item == 'Exercise 1'")
    assert table[["done", "attempts", "hinted"]].to_numpy().tolist() == [
        [True, 1, False],
        [True, 2, True],
        [False, 1, True],
    ]
    assert main(["progress", str(tmp_path)]) == 0
    assert "Odds for beginners" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('game = "tirnoval"', "", 'says game = "tirnoval"'),
        ('target = "1D"\n', 'target = "3A"\n', "exercise 1 .*3A cannot be attacked.*1D and 1E"),
        ('goal = "chance"', 'goal = "chance"\nthen = "6"', "then does not go with"),
        ('{ target = "1E" }', "{ carry = 1 }", "page 1 .*needs a tile to attack"),
        ('{ target = "1E" }', '{ target = "1E", defense = 1 }', "never comes to the choice of defense"),
        ('"1E 2P"', '"1D 2Q"', "No route is the safest"),
        ('"3/6"', '"6/6"', "Even the whole army"),
        ("roll = 6", "roll = 7", "roll must be"),
    ],
)
def test_a_mistake_is_named(old, new, message):
    with pytest.raises(vn.VenablesError, match=message):
        parse_lesson(SAMPLE.read_text("utf-8").replace(old, new))


def test_the_other_games_tutorial_says_whose_lesson_it_is():
    with pytest.raises(vn.VenablesError, match="is for 'tirnoval'"):
        vn.tutorial(SAMPLE)
