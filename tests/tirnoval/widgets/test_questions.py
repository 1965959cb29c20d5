"""What a person is asked before a duel, a defense and the center."""

import re

from tests.support import act
from venables import tirnoval


def choices(widget):
    return re.findall(r'<button[^>]*data-action="choose"[^>]*>([^<]+)<', widget._html)


def choose(widget, label):
    return act(widget, "choose", re.search(rf'data-value="([\d ]+)"[^>]*>{label}', widget._html)[1])


def test_a_duel_that_could_put_a_person_out_gives_its_stakes_first():
    rules = tirnoval.Rules(duels="eliminate")
    game = tirnoval.Game(
        2, rules=rules, tokens={"green": "3I", "red": "4F"}, marbles={"4F": "R" * 5, "2G": ""}, seed=1
    )
    widget = tirnoval.play(game=game, players=[None, None])
    assert "you are out of the game" in choose(widget, "4F ·")
    assert widget.game.decision.kind == "target"
    assert "Your chances" in act(widget, "reconsider")
    choose(widget, "4F ·")
    choose(widget, "Attack 4F anyway")
    assert widget.game.decision.kind != "target"


def test_a_large_army_has_a_button_for_each_chance_of_its_defense():
    rules = tirnoval.Rules(duels="send_home", defense=True)
    marbles = {"4F": "R", "3B": "R" * 9, "3I": "GG", "2G": "", "3G": "", "4E": ""}
    game = tirnoval.Game(2, rules=rules, tokens={"green": "3I", "red": "3B"}, marbles=marbles, seed=1)
    game.decide("4F")
    widget = tirnoval.play(game=game, players=[None, None])
    chances = [label.split(": ")[1] for label in choices(widget) if label.startswith("Defend")]
    assert len(set(chances)) == 7  # from no chance to sure
    assert "Defend with 9 marbles: sure to win" in choices(widget)


def test_the_center_is_called_the_center():
    widget = tirnoval.play(game=tirnoval.Game(1, tokens={"green": "5C"}, seed=1), players=[None])
    assert any(label.startswith("the center ·") for label in choices(widget))


def test_the_tutorial_leads_to_a_game_before_the_optional_rules():
    widget = tirnoval.tutorial(exercise=7)
    question = widget._screen.controller.page._page.question
    text = act(widget, "answer", question.options.index(question.answer))
    assert re.search(r"Optional steps On to a game", text)
    assert "Sides only" in act(widget, "turn_page", 1)
