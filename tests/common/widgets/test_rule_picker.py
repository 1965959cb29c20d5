import re
from dataclasses import dataclass

import pytest

import venables as vn
from tests.common.widgets.test_parts import Holder
from tests.support import act, refusal
from venables.common.options import RuleSet, option
from venables.common.widgets.rule_picker import RulePicker


@dataclass(frozen=True, kw_only=True)
class Weather(RuleSet):
    clouds: str | bool = option(False, "Clouds", "", ("off", "thin", "thick"))
    rain: bool = option(False, "Rain", "", needs="clouds")
    flood: bool = option(False, "Flood", "", needs="rain")
    wind: int = option(0, "Wind", "", range(13))
    height: int = option(0, "Height", "", range(9_000))


def test_each_option_gets_the_control_that_suits_it():
    controls = re.findall(r'<(\w+)[^>]*="rule (\w+)"', RulePicker(Weather()).render())
    assert controls == [
        ("select", "clouds"),
        ("button", "rain"),
        ("button", "flood"),
        ("select", "wind"),
        ("input", "height"),
    ]


def test_an_option_brings_what_it_needs_and_leaves_with_it():
    send = Holder(picker := RulePicker(Weather())).send
    send("rule flood")
    assert picker.rules == Weather(clouds="thin", rain=True, flood=True)
    send("rule clouds", "thick")
    send("rule rain")
    assert picker.rules == Weather(clouds="thick")
    send("rule flood")
    assert picker.rules == Weather(clouds="thick", rain=True, flood=True)
    send("rule clouds", "off")
    assert picker.rules == Weather()


@pytest.mark.parametrize(("play", "name"), [(vn.tirnoval.play, "turn_cost"), (vn.play, "turn_limit")])
def test_a_refused_number_keeps_its_message_and_starts_no_game(play, name):
    widget = play(seed=1)
    message = refusal(widget, f"rule {name}", "many")
    assert "must be a whole number from" in message
    assert refusal(widget, "new") == message
    act(widget, f"rule {name}", " 12 ")
    act(widget, "new")
    assert getattr(widget.game.rules, name) == 12


def test_a_typed_number_may_have_commas_and_a_refused_one_stays_in_its_field():
    send = Holder(picker := RulePicker(Weather())).send
    send("rule height", " 1,000 ")
    with pytest.raises(vn.VenablesError):
        send("rule height", "high")
    assert (picker.rules.height, 'value="high"' in picker.render()) == (1_000, True)
