"""The tables of turns, moves and positions, against a plain calculation in the engine."""

import pandas as pd
import pytest

import venables as vn
from tests import support
from tests.support import MID_TURN, OPENING, ROOT, wanderer
from venables import analysis
from venables.classic.engine.board import NEIGHBORS
from venables.classic.engine.game import split_turns
from venables.classic.engine.icc import MOVES
from venables.classic.engine.lines import Lines
from venables.classic.engine.position import turn_start
from venables.classic.engine.rulebook import resolve
from venables.classic.simulation import replays, tables

pytestmark = pytest.mark.slow  # they need the compiled kernel

NODES = 40
KEPT = ["seed", "game", "first_player", "second_player", "result", "opening"]
HOUSE_RULES = [{name: value} for name, value in support.HOUSE_RULES.items()]
TABLES = [vn.turns, vn.moves, vn.positions]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    odd = vn.Rules(diagonals=True, icc_wraps=True, coloring="free", pieces=3)
    runs = [
        vn.simulate(3, players=("greedy", "expert(nodes=900)"), seed=2**62 + 1, swap_sides=True),
        vn.simulate(2, rules=odd, seed=1, max_turns=9),
        vn.simulate(3, players=("planner", "beginner"), start=[MID_TURN, f"{OPENING[:-1]}2"], seed=1),
        vn.simulate(2, players=(wanderer, "greedy"), seed=1, max_moves=30),
        vn.simulate(1, players=("master(nodes=200)", "greedy"), seed=1, max_turns=3),
        vn.simulate(2, players=("greedy", "greedy"), seed=1, rules=vn.Rules(fair_deal=True, pieces=2)),
        vn.read_games(ROOT / "tests/samples/game-v3.json"),
    ]
    for seed, house in enumerate(
        [*HOUSE_RULES, {name: value for rule in HOUSE_RULES for name, value in rule.items()}]
    ):
        rules = vn.Rules(**house, pieces=6, diagonals=seed % 2 == 1)
        runs.append(
            vn.simulate(
                2, players=("random", "greedy"), rules=rules, seed=seed, max_turns=12, swap_sides=True
            )
        )
    # One game begins in mid-turn, and one is past its quiet first turn though it has no moves yet.
    rules, folder = vn.Rules(turn_limit=4, quiet_opening=True), tmp_path_factory.mktemp("saved")
    runs.append(vn.simulate(1, start=f"{MID_TURN} 2", rules=rules, seed=1, max_turns=4))
    late = vn.Game(OPENING, rules=rules)
    for _ in range(9):
        late.play(late.legal_moves()[0])
    late.save(folder / "late.json")
    runs.append(vn.read_games(folder))
    assert runs[-1].start[0] == OPENING
    return pd.concat(runs).sample(frac=1, random_state=1)


@pytest.fixture(scope="module")
def played(mixed):
    """For each turn: its keys, its moves and its game's rules."""
    return [
        ((place, number, turn[0].side, row[f"{turn[0].side}_player"]), turn, game.rules)
        for place, row in enumerate(mixed.to_dict("records"))
        for game in [vn.recreate(row)]
        for number, turn in enumerate(split_turns(game.history), start=1)
    ]


def own_columns(table):
    return list(
        table.drop(columns=[*KEPT, "game_digest"])
        .fillna({"shortest_capture": 0, "shortest_threat": 0})
        .itertuples(False, None)
    )


def test_turns(mixed, played):
    assert own_columns(vn.turns(mixed)) == [
        (
            *keys,
            len(turn),
            len(turn[-1].captured),
            sum(len(result.sacrificed) for result in turn),
            *map(len, turn[-1].after.pieces),
            " ".join(result.move for result in turn),
        )
        for keys, turn, _ in played
    ]


def test_moves(mixed, played):
    assert own_columns(vn.moves(mixed)) == [
        (*keys, step, it.move, len(it.steps), len(it.captured), len(it.sacrificed), it.ends_turn)
        for keys, turn, _ in played
        for step, it in enumerate(turn, start=1)
    ]


def captures_in(position, rules):
    lines = list(Lines(position, rules, NODES))
    lengths = [len(line.moves) for line in lines if line.effect.captured]
    return min(lengths, default=0), max(len(line.effect.captured) for line in lines), len(lines)


def features_of(position, rules):
    own, enemies = position.pieces.of(position.to_move), position.pieces.of(position.to_move.other)
    passed = turn_start(position.board, position.pieces, position.cursors, position.to_move.other)
    shortest, most, states = captures_in(position, rules)
    return (
        len(own),
        len(enemies),
        sum(enemy in NEIGHBORS[rules.diagonals][square] for square in own for enemy in enemies),
        sum(bool(resolve(position, move, rules).steps) for move in MOVES),
        shortest,
        most,
        *captures_in(passed, rules)[:2],
        states,
    )


def test_positions(mixed, played):
    table = vn.positions(mixed, nodes=NODES)
    assert own_columns(table) == [
        (*keys, str(turn[0].before), *features_of(turn[0].before, rules)) for keys, turn, rules in played
    ]
    assert list(table.shortest_capture.isna()) == list(table.most_captures == 0)
    for turn in (1, 4):
        expected = table[table.turn == turn].reset_index(drop=True)
        pd.testing.assert_frame_equal(vn.positions(mixed, turn=turn, nodes=NODES), expected)


@pytest.mark.parametrize("table_of", TABLES)
def test_each_row_has_its_games_columns_however_the_work_is_split(mixed, table_of, monkeypatch):
    games = mixed[mixed.max_turns > 3].head(6)
    table = table_of(games)
    assert table[KEPT].equals(games[KEPT].iloc[table.row].reset_index(drop=True))
    assert list(table_of(games.head(0))) == list(table)
    monkeypatch.setattr(replays, "_WORK_PER_BATCH", 1)
    pd.testing.assert_frame_equal(table_of(games), table)


def test_a_review_of_a_table_is_that_of_each_game(mixed):
    games = mixed.nsmallest(3, "turns")
    review, keys = vn.review(games), ["row", "turn", "side", "player", "line"]
    assert review[keys].to_numpy().tolist() == vn.turns(games)[keys].to_numpy().tolist()
    last = review[review.row == 2].drop(columns=["row", "player"]).reset_index(drop=True)
    pd.testing.assert_frame_equal(last, vn.review(vn.recreate(games.iloc[2])))


def test_rows_of_one_game_are_one_piece_of_evidence():
    games = vn.simulate(12, players=("greedy", "greedy"), seed=1)
    moves = vn.moves(games)
    sums = moves.groupby("row").moved.agg(["sum", "size"])
    residuals = sums["sum"] - moves.moved.mean() * sums["size"]
    margin = 2.200985 * ((residuals**2).sum() * 12 / 11) ** 0.5 / len(moves)  # Student's t, for 11 degrees
    for table in (moves, moves[["row", "turn", "moved"]]):
        mean = analysis.means(table, "moved").iloc[0]
        assert mean.high - mean["mean"] == pytest.approx(margin)


@pytest.mark.parametrize(
    ("players", "change", "message"),
    [
        ("greedy", {"seed": 5}, "does not come out as its row says"),
        ("greedy", {"moves": 3}, "moves is"),
        ("greedy", {"turns": 1}, "turns is"),
        ("greedy", {"turns": -1}, "turns is"),
        ("greedy", {"moves": 10**12}, "moves is"),
        ("greedy", {"result": "draw"}, "result is"),
        ("greedy", {"seed": None}, "seed must be"),
        ("greedy", {"opening": 7}, "cannot have opening 7"),
        ("greedy", {"first_player": "Ada"}, "no cursor_path"),
        (wanderer, {"cursor_path": "U" * 30}, "cursor_path does not fit"),
        (wanderer, {"cursor_path": "UD"}, "cursor_path does not fit|does not come out"),
        (wanderer, {"checksum": 0}, "checksum is"),
    ],
)
def test_a_row_that_was_edited_is_refused_with_the_cause(players, change, message):
    rows = vn.simulate(2, players=(players, "greedy"), seed=1, max_moves=30).to_dict("records")
    with pytest.raises(vn.VenablesError, match=message):
        vn.turns(pd.DataFrame([rows[0], rows[1] | change]))


def test_deals_are_not_played_but_a_damaged_seed_is_noticed():
    games = vn.simulate(3, players=("greedy", "greedy"), seed=1)
    assert len(vn.positions(games.assign(checksum=games.checksum * [1, 0, 0]), turn=1, nodes=1)) == 3
    with pytest.raises(vn.VenablesError, match="does not come out"):
        vn.positions(games.assign(seed=2), turn=1)


@pytest.mark.parametrize("table_of", [*TABLES, vn.review])
def test_a_table_past_its_limit_is_refused_before_any_game_is_played(table_of, monkeypatch):
    games = vn.simulate(1, seed=1).iloc[[0] * 1_000].assign(moves=100_000, turns=50_000)
    monkeypatch.setattr(replays.GamesToReplay, "fill", None)
    with pytest.raises(vn.VenablesError, match=r"1,000 games have .* the limit is .*games.iloc\[:\d+\]"):
        table_of(games)


def test_so_is_one_that_the_memory_cannot_hold(monkeypatch):
    games = vn.simulate(3, seed=1)
    monkeypatch.setattr(tables, "free_memory", lambda: 10_000)
    with pytest.raises(vn.VenablesError, match="free memory"):
        vn.moves(games)
