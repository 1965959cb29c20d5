"""What the home page needs of Venables."""

from dataclasses import replace
from functools import partial

from venables.classic.drawing.seated import captions
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game
from venables.classic.engine.rules import Rules
from venables.classic.engine.seats import two_people
from venables.classic.kind import ClassicKind
from venables.classic.lessons.lesson import parse_lesson
from venables.classic.widgets.by_link import ClassicLinkBoard
from venables.classic.widgets.match import NextGame, counted_seating
from venables.classic.widgets.play import PlayController, first_match, play_from
from venables.classic.widgets.replay import ReplayController
from venables.classic.widgets.stage import status
from venables.classic.widgets.tutorial import TutorialController
from venables.common.lessons.desk import Desk
from venables.common.lessons.outline import Outline
from venables.common.options import RuleSet, resolve_rules
from venables.common.runs import seeds
from venables.common.seats import Match, Seating, seating_of, set_seating
from venables.common.widgets.by_link import LinkBoard
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files


class ClassicPages(ClassicKind):
    example = "tutorials/example-game.json"

    def outline_of(self, lesson: str) -> Outline:
        return parse_lesson(lesson).outline

    def tutorial(self, lesson: str, file_name: str, desk: Desk, files: Files) -> TutorialController:
        return TutorialController(replace(parse_lesson(lesson), file=file_name), desk, Style(), files)

    def first_match(self, desk: Desk, files: Files) -> PlayController:
        return first_match(desk, Style(), files)

    def review(self, game: Game, desk: Desk, files: Files) -> ReplayController:
        return ReplayController(game, Style(), Pace(), files, partial(play_from, desk=desk), reviewing=True)

    def first_by_link(self, rules: RuleSet) -> Game:
        rules = resolve_rules(Rules, rules)
        seed = seeds.resolve(None)
        return set_seating(Game.new(seed=seed, rules=rules), Seating(two_people().seats, Match(seed=seed)))

    def rematch(self, finished: Game) -> Game:
        counted = counted_seating(finished, seating_of(finished) or two_people())
        match = counted.match or Match()
        return NextGame(finished.rules).deal(counted, match.number, match.seed or 0)

    def check_for_link(self, game: Game) -> None:
        """Any game will do, since a turn never asks anything of the other side."""

    def ending(self, finished: Game) -> str:
        called = captions(Style(), seating_of(finished) or two_people(), len(finished.history) - 1)
        return f"{status(finished, called)}."

    def link_board(self) -> LinkBoard[Game]:
        return ClassicLinkBoard()
