"""Every claim of every comment is played out, and held to a separate search."""

import re

import pytest

import venables as vn
from tests.classic.coach.plain_search import (
    HOUSE_MIXES,
    after_taking_back,
    capturing,
    count,
    ends,
    judged_turns,
    length,
    passed,
    prospects,
    worth,
)
from tests.support import constructed, played
from venables.classic.coach.comments import SlipKind
from venables.classic.coach.judging import judge
from venables.classic.coach.sight import FIVE_MOVES, Reach, in_shifts

WORDS = ["no", "one", "two", "three", "four", "five", "six"]
SQUARES, LINE = r"([a-h]\d(?:(?:, | and | or )[a-h]\d)*)", r"((?:[RGBYA]{2} ?)+(?:… [A-Z ]+\(\d+ moves\))?)"
LENGTH, CELL = r"(\w+ (?:shift|move))s?", r"(\w+-to-\w+)"
ONE_SHIFT = Reach(1, "shift")


def squares(text):
    return sorted(re.findall(r"[a-h]\d", text))


def reach_of(text):
    number, unit = text.split()
    return Reach(WORDS.index(number), unit)


def taken(game):
    return sorted(game.history[-1].captured)


def open_to(game, reach):
    return {square for reply in capturing(game, reach) for square in taken(reply)}


class Reader:
    """Reads a comment from left to right. `line` is the turn that the words are now about."""

    def __init__(self, turn, rules, sight, judged):
        self.sight, self.judged, self.side = sight, judged, turn[0].side
        self.start = vn.Game(turn[0].before, rules=rules)
        self.line = self.turn = played(self.start.copy(), [result.move for result in turn])
        self.after = vn.Game(self.turn.position, rules=rules)
        self.better = played(self.start.copy(), judged.better)
        self.value = self.worth(self.turn)
        self.best = None
        for other in sorted(ends(self.start, sight.turn), key=lambda game: -count(game, self.side)):
            if self.best is None or all(value > self.best for value in prospects(other, self.side, sight)):
                self.best = self.worth(other)

    def worth(self, game):
        return worth(game, self.side, self.sight)

    def result(self):
        return self.line.outcome and self.line.outcome.result

    def reply(self, named, distance, moves):
        reach = reach_of(distance)
        if "…" in moves:
            ending = moves.split("… ")[1].split(" (")[0]
            options = capturing(self.after, reach)
            moves = next(" ".join(it.moves) for it in options if " ".join(it.moves).endswith(ending))
        self.line = played(self.after.copy(), moves.split())
        is_as_long = length(self.line.history, reach.unit) == reach.number <= self.sight.reply.number
        return is_as_long and taken(self.line) == squares(named)

    def shortest_reply(self, *claim):
        nearer = Reach(reach_of(claim[1]).number - 1, self.sight.reply.unit)
        return self.reply(*claim) and not capturing(self.after, nearer)

    def better_line(self, moves):
        self.line = self.better
        return (
            " ".join(self.judged.better).startswith(moves.split("…")[0])
            and self.worth(self.line) == self.best
        )

    def answered(self):
        return after_taking_back(self.line, self.side, self.sight)

    def together(self, named, color):
        shift = next(result for result in self.line.history if result.steps)
        stand = all(shift.before.board[square].word == color for square in squares(named))
        return stand and not shift.ends_turn and squares(named) == sorted(step.origin for step in shift.steps)

    def crosses(self, cell):
        move = vn.Move.parse(cell)
        at_first = vn.Game(self.line.start, rules=self.line.rules)
        there = vn.Game(
            str(at_first.position.replace(cursors={self.line.start.to_move: beside(move)})),
            rules=at_first.rules,
        )
        is_idle = any(result.move == move and not result.steps for result in self.line.history)
        return is_idle and there.preview(move).ends_turn

    def walks(self, cell, named, color):
        stand = all(self.line.start.board[square].word == color for square in squares(named))
        is_one_shift = length(self.line.history, "shift") == 1 and self.line.moves[-1] == vn.Move.parse(cell)
        return stand and is_one_shift and squares(named) == taken(self.line)

    def takes(self, named):
        for attacker in re.findall(r"attacker on ([a-h]\d)", named):
            replies = capturing(passed(self.start), self.sight.reply)
            if not any(
                attacker == step.origin for it in replies for move in it.history for step in move.steps
            ):
                return False
        return squares(named) == taken(self.line)

    def cut_off(self, square, cell):
        move = vn.Move.parse(cell)
        there = vn.Game(
            self.after.position.replace(cursors={self.side.other: beside(move)}), rules=self.after.rules
        )
        walks = [reply.moves[-1] for reply in ends(self.after, ONE_SHIFT) if reply.history[-1].steps]
        return square in there.preview(move).captured and move not in walks

    def is_safe(self, distance):
        return reach_of(distance) == self.sight.reply and not capturing(self.line, self.sight.reply)

    def claims(self):
        sight, turn, start, after, side = self.sight, self.turn, self.start, self.after, self.side
        capture = rf"{SQUARES} in {LENGTH}, with {LINE}"
        keeping = "so they move together and keep the turn"
        in_sight = rf"turn of up to {sight.turn}"
        return {
            rf"Rival can now take {capture}": self.reply,
            rf"The shortest reply takes {capture}": self.shortest_reply,
            rf"Also open within {sight.reply}: {SQUARES}": lambda named: (
                set(squares(named)) <= open_to(after, sight.reply)
            ),
            r"and win\b": lambda: self.result() == side.other,
            r"and the game is drawn": lambda: (
                self.answered() == 0
                and any(it.outcome for it in (self.line, *capturing(self.line, sight.recapture)))
            ),
            r"but then loses the game": lambda: self.answered() == 100,
            r"but loses at least as much for it": lambda: self.answered() >= count(turn, side),
            r"though not for nothing": lambda: self.answered() > count(turn, side) - len(taken(self.line)),
            rf"Better is {LINE}, which": self.better_line,
            r"takes ((?:(?:the attacker on )?[a-h]\d(?:, | and )?)+)": self.takes,
            rf"sacrifices (?:a teammate|\w+ teammates) on {SQUARES}": lambda named: (
                set(squares(named)) == {square for move in self.line.history for square in move.sacrificed}
            ),
            r"wins the game": lambda: self.result() == side,
            r"loses the game": lambda: self.result() == side.other,
            r"draws, with one against one": lambda: list(map(len, self.line.position.pieces)) == [1, 1],
            r"draws, with both teams too small": lambda: self.result() == "draw",
            rf"ends the threat to {SQUARES}": lambda named: (
                set(squares(named)) == open_to(passed(start), sight.reply)
                and not capturing(turn, sight.reply)
                and not any(move.sacrificed for move in turn.history)
            ),
            rf"This misses a (win|draw|capture|better capture) in {LENGTH}": lambda what, distance: (
                length(self.better.history, sight.turn.unit) == reach_of(distance).number
                and (what == self.better.history[-1].reason or ("capture" in what and taken(self.better)))
            ),
            rf"(?:leaves no piece|No piece is) open within {LENGTH}": self.is_safe,
            rf"allows at most an even trade within {sight.reply}": lambda: (
                self.best == count(self.line, side)
            ),
            rf"No reply of up to {sight.reply} gains anything": lambda: self.value == count(turn, side),
            r"still loses a piece, but not the game": lambda: (
                self.value == -100 < self.best < count(self.line, side)
            ),
            r"can be answered, but comes out (\w+) pieces? better": lambda number: (
                self.best - self.value == WORDS.index(number) and capturing(self.line, sight.reply)
            ),
            rf"The(?:ir)? pieces on {SQUARES} (?:both|all) stand on (\w+), {keeping}": self.together,
            rf"and the cursor can then cross {CELL}": self.crosses,
            rf"The(?:ir)? cursor can walk to {CELL}, and {SQUARES} stands? on (\w+)": self.walks,
            rf"The cursor is parked to take {SQUARES} next turn, at {CELL}": lambda named, cell: any(
                (taken(it), it.moves[-1]) == (squares(named), vn.Move.parse(cell))
                for it in capturing(passed(after), ONE_SHIFT)
            ),
            rf"The piece on ([a-h]\d) is beside an enemy, whose cursor cannot walk to {CELL}": self.cut_off,
            rf"This threatens to take {SQUARES} within {sight.turn}": lambda named: (
                set(squares(named)) == open_to(passed(after), sight.turn)
            ),
            rf"From {CELL} the cursor cannot get out: every cell beside it ends the turn": lambda cell: (
                turn.moves[-1] == vn.Move.parse(cell)
                and all(passed(after).preview(move).ends_turn for move in passed(after).legal_moves())
            ),
            rf"Taking {SQUARES} would have done no better": lambda named: (
                squares(named) in map(taken, capturing(start, sight.turn)) and self.value >= self.best
            ),
            rf"Playing {LINE} instead would have left {SQUARES} open": lambda moves, named: (
                squares(named) in map(taken, capturing(played(start.copy(), moves.split()), sight.reply))
            ),
            r"[Ww]ith nothing in sight to take": lambda: not capturing(start, sight.turn),
            r"This passes": lambda: not turn.history[-1].steps,
            r"this ends by moving ((?:[a-h]\d to [a-h]\d(?:, | and )?)+)": lambda ways: (
                sorted(re.findall(r"(\w\d) to (\w\d)", ways)) == sorted(turn.history[-1].steps)
            ),
            r"Well found!": lambda: length(turn.history, sight.turn.unit) > sight.turn.number,
            rf"No {in_sight} does as well": lambda: self.value > self.best,
            rf"[Nn]o {in_sight} does better": lambda: self.value >= self.best,
            rf"Every {in_sight} loses": lambda: self.best == -100,
            r"That is an even trade": lambda: taken(turn) and self.value <= count(start, side),
        }

    def words_left_unchecked(self):
        text, claims, left = self.judged.comment, self.claims(), set()
        while text := text.lstrip(" ,.:"):
            pattern = next((pattern for pattern in claims if re.match(pattern, text)), r"\S+?\b")
            found = re.match(pattern, text)
            if pattern in claims:
                assert claims[pattern](*found.groups()), (
                    found[0],
                    self.judged.comment,
                    str(self.start.position),
                )
            else:
                left.add(found[0])
            text = text[found.end() :]
        return left

    def check_that_the_main_things_are_said(self):
        said = self.judged.fault or self.judged.comment
        sacrificed = {square for move in self.turn.history for square in move.sacrificed}
        assert sacrificed | open_to(self.after, self.sight.reply) <= set(squares(said)), said
        assert self.value > -100 or re.search(r"and win\b|loses the game", said)
        if replies := capturing(self.after, self.sight.reply):
            unit = self.sight.reply.unit
            assert f"in {Reach(min(length(it.history, unit) for it in replies), unit)}, with" in said
        tells_sight = (
            str(self.sight.turn) in self.judged.comment or str(self.sight.reply) in self.judged.comment
        )
        assert tells_sight or self.turn.outcome or self.judged.is_marked


def beside(move):
    return move[0] + ("G" if move[1] == "R" else "RGBYA"["RGBYA".index(move[1]) - 1])


def rare_turns(sight):
    lost = played(constructed("a1,a2", "g8,h8", G="a1", B="a2", Y="b1", rules=vn.Rules(min_pieces=2)), "GB")
    undrawn = played(constructed("a1", "a2,h8", cursor="BB", B="a1", Y="a2", G="b1"), "BG")
    return [(it.history, it.rules, judge(it.history, it.rules, sight, "Rival")) for it in (lost, undrawn)]


@pytest.mark.slow
@pytest.mark.parametrize(  # the seeds are those whose games bring a new kind of claim
    ("sight", "seeds", "mixes"),
    [
        (in_shifts(1), (0, 1, 2, 3, 5, 6), 3),
        (in_shifts(2), (0, 1, 2, 3, 15), 4),
        (in_shifts(3), (0, 1), 0),
        (in_shifts(4), (0,), 0),
        (FIVE_MOVES, (0, 1, 2, 3), 1),
    ],
)
def test_every_claim_in_every_comment_comes_true_on_the_board(sight, seeds, mixes):
    judged = [one for seed in seeds for one in judged_turns(seed, sight)] + rare_turns(sight)
    judged += [one for mix in HOUSE_MIXES[:mixes] for one in judged_turns(1, sight, mix)]
    for turn, rules, judgement in judged:
        reader = Reader(turn, rules, sight, judgement)
        assert judgement.is_marked == (reader.best is not None and reader.best > reader.value)
        assert judgement.verdict != "mistake" or reader.best - reader.value == 1
        assert reader.words_left_unchecked() <= {"This", "It", "and"}, judgement.comment
        reader.check_that_the_main_things_are_said()
    if sight == in_shifts(2):
        assert {one[2].reason for one in judged} == {None, *SlipKind}
