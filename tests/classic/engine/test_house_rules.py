"""Each house rule on a position made for it, with the sentence that explains it."""

from dataclasses import asdict, replace

import pytest

import venables as vn
from tests.support import HOUSE_RULES, MID_TURN, OPENING, constructed, mixed_rules, played, random_game
from venables.classic.engine.search import TurnSearch, ranked
from venables.classic.kernel import layout
from venables.classic.players import refusals


def under(game, field="", **options):
    return vn.Game(f"{game.position} {field}", rules=vn.Rules(**options))


def test_a_turn_ends_with_the_last_move_of_its_limit_though_that_shifts_nothing():
    game = under(constructed("a1,h1", "a8,h8"), turn_limit=3)
    assert [game.play(move).reason for move in ("GB", "GG")] == ["no_piece"] * 2
    assert str(game.position).endswith(" 1 2")
    last = game.play("GB")
    assert (last.reason, str(last)) == (
        "turn_limit",
        "Green to blue moves no piece. That was the last move that the turn limit allows.",
    )
    assert str(game.position).endswith(" RR 2")


def test_the_limit_is_named_only_where_no_other_rule_ends_the_turn():
    assert under(constructed("a1,h1", "a8,h8", G="a1", B="a2"), turn_limit=1).play("GB").reason == "one_piece"


def test_a_quiet_opening_spares_the_enemy_for_one_turn():
    start = constructed("a1,h1", "a2,h8,g8", G="a1", B="a2")
    result = under(start, "0q", quiet_opening=True).play("GB")
    assert (result.steps, result.blocked) == ((), (("a1", "a2", "quiet_opening"),))
    assert "The quiet opening stops a1: the first turn may not capture on a2." in str(result)
    assert str(result.after).endswith(" 0q")
    assert under(start, quiet_opening=True).play("GB").captured == ("a2",)


def test_a_blocked_piece_tries_its_next_target():
    start = constructed("a1,h1", "a2,h8", G="a1", B="a2 b1")
    result = under(start, "0q", quiet_opening=True).play("GB")
    assert (result.steps, result.after.turn.is_quiet) == ((("a1", "b1"),), False)


def test_a_team_that_the_quiet_opening_hems_in_is_stuck():
    assert under(constructed("a1", "a2,b1"), "0q", quiet_opening=True).play("GB").reason == "stuck"


@pytest.mark.parametrize(
    ("first", "second", "outcome", "sentence"),
    [
        ("a1,c1,h1", "a2,h7,h8", ("first", 3), "The enemy is down to 2 pieces, below the minimum team"),
        ("a1,c1,c2", "g8,h7,h8", ("second", 3), "The team is down to 2 pieces, below the minimum team"),
        ("a1,c1,c2", "a2,h7,h8", ("draw", 0), "Both sides are below the minimum team"),
    ],
)
def test_a_side_below_the_minimum_loses_at_once(first, second, outcome, sentence):
    game = under(constructed(first, second, G="a1 c1", B="a2 c2"), min_pieces=3)
    assert sentence in str(game.play("GB"))
    assert (game.outcome, game.legal_moves()) == (vn.Outcome(*outcome), ())
    assert "one piece against one" not in str(game.outcome)


def test_the_minimum_is_named_only_where_no_other_rule_ends_the_game():
    game = under(constructed("a1,c1", "a2,c2", G="a1 c1", B="a2 c2"), min_pieces=2)
    assert "No enemy is left" in str(game.play("GB"))


def test_a_position_below_the_minimum_is_a_finished_game():
    assert under(constructed("a1,c1", "f8,g8,h8"), min_pieces=3).outcome == vn.Outcome("second", 3)


def test_without_same_square_pieces_go_back_and_keep_no_trails():
    start = constructed("a1,c1", "g8,h8", G="a1 c1", B="a2 c2")
    assert played(start.copy(), "GB BB BG").history[-1].steps == ()
    assert played(under(start, same_square=False), "GB BB BG").position.trails == (("a1",), ("c1",))
    assert "-" not in str(vn.Game(MID_TURN, rules=vn.Rules(same_square=False)).position)


def test_without_same_color_neighbors_swap_and_one_that_stays_is_sacrificed():
    swapped = under(constructed("a1,b1", "g8,h8", cursor="GB", G="a1 b1"), same_color=False).play("GG")
    assert (swapped.sacrificed, swapped.after.trails) == ((), (("b1", "a1"), ("a1", "b1")))
    barred = under(constructed("b3-b2,b2-b1", "g8,h8", cursor="GB", G="b1 b2"), same_color=False)
    assert barred.play("GG").sacrificed == ("b1",)


def test_without_sacrifices_a_teammate_blocks_whatever_same_color_says():
    result = under(constructed("a1,a2", "g8,h8", G="a1", B="a2"), sacrifices=False).play("GB")
    assert "A house rule stops a1: it may not sacrifice the teammate on a2." in str(result)
    pair = constructed("a1,b1", "g8,h8", cursor="GB", G="a1 b1")
    for same_color, rule in ((True, "same_color"), (False, "sacrifices")):
        blocked = under(pair, sacrifices=False, same_color=same_color).play("GG").blocked
        assert [block.rule for block in blocked] == [rule] * 2


@pytest.mark.parametrize(
    ("options", "kept"), [({}, ""), ({"turn_limit": 5}, " 3"), ({"quiet_opening": True}, " 0q")]
)
def test_the_seventh_field_stays_only_where_the_rules_need_it(options, kept):
    assert str(vn.Game(f"{OPENING} 3Q", rules=vn.Rules(**options)).position) == OPENING + kept


def test_a_position_past_the_limit_is_refused():
    with pytest.raises(vn.VenablesError, match=r"3 moves of this turn.*turn limit of 3"):
        vn.Game(f"{OPENING} 3", rules=vn.Rules(turn_limit=3))


@pytest.mark.parametrize("options", [{"turn_limit": 0}, {"turn_limit": 100}, {"pieces": 3, "min_pieces": 4}])
def test_values_out_of_range_are_refused(options):
    with pytest.raises(vn.VenablesError, match=[*options][-1]):
        vn.Rules(**options)


@pytest.mark.parametrize("seed", range(6))
def test_a_game_goes_on_alike_from_its_line_and_from_its_file(seed, tmp_path):
    rules = mixed_rules(seed)
    whole, part = random_game(seed, rules, 40), random_game(seed, rules, 2 + seed)
    part.save(tmp_path / "game.json")
    for again in (vn.load(tmp_path / "game.json"), vn.Game(str(part.position), rules=rules)):
        assert played(again, whole.moves[len(part.moves) :]).position == whole.position


@pytest.mark.slow
def test_house_rules_never_change_a_seeds_deal():
    fair = vn.Rules(fair_deal=True, pieces=5)
    for seed in range(4):
        dealt = vn.Game.new(seed=seed, rules=replace(fair, **HOUSE_RULES)).position
        assert str(dealt) == f"{vn.Game.new(seed=seed, rules=fair).position} 0q"


@pytest.mark.parametrize("seed", range(4))
def test_close_to_a_limit_the_search_finds_every_ending(seed):
    game = vn.Game.new(seed=seed, rules=vn.Rules(turn_limit=4, pieces=5))

    def endings(game):
        for move in game.legal_moves():
            result = game.play(move)
            yield from [result.after.pieces] if result.ends_turn else endings(game)
            game.undo()

    found = ranked(game, TurnSearch(game, 10_000), 1_000)
    assert {turn.position.pieces for turn in found} == set(endings(game))


def test_replace_changes_only_what_it_is_given():
    position = vn.Position.parse(f"{MID_TURN} 2q")
    assert str(position.replace(cursors={"Second": "green to red"})).endswith("e1-e2,g4-h4 c4,h8 YA GR 1 2q")
    assert str(position.replace(to_move="second")).endswith(" e2,h4 c4,h8 YA BB 2 0q")
    assert str(position.replace(pieces=(["H1", "a1"], "b2, c3"))).endswith(" a1,h1 b2,c3 YA BB 1 0q")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"pieces": {"first": ["c4"]}}, "2 pieces stand on c4"),
        ({"pieces": {"first": ["j9"]}}, "not a square"),
        ({"pieces": {"frist": ["a1"]}}, "Did you mean 'first'"),
        ({"pieces": ([], [])}, "at least one piece"),
        ({"pieces": {"first": 3}}, "list of squares"),
        ({"cursors": "GB"}, "one for each side"),
        ({"cursors": ("GB", "XX")}, "not a move"),
        ({"to_move": 2}, "Unknown side"),
    ],
)
def test_replace_checks_as_a_line_is_checked(changes, cause):
    with pytest.raises(vn.VenablesError, match=cause):
        vn.Position.parse(MID_TURN).replace(**changes)


def test_an_option_that_the_kernel_and_master_do_not_know_is_refused_by_name(monkeypatch):
    unknown = {"no_retreat": True}
    monkeypatch.setattr(layout, "asdict", lambda rules: asdict(rules) | unknown)
    for module in (layout, refusals):
        monkeypatch.setattr(module, "changed_options", lambda rules: unknown)
    for refuse in (layout._blank_arena, refusals.check_master_plays):
        with pytest.raises(vn.VenablesError, match="no_retreat=True"):
            refuse(vn.Rules())
