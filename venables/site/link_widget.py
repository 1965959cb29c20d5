"""The widget of a game by link: one side's board, the link to send, and what to do with one that comes."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from venables.common.files.reading import parse_json
from venables.common.lessons.own_games import warning_about
from venables.common.seats import MAX_NAME, Seated, checked_name, set_seating
from venables.common.widgets.controller import Actions, Controller, Part
from venables.common.widgets.controls import Menu
from venables.common.widgets.html import box, button, field, join, note, row, tag
from venables.common.widgets.ownership import keep_finished, taken
from venables.errors import VenablesError
from venables.site.link_game import LinkGame
from venables.site.pages import Visitor
from venables.site.tools import link_to_copy


class LinkGameController(Controller):
    """`link_to` makes the whole link for what it is to hold. `place` tells unnamed friends apart."""

    label = "Game by link"

    def __init__(
        self, kept: LinkGame, place: int, visitor: Visitor, link_to: Callable[[object], str], seen: int
    ) -> None:
        super().__init__()
        self.place, self._visitor, self._link_to = place, visitor, link_to
        self._board, self._menu = kept.pages.link_board(), Menu()
        self._files = visitor.files.named(f"{kept.pages.name}-by-link.json")
        self._rival: LinkGame | None = None  # a link that disagrees, until it is said which to keep
        self._copies, self._copying = 0, ""
        self._show(kept, seen)

    @property
    def game(self) -> Seated:
        return self.kept.game

    def parts(self) -> Sequence[Part]:
        return *self._board.parts(), self._menu

    def actions(self) -> Actions:
        return {
            "send": self._send,
            "copied": self._note_copied,
            "undo": self._undo,
            "rematch": self._rematch,
            "keep_mine": self._keep_mine,
            "take_link": self._take_rival,
            "own_name": lambda text: self.kept.name(self.kept.own, checked_name(text)),
            "friends_name": lambda text: self.kept.name(self.kept.friend, checked_name(text)),
            "review": self._review,
            "save": self._save,
            "claim": self._claim,
        }

    def around(self, action: str, proceed: Callable[[], str | None]) -> str | None:
        is_the_boards = action not in self.actions() and action not in self._menu.actions()
        if self._rival and is_the_boards:
            return None
        before, steps = self.game, self.kept.pages.step_count(self.game)
        was_over, notice = bool(before.outcome), proceed()
        if action != "tick" and self.kept.pages.step_count(before) > steps:
            self._visitor.desk.note_click()
        if not was_over:
            self.keep_if_over()
        return notice

    def keep_if_over(self) -> None:
        """A link may come again, but a game by link ends only once, unless another link's moves are taken."""
        desk = self._visitor.desk
        if self.game.outcome and self._is_own_seat() and not self._is_kept():
            keep_finished(self.kept.pages, self.game, desk)

    def _is_kept(self) -> bool:
        kept = self._visitor.desk.progress.games.get(self.kept.seating.game_id)
        pages = self.kept.pages
        return kept is not None and pages.steps(pages.game_from(parse_json(kept.record()))) == self.kept.steps

    def _is_own_seat(self) -> bool:
        return self.kept.own.learner in self._visitor.desk.progress.ids

    def come_back(self) -> None:
        """A seat without a learner is free, or was taken here before seats noted their learners."""
        if self._is_own_seat() or not self.kept.own.learner:
            self._sit_down()

    def _sit_down(self) -> None:
        set_seating(self.game, taken(self.kept.seating, self.kept.side, self._visitor.desk.progress))

    def _claim(self, _: str) -> None:
        self._sit_down()
        self.keep_if_over()

    def tick_delay(self) -> int | None:
        return None if self._rival else self._board.tick_delay()

    def _show(self, kept: LinkGame, seen: int) -> None:
        self.kept, self._rival, self._copying = kept, None, ""
        self.come_back()
        self._board.show(kept.game, kept.side, seen)

    def take(self, link: LinkGame) -> str:
        """Go on with a link of this game if it is newer. Returns what there is to say about it."""
        kept, self._rival, self._menu.is_open = self.kept, None, False
        match kept.relation_of(link):
            case "older":
                return "This link is older than the game that you have, so it has changed nothing."
            case "same" if link.side != kept.side:
                return f"This is your own link. Send it to {self._friend}, and open the one that comes back."
            case "same":
                return "You have the game in this link already, so it has changed nothing."
            case "different":
                self._rival = link
                return ""
        is_same_game = link.number == kept.number
        later = kept.followed_by(link)
        news = later.steps[len(kept.steps) if is_same_game else 0 :]
        self._show(later, start_of_last_turn(later))
        self.keep_if_over()
        if not is_same_game and not kept.game.outcome:
            return f"This is a rematch. The link with the end of game {kept.number} was not opened here."
        if any(step.side == later.side and not step.was_forced for step in news):
            return "This link includes a turn for your side that was not made in this browser."
        return ""

    def _keep_mine(self, _: str) -> None:
        self._rival = None

    def _take_rival(self, _: str) -> None:
        if self._rival:
            theirs = self.kept.followed_by(self._rival)
            self._show(theirs, start_of_last_turn(theirs))
            self.keep_if_over()

    def _send(self, _: str) -> None:
        if self.kept.has_link:
            self._link_to(self.kept.link_content())  # which refuses a game that is too long
            self.kept.sent, self._copies, self._copying = len(self.kept.steps), self._copies + 1, "due"

    def _note_copied(self, answer: str) -> None:
        self._copying = answer

    def _can_undo(self) -> bool:
        return (
            self._board.allows_undo and self.kept.has_unsent_step and not (self.game.outcome or self._rival)
        )

    def _undo(self, _: str) -> None:
        if self._can_undo():
            self.game.undo()

    def _rematch(self, _: str) -> None:
        if self.game.outcome and not self.kept.owes_link:
            self._show(self.kept.rematch(), 0)

    def _review(self, which: str) -> None:
        pages = self.kept.pages
        if which != "before" and not self.game.outcome:
            raise VenablesError("The coach waits until the game is over.")
        game = pages.game_from(self.kept.before) if which == "before" else self.game
        self.guest = pages.review(game, *self._visitor)

    def _save(self, _: str) -> str:
        self.game.save(path := self._files.path_to_write())
        return f"Saved the game to {path}."

    @property
    def _friend(self) -> str:
        return self.kept.friend.name or "your friend"

    def standing(self) -> str:
        """In a few words, for the list of games."""
        if self.kept.owes_link:
            return "send the link"
        if self.game.outcome:
            return "game over"
        return "your turn" if self.kept.is_own_turn else "their turn"

    def render(self) -> Markup:
        kept = self.kept
        status = self.standing().capitalize() if self._board.is_caught_up else ""
        if status == "Their turn":
            status = f"Waiting for {self._friend}"
        score = f"Game {kept.number} · Match {kept.own.score}–{kept.friend.score}" if kept.number > 1 else ""
        state = box(
            "state",
            tag("b", f"You are {kept.own.label}", class_="vn-status"),
            box("muted", status, role="status"),
            box("muted score", f"· {score}" if status and score else score),
        )
        undo = button("Undo", "undo", enabled=self._can_undo()) if self._board.allows_undo else None
        bar = box("bar", state, undo, self._menu.button())
        above = join(self._whose(), bar, self._menu.render(*self._menu_rows()))
        return self._board.render(above, self._words(), is_open=not self._rival)

    def _whose(self) -> Markup | None:
        progress, owner = self._visitor.desk.progress, self.kept.own.name
        if self._is_own_seat():
            warning = warning_about(len(progress.games))
            return box("problem", warning) if warning else None
        whose = f"{owner}'s" if owner else "someone else's"
        words = box(
            "grow muted", f"This seat is {whose}, so the game does not count for {progress.name or 'you'}."
        )
        return box("bar", words, button(f"I am {owner}" if owner else "It is mine", "claim"))

    def _menu_rows(self) -> list[Markup]:
        kept = self.kept
        is_named = bool(self._visitor.desk.progress.name) or not self._is_own_seat()
        own = None if is_named else _name_field("Yours", "own_name", kept.own.name, "Your name")
        friends = _name_field("Your friend's", "friends_name", kept.friend.name, "Your friend's name")
        earlier = button("Review the game before", "review", "before") if kept.before else None
        removing = row("", "Only a link of the game can bring it back. ", button("Remove it", "remove_game"))
        return [
            row("Names", own, friends),
            row("Look", self._board.switches()),
            row("This game", button("Save", "save"), earlier),
            self._menu.section("Remove this game", removing),
        ]

    def _words(self) -> Markup | None:
        """What the box beside the board says when it is not the time to move."""
        if self._rival:
            return self._question(self._rival)
        if self.kept.is_own_turn or not self._board.is_caught_up:
            return None
        if not self.game.outcome:
            return note("task by-link", self._sending())
        onward = None
        if not self.kept.owes_link:  # or the friend would never see how it ended
            onward = box("bar", button("Review", "review"), button("Rematch", "rematch", primary=True))
        ending = tag("p", tag("b", self.kept.pages.ending(self.game)))
        return note("good by-link", ending, onward, self._sending())

    def _sending(self) -> Markup:
        kept = self.kept
        if not kept.has_link:
            return tag("p", "" if self.game.outcome else f"Wait for a link from {self._friend}.")
        if kept.owes_link:
            name = (
                None if kept.own.name or not self._is_own_seat() else _name_field("Your name", "own_name", "")
            )
            task = tag("p", f"Now send {self._friend} the link, by mail or in a chat.")
            return join(task, box("bar", name, button("Copy the link", "send", primary=True)))
        link = self._link_to(kept.link_content())
        told = {
            "yes": f"Copied. Paste it into a message to {self._friend}.",
            "no": f"The browser did not allow copying. Copy the link below yourself, for {self._friend}.",
        }.get(self._copying, f"This is the link for {self._friend}.")
        onward = "" if self.game.outcome else " Then open the link that comes back."
        serial = f"turn {self._copies}" if self._copying == "due" else ""
        return join(
            tag("p", told, onward), box("bar", link_to_copy(link, serial), button("Copy again", "send"))
        )

    def _question(self, rival: LinkGame) -> Markup:
        pairs = zip(self.kept.steps, rival.steps, strict=False)
        turn = next((mine.turn for mine, theirs in pairs if mine != theirs), None)
        where = f"in turn {turn}" if turn else "from the start"
        words = tag("p", tag("b", f"This link differs from your game {where}. "), "Which do you keep?")
        choices = (
            button("Mine, as shown", "keep_mine", data_choice=True),
            button("The link's", "take_link", data_choice=True),
        )
        return note("astray by-link", words, box("bar", *choices))


def start_of_last_turn(kept: LinkGame) -> int:
    """How many steps came before the friend's latest turn."""
    steps = kept.steps
    latest = max((step.turn for step in steps if step.side != kept.side), default=0)
    return sum(step.turn < latest for step in steps)


def _name_field(label: str, action: str, name: str, spoken: str = "") -> Markup:
    return field(label, action, name, spoken, maxlength=MAX_NAME)
