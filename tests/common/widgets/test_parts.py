"""Each part that a controller can hold, alone."""

import base64
import json

import pytest

import venables as vn
from venables.classic.engine.seats import two_people
from venables.classic.kind import ClassicKind
from venables.classic.lessons.lesson import parse_lesson
from venables.classic.widgets.board import MoveInput
from venables.common.drawing.look import Look
from venables.common.lessons.desk import Desk
from venables.common.lessons.marks import Entry, Marks
from venables.common.seats import against, set_seating
from venables.common.widgets.controller import Controller, UnknownActionError
from venables.common.widgets.controls import Appearance, Menu, Pace
from venables.common.widgets.files import DiskFiles
from venables.common.widgets.learners import LearnerBar, LearnerEvents
from venables.common.widgets.playback import Playback
from venables.common.widgets.seats import Seats
from venables.common.widgets.stepper import Stepper
from venables.site.transfers import BrowserFiles, Transfers


class Holder(Controller):
    """A controller that is nothing but its parts, and one action of its own."""

    label = "Holder"

    def __init__(self, *parts):
        super().__init__()
        self._parts = parts

    def parts(self):
        return self._parts

    def actions(self):
        return {"work": lambda _: "Done."}

    def render(self):
        return ""

    def send(self, action, value=""):
        return self.handle(action, value)


def test_an_action_goes_to_the_part_that_lists_it_and_never_to_another_method():
    holder = Holder(pace := Pace(), menu := Menu(), appearance := Appearance(Look()))
    for action, value in (("pace", "0.3"), ("pause", ""), ("drawer", ""), ("palette", ""), ("letters", "")):
        holder.send(action, value)
    assert (pace.milliseconds, pace.paused, menu.is_open) == (300, True, True)
    assert appearance.look == Look("colorblind", letters=False)
    with pytest.raises(UnknownActionError):
        holder.send("render")


def test_a_file_on_disk_is_replaced_only_at_the_second_asking_in_a_row(tmp_path):
    (path := tmp_path / "game.json").touch()
    holder = Holder(files := DiskFiles("other.json"))
    holder.send("file", f" {path} ")
    for _ in range(2):
        holder.send("work")
        with pytest.raises(vn.VenablesError, match="already exists"):
            files.path_to_write()
    assert files.path_to_write() == files.path_to_read("") == path


def test_in_a_browser_a_written_file_is_a_download_and_a_chosen_one_can_be_read():
    transfers = Transfers("this browser", can_paint=False)
    files = BrowserFiles(transfers).named("game.json")
    files.path_to_write().write_text("out")
    assert 'data-download="game.json" data-content="b3V0"' in transfers.take_download()
    upload = json.dumps([{"name": "../mine.json", "content": base64.b64encode(b"in").decode()}])
    assert files.path_to_read(upload).read_text() == "in"
    assert (files.name_field(), files.can_paint, transfers.take_download()) == (None, False, None)


def test_seats_change_hands_and_tell_their_holder():
    chosen, game = [], set_seating(vn.Game.new(seed=1), against("random", two_people()).named("first", "Ada"))
    holder = Holder(seats := Seats(ClassicKind(), game, on_choice=lambda: chosen.append(True)))
    assert list(seats.computers) == ["second"]
    holder.send("seat 1", "")
    holder.send("name 1", "Bo")
    assert ([seat.name for seat in seats.seating.seats], seats.computers, chosen) == (
        ["Ada", "Bo"],
        {},
        [True],
    )


def test_seats_ask_about_a_game_that_has_none():
    holder = Holder(seats := Seats(ClassicKind(), vn.Game.new(seed=1), seed=7))
    assert "does not say who played it" in seats.question("")
    holder.send("seated")
    assert (seats.asking, seats.match.seed) == (False, 7)


def test_a_learner_bar_counts_any_other_action_as_the_learners_work(tmp_path):
    told = []
    events = LearnerEvents(
        lambda: told.append("resume"), lambda: told.append("attend"), lambda _: told.append("keep")
    )
    desk = Desk(tmp_path)
    holder = Holder(LearnerBar(desk, DiskFiles(), events))
    holder.send("ask", "new")
    assert (told, desk.progress.active) == ([], None)
    assert holder.send("work") == "Done."
    for action, value in (("ask", "new"), ("name", "Bo"), ("new_learner", "")):
        holder.send(action, value)
    assert (told, desk.progress.name) == (["attend", "keep", "resume", "keep"], "Bo")


def test_one_controller_can_hold_both_seats_and_a_learner():
    seats, desk = Seats(ClassicKind(), vn.Game.new(seed=1)), Desk()
    holder = Holder(LearnerBar(desk, DiskFiles(), LearnerEvents()), seats)
    holder.send("name 0", "Ada")
    for action, value in (("ask", "rename"), ("name", "Bo"), ("rename", "")):
        holder.send(action, value)
    assert (seats.seating.seats[0].name, desk.progress.name) == ("Ada", "Bo")


def test_playback_goes_by_step_and_by_turn_and_stops_at_the_end():
    holder, seen = Holder(playback := Playback([0, 2, 5], "move")), []
    for action, value in (
        ("step", "right"),
        ("step", "down"),
        ("step", "down"),
        ("step", "up"),
        ("seek", "9"),
    ):
        holder.send(action, value)
        seen.append(playback.shown)
    assert seen == [1, 2, 5, 2, 5]
    holder.send("autoplay")
    for _ in range(9):
        playback.advance()
    assert (playback.shown, playback.running) == (5, False)


def test_a_stepper_opens_at_the_first_step_not_done_and_stays_within_the_lesson():
    lesson = parse_lesson('version = 1\ntitle = "L"\n[[page]]\ntitle = "A"\n[[page]]\ntitle = "B"')
    marks, turned = Marks(lesson.outline, {lesson.outline.steps[0]: Entry(done=True)}), []
    stepper = Stepper(lesson, marks, lambda: turned.append(stepper.page.title))
    assert stepper.page.title == "B"
    for pages in ("1", "-1", "-1"):
        Holder(stepper).send("turn_page", pages)
    assert turned == ["A"]


def test_only_a_legal_move_of_the_side_to_move_is_played():
    game, played = vn.scenario("win").game(), []
    game.undo()
    for value in ("second GB", "first AA", "first GB"):
        Holder(MoveInput(lambda: game, played.append)).send("move", value)
    Holder(MoveInput(lambda: None, played.append)).send("move", "first GB")
    assert played == ["GB"]
