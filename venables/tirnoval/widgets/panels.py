"""The functions that open Tirnoval in a Jupyter widget."""

import os
from collections.abc import Mapping, Sequence

from venables.common import checks
from venables.common.drawing.look import Look
from venables.common.files.paths import PathLike
from venables.common.lessons.desk import Desk
from venables.common.runs.players import PlayerLike
from venables.common.seats import seating_of, set_seating, stored_names
from venables.common.widgets.controls import DEFAULT_PACE, Pace
from venables.common.widgets.files import DiskFiles
from venables.common.widgets.panel import Panel, ReplayPanel
from venables.errors import VenablesError
from venables.tirnoval.engine.board import Board
from venables.tirnoval.engine.game import Game, course_of, load
from venables.tirnoval.engine.rules import Rules, listed_colors
from venables.tirnoval.lessons.lesson import load_lesson
from venables.tirnoval.players.lookup import ROSTER
from venables.tirnoval.widgets.match import people_at
from venables.tirnoval.widgets.play import PlayController, play_from
from venables.tirnoval.widgets.replay import ReplayController
from venables.tirnoval.widgets.tutorial import TutorialController


def tutorial(
    path: PathLike | None = None,
    *,
    page: int = 1,
    exercise: int | None = None,
    progress: PathLike | None = None,
    pace: float = DEFAULT_PACE,
    palette: str = "standard",
    letters: bool = True,
) -> Panel:
    """A widget that teaches Tirnoval and each of its options, a turn to a page, with exercises on its odds.

    Args:
        path: A lesson file of your own, in place of the built-in tutorial.
        page: The page to open, counted from 1. The default gives way to the page where the learner stopped.
        exercise: The exercise to open instead, counted from 1.
        progress: Where to resume from, and to save as you go: one learner's file, or a folder such as
            "progress/" with a file for each learner. Without it, nothing is written.
        pace: The seconds between the phases of a turn.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> tirnoval.tutorial(page=2)
        <Tirnoval tutorial: run this cell in Jupyter to use it>
    """
    lesson = load_lesson(path)
    index = lesson.place_of(None if checks.integer("page", page, 1) == 1 else page, exercise)
    look, paced = Look(palette, letters), Pace(pace)  # before the store writes anything
    return Panel(TutorialController(lesson, Desk(progress), look, paced, DiskFiles(), index))


def play(
    *,
    players: Sequence[PlayerLike | None] | Mapping[str, PlayerLike | None] | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    board: Board | None = None,
    seed: int | None = None,
    dice: str = "seeded",
    progress: PathLike | None = None,
    pace: float = DEFAULT_PACE,
    palette: str = "standard",
    letters: bool = True,
) -> Panel:
    """A widget for any mix of people and computers. Its `.game` is the game on the board.

    Args:
        players: For each seat a player's name, a function, or None for a person; or a dict of them by color.
            By default you play green against "rush", and a game from a widget or its file keeps its seats.
        game: Where to begin, with its own colors, rules, board and dice. It is copied, not changed.
        rules: The variant to play.
        board: A layout of notches other than the default one.
        seed: Decides the dice and the computers' choices.
        dice: "seeded", or "hand" if you roll a real die.
        progress: The learner's file or folder, as in `tutorial`. Their finished games are kept there, for
            `vn.read_games`. Without it, nothing is written.
        pace: The seconds between the phases of a turn.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> tirnoval.play(players={"blue": None, "red": "builder"}, seed=1).game.colors
        ('blue', 'red')
    """
    keeps_seats = players is None and game is not None
    if players is None:
        players = [None] * len(game.colors) if isinstance(game, Game) else [None, "rush"]
    if not isinstance(players, Mapping | tuple | list):
        raise VenablesError(f'players must be a list such as [None, "rush"], not {checks.shown(players)}.')
    colors = listed_colors(list(players) if isinstance(players, Mapping) else len(players))
    seated = list(players.values() if isinstance(players, Mapping) else players)
    if game is None:
        game = Game(colors, rules=rules, board=board, seed=seed, dice=dice)
    else:
        game = checks.instance("game", game, Game).copy(seed=seed)
        colors = colors if isinstance(players, Mapping) else list(game.colors)
        other_players = sorted(colors) != sorted(game.colors) or len(seated) != len(colors)
        if rules or board or dice != "seeded" or other_players:
            raise VenablesError(
                f"This game has its own rules, board and dice, and the players {', '.join(game.colors)}."
            )
    before, given = seating_of(game) or people_at(game), ROSTER.seated_with_people(seated)
    seating = before if before.match else people_at(game)
    if not keeps_seats:
        seating = seating.given_to(stored_names(dict(zip(colors, given, strict=True))))
    seating = seating.succeeding(before, len(course_of(game).steps))
    look, paced = Look(palette, letters), Pace(pace)
    desk = None if progress is None else Desk(progress)  # last, since it writes
    set_seating(game, seating)
    return Panel(
        PlayController(game, look, paced, DiskFiles(), filter(None, given), desk=desk, shows_learner=True)
    )


def replay(
    game: Game | PathLike,
    *,
    review: bool = False,
    pace: float = DEFAULT_PACE,
    palette: str = "standard",
    letters: bool = True,
) -> ReplayPanel:
    """A widget that steps through a game, phase by phase. Its `.game` ends at the step shown.

    Args:
        game: A game, or a saved game's file.
        review: Start with the review switched on, which marks each detour.
        pace: The seconds between the phases of a turn.
        palette: "standard" or "colorblind".
        letters: Whether colors carry their letters.

    Example:
        >>> game = tirnoval.Game(seed=1)
        >>> turn = game.play("1E")
        >>> tirnoval.replay(game).game.history
        ()
    """
    game = load(game) if isinstance(game, str | os.PathLike) else checks.instance("game", game, Game)
    return ReplayPanel(
        ReplayController(game, Look(palette, letters), Pace(pace), DiskFiles(), play_from, reviewing=review)
    )
