"""A match of Venables: how its games are counted and taken back, and how the next is set up."""

from collections.abc import Callable, Collection

from markupsafe import Markup

from venables.classic.engine.game import Game
from venables.classic.engine.opening import deal
from venables.classic.engine.position import Position
from venables.classic.engine.rules import NAMED_VARIANTS, Rules
from venables.classic.engine.seats import opposite, sides_of
from venables.classic.engine.sides import Side
from venables.classic.kernel.levels import LEVELS
from venables.classic.players.levels import Level
from venables.common.seats import Match, Seating, set_seating
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.history import MatchGame, MatchHistory
from venables.common.widgets.html import button, join, select
from venables.common.widgets.rule_picker import RulePicker

LEFT_SEAT, RIGHT_SEAT = 0, 1
# From a seed, an opening's number and the rules to the position that the game begins at.
Dealer = Callable[[int, int, Rules], Position]


def counted_seating(game: Game, seating: Seating) -> Seating:
    """With the points of this game, once it is won."""
    outcome = game.outcome
    if outcome is None or outcome.result == "draw":
        return seating
    return seating.credited(outcome.result, outcome.points, len(game.history))


class NextGame(Part):
    """Unless it is told otherwise, the rules stay and the seats swap sides. They keep their shields."""

    def __init__(self, rules: Rules, check: Callable[[Rules], None] = lambda _: None) -> None:
        self.rule_picker = RulePicker(rules, NAMED_VARIANTS, check=check)
        self._left_side: Side | None = None

    def actions(self) -> Actions:
        return {**self.rule_picker.actions(), "side": self._choose_side}

    def _choose_side(self, side: str) -> None:
        self._left_side = Side(side)

    def _next_left_side(self, seating: Seating) -> Side:
        return self._left_side or sides_of(seating)[RIGHT_SEAT]

    def deal(self, counted: Seating, number: int, seed: int, dealer: Dealer = deal) -> Game:
        """The seed's opening for the game after game `number`."""
        seats, waiting, rules = counted.seats, counted.waiting, self.rule_picker.confirmed()
        if self._next_left_side(counted) != seats[LEFT_SEAT].side:
            seats, waiting = opposite(seats), opposite(waiting)
        game = Game(dealer(seed, number, rules), rules=rules)
        return set_seating(game, Seating(seats, Match(number + 1, seed), waiting=waiting))

    def render(self, seating: Seating) -> Markup:
        label, sides = f"{seating.seats[LEFT_SEAT].shield} goes", {side.value: side.value for side in Side}
        return join(
            select(label, "side", sides, self._next_left_side(seating)),
            button("Start", "start", primary=True),
        )


def suggested_level(history: MatchHistory[Game], offered: Collection[str]) -> tuple[str, str] | None:
    """After two wins or losses in a row against one level: the words for that, and the next level."""
    results = list(map(_against_computer, history.games[-2:]))
    if len(results) < 2 or results[0] != results[1] or results[0] is None:
        return None
    # Random play teaches nothing, so nobody is sent down to it.
    (level, has_won), ladder = results[0], [name for name in LEVELS if name in offered]
    if level not in ladder:
        return None
    place = ladder.index(level) + (1 if has_won else -1)
    if not 0 < place < len(ladder) or not Level.named(ladder[place]).plays(history.current.game.rules):
        return None
    return f"You have {'won' if has_won else 'lost'} your last two games against {level}.", ladder[place]


def _against_computer(entry: MatchGame[Game]) -> tuple[str, bool] | None:
    """The computer's name and whether the person won, if one of each played a whole game to a win."""
    outcome, computers = entry.game.outcome, [seat for seat in entry.seating.seats if seat.player]
    if not outcome or outcome.result == "draw" or len(computers) != 1 or entry.seating.earlier:
        return None
    return computers[0].occupant, outcome.result != computers[0].side
