"""From a row back to the game that it stands for."""

from venables.common.files.reading import located, parse_json
from venables.common.runs.stored import StoredRow
from venables.common.seats import Seat, set_seating, simulated
from venables.errors import VenablesError
from venables.tirnoval.engine.board import CENTER, NAMES, Board
from venables.tirnoval.engine.choices import word_for
from venables.tirnoval.engine.game import Game, game_from
from venables.tirnoval.players.lookup import seats_asked
from venables.tirnoval.simulation.series import TirnovalSeries


def rebuild(stored: StoredRow) -> Game:
    colors, layout = str(stored["colors"]).split(), stored.optional("board")
    record = stored.optional("record")
    series = TirnovalSeries(
        stored.players(len(colors), asked=not (record or stored.script or stored.is_forfeit)),
        stored.seed,
        stored.rules,
        colors=colors,
        board=Board(dict(zip(NAMES[:CENTER], str(layout).split(), strict=False))) if layout else None,
        max_rounds=stored["max_rounds"],
    )
    if record:
        with located("The row's record"):
            game = game_from(parse_json(record))
    elif stored.script or stored.is_forfeit:
        game = series.new_game(stored.opening)
        _follow_script(game, stored, series.max_rounds)
    else:
        game = series.in_engine(stored.opening)
    stored.confirm(series, series.tally_of(game))
    return set_seating(game, simulated(map(Seat, game.colors), stored.player_names(len(colors))))


def _follow_script(game: Game, stored: StoredRow, max_rounds: int) -> None:
    words = iter((stored.script or "").lower().split())
    for _ in seats_asked(game, max_rounds):
        word, decision = next(words, ""), game.decision
        if stored.is_forfeit and not word:
            return  # at the decision that was never made
        assert decision
        options = {word_for(option).lower(): option for option in decision.options}
        if word not in options:
            raise VenablesError(
                f"The row's decision_path does not fit its game, or is cut off: it gives {word!r} "
                f"for the {decision.kind} of turn {len(game.history)}."
            )
        game.decide(options[word])
