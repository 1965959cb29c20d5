"""What the home page needs of Tirnoval."""

from dataclasses import replace
from functools import partial

from venables.common.drawing.look import Look
from venables.common.lessons.desk import Desk
from venables.common.lessons.outline import Outline
from venables.common.options import RuleSet, resolve_rules
from venables.common.seats import Match, Seating, seating_of, set_seating
from venables.common.widgets.by_link import LinkBoard
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files
from venables.errors import VenablesError
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.kind import TirnovalKind
from venables.tirnoval.lessons.lesson import parse_lesson
from venables.tirnoval.widgets.by_link import TirnovalLinkBoard
from venables.tirnoval.widgets.match import counted_seating, people_at
from venables.tirnoval.widgets.play import PlayController, first_match, play_from
from venables.tirnoval.widgets.replay import ReplayController
from venables.tirnoval.widgets.table import ending
from venables.tirnoval.widgets.tutorial import TutorialController


class TirnovalPages(TirnovalKind):
    example = "data/tirnoval-quick-win.json"

    def outline_of(self, lesson: str) -> Outline:
        return parse_lesson(lesson).outline

    def tutorial(self, lesson: str, file_name: str, desk: Desk, files: Files) -> TutorialController:
        return TutorialController(replace(parse_lesson(lesson), file=file_name), desk, Look(), Pace(), files)

    def first_match(self, desk: Desk, files: Files) -> PlayController:
        return first_match(desk, Look(), Pace(), files)

    def review(self, game: Game, desk: Desk, files: Files) -> ReplayController:
        return ReplayController(game, Look(), Pace(), files, partial(play_from, desk=desk), reviewing=True)

    def first_by_link(self, rules: RuleSet) -> Game:
        rules = resolve_rules(Rules, rules)
        game = Game(2, rules=replace(rules, defense=False))
        return set_seating(game, people_at(game))

    def rematch(self, finished: Game) -> Game:
        old = course_of(finished)
        game = Game(finished.colors, rules=finished.rules, board=finished.board, seed=old.seed)
        course_of(game).number = old.number + 1
        counted = counted_seating(finished, seating_of(finished) or people_at(finished))
        one, other = counted.seats
        swapped = replace(other, side=one.side), replace(one, side=other.side)
        return set_seating(game, Seating(swapped, Match((counted.match or Match()).number + 1)))

    def check_for_link(self, game: Game) -> None:
        if game.rules.defense or course_of(game).by_hand:
            raise VenablesError("A game by link is played without defense, and without a real die.")

    def ending(self, finished: Game) -> str:
        return ending(finished)

    def link_board(self) -> LinkBoard[Game]:
        return TirnovalLinkBoard()
