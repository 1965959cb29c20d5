"""Whatever two learners do on one phone, a finished game is handed in once, and only by its players."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

import venables as vn
from tests.site.test_by_link import link_to
from tests.site.visit import Browser
from tests.support import constructed
from venables.classic.engine.game import content_of
from venables.site import links
from venables.tirnoval.engine.game import content_of as tirnoval_content

NAMES = ("Ada", "Ben")


class Venables:
    """Each game is won by its first move, and is known by the number of pieces in the last rank."""

    name, pages = "venables", ""

    def dealt(self, number, opponent):
        squares = [f"{file}8" for place, file in enumerate("abcdefgh") if number >> place & 1]
        game = constructed(",".join(["a1", *squares]), "a2", G="a1", B="a2")
        return content_of(vn.play(game=game, opponent=opponent).game)

    def number_of(self, game):
        return sum(1 << "abcdefgh".index(square[0]) for square in game.start.pieces.first if square[1] == "8")

    def win(self, browser):
        browser.do("move", "first GB")


class Tirnoval:
    """Each game is won by its first turn, and is known by its seed."""

    name, pages = "tirnoval", "tirnoval-"

    def dealt(self, number, opponent):
        setup = {"tokens": {"red": "5A"}, "marbles": {"5A": "RRRR", "6": "N"}}
        game = vn.tirnoval.Game(
            ["red", "green"], rules=vn.tirnoval.Rules(diceless=True), seed=number, **setup
        )
        return tirnoval_content(vn.tirnoval.play(game=game, players=[None, opponent]).game)

    def number_of(self, game):
        return tirnoval_content(game)["seed"]

    def win(self, browser):
        while not browser.controller.game.outcome:
            browser.tick_to_the_end()
            if decision := browser.controller.game.decision:
                index = decision.options.index("6") if "6" in decision.options else 0
                browser.choose(
                    lambda options, index=index: next(it for it in options if it[1].endswith(f" {index}"))
                )
        browser.tick_to_the_end()


class Phone(RuleBasedStateMachine):
    """The model knows only who sat down to each game, and which games have ended."""

    def __init__(self, folders, kind):
        super().__init__()
        self.kind, self.browser = kind, Browser(folders, fragment="me")
        self.here, self.named, self.has_second = 0, set(), False
        self.owners, self.finished, self.links, self.saved = {}, set(), [], []

    def on_board(self):
        """The number of the game on screen, if it is one of the model's."""
        is_game = self.browser.page.startswith((f"{self.kind.pages}play-", f"{self.kind.pages}friend-"))
        number = self.kind.number_of(self.browser.controller.game) if is_game else None
        return number if number in self.owners else None

    def on_own_page(self, *actions):
        page = self.browser.page
        for action in (("go", "me"), *actions):
            self.browser.do(*action)
        return page

    @precondition(lambda self: self.here not in self.named)
    @rule()
    def give_name(self):
        self.browser.do("go", self.on_own_page(("ask", "rename"), ("name", NAMES[self.here]), ("rename", "")))
        self.named.add(self.here)

    @precondition(lambda self: self.finished or self.named)
    @rule()
    def hand_over(self):
        if self.has_second:
            self.on_own_page(("ask", "switch"))
            self.browser.do(
                "switch", self.browser.html.split('data-action="switch" data-value="')[1].split('"')[0]
            )
        else:
            self.on_own_page(("ask", "new"), ("name", NAMES[1]), ("new_learner", ""))
            self.named.add(1)
        self.here, self.has_second = 1 - self.here, True

    @rule(by_link=st.booleans(), wins=st.booleans())
    def sit_down(self, by_link, wins):
        number = len(self.owners) + 1
        content = self.kind.dealt(number, None if by_link else "random")
        if by_link:
            link = link_to(content, f"{self.kind.pages}friend", content["seats"][0]["side"], f"{number:012}")
        else:
            link = f"{self.kind.pages}play={links.packed(json.dumps(content))}"
        self.browser.do("follow", link)
        self.owners[number] = self.here
        if wins:
            self.win()

    @precondition(lambda self: self.on_board() and not self.browser.controller.game.outcome)
    @rule()
    def win(self):
        number, browser = self.on_board(), self.browser
        if "play-" in browser.page and self.owners[number] != self.here:
            return  # a deal that nobody has begun becomes the game of whoever opens it
        self.kind.win(browser)
        self.finished.add(number)
        self.links.append(browser.link("share" if "play-" in browser.page else "send"))

    @precondition(lambda self: self.on_board() and "play-" in self.browser.page)
    @rule()
    def undo(self):
        if self.owners[self.on_board()] == self.here:
            self.browser.do("undo")

    @precondition(lambda self: self.on_board() and self.owners[self.on_board()] == self.here)
    @rule()
    def save(self):
        self.saved.append(self.browser.download("save")[1])

    @precondition(lambda self: self.links)
    @rule(data=st.data())
    def open_a_finished_games_link(self, data):
        self.browser.send("follow", data.draw(st.sampled_from(self.links)))

    @rule()
    def restart(self):
        self.browser.reload()

    def hand_in(self, folder):
        if self.here not in self.named:
            self.give_name()
        self.browser.do("go", "me")
        content = self.browser.download("hand_in")[1]
        (file := folder / f"{NAMES[self.here]}.json").write_bytes(content)
        due = sorted(number for number in self.finished if self.owners[number] == self.here)
        assert len(json.loads(content)["games"]) == len(due)
        assert not due or self.winners_in(file) == [(number, NAMES[self.here]) for number in due]

    def winners_in(self, path):
        games = vn.read_games(path, game=self.kind.name)
        recreate = vn.tirnoval.recreate if self.kind.pages else vn.recreate
        rows = [(self.kind.number_of(recreate(row)), row) for row in games.itertuples()]
        return sorted((number, row.winner) for number, row in rows if number in self.finished)

    def teardown(self):
        with tempfile.TemporaryDirectory() as name:
            self.hand_in(folder := Path(name))
            if self.has_second:
                self.hand_over()
                self.hand_in(folder)
            for number, content in enumerate(self.saved):
                (folder / f"saved-{number}.json").write_bytes(content)
            due = sorted((number, NAMES[self.owners[number]]) for number in self.finished)
            assert not due or self.winners_in(folder) == due


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Left out. (Ada|Ben) has no finished game", "ignore:Left out. The name")
@pytest.mark.parametrize("kind", [Venables(), Tirnoval()], ids=lambda kind: kind.name)
def test_every_finished_game_is_handed_in_once_by_its_player(tmp_path_factory, kind):
    how = settings(max_examples=10, stateful_step_count=20, deadline=None, derandomize=True)
    run_state_machine_as_test(lambda: Phone(tmp_path_factory, kind), settings=how)
