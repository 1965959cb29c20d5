import re
from dataclasses import dataclass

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


def test_a_typed_number_is_checked():
    widget = vn.tirnoval.play(seed=1)
    act(widget, "rule turn_cost", " 1,000 ")
    assert "turn cost must be a whole number from 0 to 1,000" in refusal(widget, "rule turn_cost", "many")
    act(widget, "new")
    assert widget.game.rules.turn_cost == 1_000
