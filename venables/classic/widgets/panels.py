"""The functions that open Venables in a Jupyter widget."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, as_game, load, opened_at
from venables.classic.engine.opening import deal
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.classic.engine.seats import sides_of, two_people, with_left_side, with_person_on_left
from venables.classic.engine.sides import Side
from venables.classic.lessons.lesson import load_lesson
from venables.classic.lessons.puzzles import DIFFICULTIES
from venables.classic.players.levels import Level
from venables.classic.players.lookup import ROSTER, Player
from venables.classic.widgets.aids import AIDS
from venables.classic.widgets.play import PlayController, play_from
from venables.classic.widgets.puzzles import PuzzleController
from venables.classic.widgets.replay import ReplayController
from venables.classic.widgets.sandbox import SandboxController
from venables.classic.widgets.tutorial import TutorialController
from venables.common import checks
from venables.common.files.paths import PathLike
from venables.common.lessons.desk import Desk
from venables.common.runs import seeds
from venables.common.runs.players import PlayerLike
from venables.common.seats import Match, seating_of, set_seating, stored_names
from venables.common.widgets.controls import DEFAULT_PACE, Pace
from venables.common.widgets.files import DiskFiles
from venables.common.widgets.panel import EditorPanel, Panel, ReplayPanel
from venables.errors import VenablesError

if TYPE_CHECKING:
    from venables.classic.simulation.starts import StartLike


def tutorial(
    path: PathLike | None = None,
    *,
    page: int | None = None,
    exercise: int | None = None,
    topic: str | None = None,
    progress: PathLike | None = None,
    palette: str = "standard",
    letters: bool = True,
) -> Panel:
    """A widget that teaches the rules, page by page. Each topic ends with exercises.

    Args:
        path: A lesson file of your own, in place of the built-in tutorial.
        page: The page to open, counted from 1. By default, it opens where the learner stopped.
        exercise: The exercise to open instead, counted from 1.
        topic: The topic to open instead. It opens at its start, unless the learner stopped inside it.
        progress: Where to resume from, and to save as you go: one learner's file, or a folder such as
            "progress/" with a file for each learner. Without it, nothing is written.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> vn.tutorial(page=8)
        <Venables tutorial: run this cell in Jupyter to use it>
    """
    lesson, style = load_lesson(path), Style(palette, letters)
    index = lesson.place_of(page, exercise)
    if topic is not None:
        if index is not None:
            raise VenablesError("Give topic= without page= or exercise=.")
        topic = checks.choice("topic", topic, (step.topic for step in lesson.steps))
    is_whole = path is None and index is None and topic is None
    return Panel(
        TutorialController(lesson, Desk(progress), style, DiskFiles(), index, topic, follows_course=is_whole)
    )


def puzzles(
    *,
    seed: int | None = None,
    difficulty: str = "easy",
    progress: PathLike | None = None,
    palette: str = "standard",
    letters: bool = True,
) -> Panel:
    """A widget with one puzzle after another, each with a proven shortest solution.

    Args:
        seed: The same seed gives the same puzzles, as for a class. By default, the learner's last one.
        difficulty: "easy", "medium" or "hard" for captures; "save your piece" from a threat; or
            "win in two turns" or "save the draw", in which the computer defends. The themes "free walk",
            "two together", "changed map", "double capture" and "safe stop" get harder as you solve them.
        progress: Where to resume from, and to save as you go: one learner's file, or a folder such as
            "progress/" with a file for each learner. Without it, nothing is written.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> vn.puzzles(seed=1, progress="ada.json")
        <Venables puzzles: run this cell in Jupyter to use it>
    """
    difficulty = checks.choice("difficulty", difficulty, DIFFICULTIES)
    style = Style(palette, letters)
    seed = None if seed is None else seeds.resolve(seed)
    return Panel(PuzzleController(seed, difficulty, Desk(progress), style, DiskFiles()))


def play(
    *,
    opponent: PlayerLike | None = None,
    players: Sequence[PlayerLike | None] | None = None,
    side: str = "first",
    game: Game | Position | str | None = None,
    start: "StartLike | None" = None,
    rules: Rules | None = None,
    seed: int | None = None,
    coaching: bool = False,
    progress: PathLike | None = None,
    pace: float = DEFAULT_PACE,
    palette: str = "standard",
    letters: bool = True,
) -> Panel:
    """A widget for playing a match. Its `.game` is the game on the board.

    Args:
        opponent: A level's name or a function, for the right-hand seat. Without one, two people play.
        players: Both seats, left and right, with None for a person. Two computers can be watched.
        side: The side that the left-hand seat takes in the first game, "first" or "second".
            In a game that brings its seats, "first" leaves them as they are.
        game: A game, a position or its line to begin from. It is copied, not changed.
            A game from a widget, or from its file, brings its seats and match; other arguments overrule them.
        start: Where each game of the match begins, as in `simulate`: a position, a list of them, or a
            function that takes a NumPy generator and returns one.
        rules: The variant to play. A game brings its own.
        seed: Decides the openings and the computer's choices.
        coaching: Start with the ICC map, threats, hints, slips and the chances bar switched on.
        progress: The learner's file or folder, as in `tutorial`. Their slips are kept there for `puzzles`,
            and their finished games for `read_games`. Without it, nothing is written.
        pace: The seconds between the computer's moves.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> widget = vn.play(opponent="beginner", seed=1)
        >>> widget.game.position == vn.Game.new(seed=1).position
        True
    """
    if players is not None and opponent is not None:
        raise VenablesError("Give opponent= or players=, not both.")
    given = _players_given(players if opponent is None else (None, opponent))
    own_seed, left_side = seeds.resolve(seed), Side(checks.choice("side", side, Side))
    if start is not None and game is not None:
        raise VenablesError("Give game= for the first game alone or start= for every game, not both.")
    if start is not None:
        first_game = opened_at(_start_of(start, own_seed, 0), rules)
    else:
        first_game = Game.new(seed=own_seed, rules=rules) if game is None else as_game(game, rules)
    for who in given:
        if isinstance(who, Level):
            who.check_plays(first_game.rules)

    before = seating_of(first_game) or two_people(left_side)
    seating = before if before.match else two_people(left_side)
    if opponent is not None:
        seating = with_person_on_left(seating)
    if left_side is Side.SECOND:
        seating = with_left_side(seating, left_side)
    if given:
        seating = seating.given_to(stored_names(dict(zip(sides_of(seating), given, strict=True))))
    match = seating.match or Match()
    if seed is not None or match.seed is None:
        match = replace(match, seed=own_seed)
    seating = replace(seating, match=match).succeeding(before, len(first_game.history))

    style, paced, aids = (
        Style(palette, letters),
        Pace(pace),
        AIDS if checks.flag("coaching", coaching) else (),
    )
    desk = None if progress is None else Desk(progress)  # last, since it writes
    set_seating(first_game, seating)
    controller = PlayController(
        first_game,
        style,
        own_seed,
        paced,
        DiskFiles(),
        filter(None, given),
        desk=desk,
        shows_learner=True,
        dealer=deal if start is None else partial(_deal_from, start),
    )
    controller.aids.chosen.update(aids)
    return Panel(controller)


def _start_of(start: "StartLike", seed: int, opening: int) -> object:
    from venables.classic.simulation.starts import (
        start_of,
    )  # NumPy and pandas, which other matches do without

    return start_of(start, seed, opening)


def _deal_from(start: "StartLike", seed: int, opening: int, rules: Rules) -> Position:
    return opened_at(as_game(_start_of(start, seed, opening)).position, rules).position


def _players_given(players: object) -> list[Player | None]:
    if players is None:
        return []
    if not isinstance(players, tuple | list) or len(players) != 2:
        raise VenablesError(f'players must be two, such as (None, "greedy"), not {checks.shown(players)}.')
    return ROSTER.seated_with_people(players)


def replay(
    game: Game | PathLike,
    *,
    review: bool = False,
    pace: float = DEFAULT_PACE,
    palette: str = "standard",
    letters: bool = True,
) -> ReplayPanel:
    """A widget that steps through a game. Its `.game` ends at the move shown.

    Args:
        game: A game, or a saved game's file.
        review: Start with the review switched on, which plots the chances and marks each turn.
        pace: The seconds between moves in autoplay.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> vn.replay(vn.scenario("details3").game())
        <Venables replay: run this cell in Jupyter to use it>
    """
    game = load(game) if isinstance(game, str | os.PathLike) else checks.instance("game", game, Game)
    return ReplayPanel(
        ReplayController(game, Style(palette, letters), Pace(pace), DiskFiles(), play_from, reviewing=review)
    )


def sandbox(
    game: Game | Position | str | None = None,
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    palette: str = "standard",
    letters: bool = True,
) -> EditorPanel:
    """A widget for building a position. Its `.game` starts from the position on the board.

    Args:
        game: A game, a position or its line to begin from. By default, a random opening.
        rules: The variant to build for. A game brings its own.
        seed: Decides the random openings.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> start = vn.scenario("win").start
        >>> vn.sandbox(start).game.position == start
        True
    """
    seed = seeds.resolve(seed)
    game = Game.new(seed=seed, rules=rules) if game is None else as_game(game, rules)
    return EditorPanel(SandboxController(game, seed, Style(palette, letters), DiskFiles()))
