"""An editor for positions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from venables.classic.drawing.advice import tie, tie_marks
from venables.classic.drawing.board import square_box
from venables.classic.drawing.icc import cell_box
from venables.classic.drawing.seated import seated_style
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import INDICATOR_BOX, Table
from venables.classic.engine.board import COLORS, FILES, SQUARES, Board, Color, coordinates
from venables.classic.engine.game import Game
from venables.classic.engine.icc import CURSOR_STEPS, DIRECTIONS, MOVES, Move
from venables.classic.engine.opening import deal
from venables.classic.engine.position import Position, TurnSoFar, turn_start
from venables.classic.engine.rulebook import under_rules
from venables.classic.engine.rules import NAMED_VARIANTS, Rules
from venables.classic.engine.sides import BySide, Side
from venables.classic.lessons.lesson import page_source
from venables.classic.widgets.play import play_from
from venables.classic.widgets.stage import rules_in_force
from venables.common.drawing.scene import Group, Rect, Text
from venables.common.drawing.svg import to_svg
from venables.common.files.saving import write_bytes
from venables.common.lessons.desk import Desk
from venables.common.options import options_of
from venables.common.seats import seating_of
from venables.common.widgets.controller import Actions, Controller, Observed, Part
from venables.common.widgets.controls import Appearance
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, drawer, field, join, picture, row, switch, tag, target
from venables.common.widgets.match import GuestMatch
from venables.common.widgets.rule_picker import RulePicker
from venables.common.words import counted, listed
from venables.errors import VenablesError

# What can be copied, by the name of the drawer that shows it.
_COPIES = {"line": "Position's line", "page": "Lesson page"}


class SandboxController(Controller):
    label = "Venables sandbox"

    def __init__(self, game: Game, seed: int, style: Style, files: Files, desk: Desk | None = None) -> None:
        """The `desk` is for a match that is begun from here."""
        super().__init__()
        self._desk = desk
        self._files = files.named("position.png" if files.has_disk else "position.svg")
        self._match = GuestMatch[Game](self.show_guest)
        self._rule_picker, self._seed = (
            RulePicker(game.rules, NAMED_VARIANTS, self._begin_under_rules, self._check_teams),
            seed,
        )
        self._appearance = Appearance(seated_style(style, seating_of(game)))
        self._edits = [game.position]
        self._deals = 0
        self._unread_line: str | None = None
        self.tool, self.square, self.showing = "first", "a1", ""
        self._copy_kind = self._copy_text = ""
        self._copy_serial, self._copy_is_due = 0, False

    @property
    def position(self) -> Position:
        return self._edits[-1]

    @property
    def rules(self) -> Rules:
        return self._rule_picker.rules

    @property
    def look(self) -> Style:
        return self._appearance.look

    @property
    def game(self) -> Game:
        return Game(str(self.position), rules=self.rules)  # by way of the line, which refuses an empty board

    def parts(self) -> Sequence[Part]:
        return self._rule_picker, self._files, self._match, self._appearance

    def actions(self) -> Actions:
        return {
            "tool": self._choose_tool,
            "square": self._apply_tool,
            "step": self._press_key,
            "cursor": self._set_cursor,
            "to_move": self._give_move,
            "line": self._read_line,
            "clear": self._clear,
            "deal": self._deal,
            "undo": self._undo,
            "copy": self._ask_to_copy,
            "copied": self._note_copied,
            "play": self._play,
            "show": self._toggle_drawer,
            "save": self._save_picture,
        }

    def observed(self) -> Observed:
        return Observed(self.position)

    def begin_at(self, position: Position) -> None:
        """Unlike a game's, this position may have no pieces."""
        self._edits = [position]

    def _set(self, position: Position) -> None:
        self._unread_line = None
        if position != self.position:
            self._edits.append(position)
            self._close_copy()

    def _edit(self, edited: Position) -> None:
        """An edit wipes any trails, which might no longer fit."""
        turn = TurnSoFar(0, edited.turn.is_quiet)
        self._set(turn_start(edited.board, edited.pieces, edited.cursors, edited.to_move, turn))

    def _begin_under_rules(self) -> None:
        """The position becomes a game's first. Undo cannot lead into a turn that other rules allowed."""
        turn = TurnSoFar(0, self.rules.quiet_opening)
        self._edits = [turn_start(at.board, at.pieces, at.cursors, at.to_move, turn) for at in self._edits]
        self._close_copy()

    def _choose_tool(self, tool: str) -> None:
        self.tool = tool

    def _apply_tool(self, square: str) -> None:
        self.square, position = square, self.position
        if self.tool in COLORS:
            self._edit(replace(position, board=Board.from_colors({**position.board, square: self.tool})))
            return
        teams = []
        for side in Side:
            team = set(position.pieces.of(side))
            team = team ^ {square} if side == self.tool else team - {square}
            teams.append(tuple(place for place in SQUARES if place in team))
        self._edit(replace(position, pieces=BySide(*teams)))

    def _press_key(self, value: str) -> None:
        """An arrow key moves the focus over the board, or the cursor of the ICC that has the focus."""
        steered, direction = value.split()
        if steered == "board":
            (down, right), (file, rank) = DIRECTIONS[direction], coordinates(self.square)
            size = len(FILES)
            self.square = SQUARES[(rank - down) % size * size + (file + right) % size]
        else:
            self._set_cursor(f"{steered} {CURSOR_STEPS[True][self.position.cursors.of(steered)][direction]}")

    def _set_cursor(self, value: str) -> None:
        side, move = value.split()
        self._set(replace(self.position, cursors=self.position.cursors.having(Side(side), Move(move))))

    def _give_move(self, side: str) -> None:
        self._edit(replace(self.position, to_move=Side(side)))

    def _read_line(self, text: str) -> None:
        self._unread_line = text  # stays in its field if it cannot be read
        self._set(under_rules(Position.parse(text), self.rules))

    def _clear(self, _: str) -> None:
        self._edit(replace(self.position, pieces=BySide((), ())))

    def _deal(self, _: str) -> None:
        self._deals += 1
        self._set(deal(self._seed, self._deals, self.rules))

    def _undo(self, _: str) -> None:
        if self._unread_line is None:
            self._edits = self._edits[:-1] or self._edits
            self._close_copy()
        self._unread_line = None

    def _ask_to_copy(self, kind: str) -> None:
        """Asks the page to write to the clipboard. It answers with `copied`."""
        self._check_playable("copy")
        self._close_copy()
        self._copy_kind = kind
        self._copy_text = page_source(self.position, self.rules) if kind == "page" else str(self.position)
        self._copy_serial, self._copy_is_due = self._copy_serial + 1, True

    def _note_copied(self, answer: str) -> str | None:
        if not self._copy_is_due:
            return None
        self._copy_is_due = False
        if answer != "yes":
            self.showing = self._copy_kind
            return None
        if self._copy_kind == "page":
            return "Copied the lesson page. Paste it into your lesson file."
        return "Copied the position's line."

    def _close_copy(self) -> None:
        """A text that was asked for before an edit no longer tells the position."""
        self._copy_is_due = False
        if self.showing in _COPIES:
            self.showing = ""

    def _check_playable(self, deed: str) -> None:
        if self._unread_line is not None:
            raise VenablesError(
                f"The line under the board cannot be read. Correct it or press Undo, then {deed}."
            )
        if missing := [self.look.shields.of(side) for side in Side if not self.position.pieces.of(side)]:
            raise VenablesError(
                f"Each side needs at least one piece. Place one for {listed(missing)}, then {deed}."
            )
        self._check_teams(self.rules)

    def _check_teams(self, rules: Rules) -> None:
        """An empty side is still being set up."""
        label = options_of(Rules)["min_pieces"].in_words(rules.min_pieces)
        for name, team in zip(self.look.shields, self.position.pieces, strict=True):
            if 0 < len(team) < rules.min_pieces:
                raise VenablesError(
                    f"{name} has {counted(len(team), 'piece')}, so under “{label}” the game would be "
                    "over at once. Place more pieces, or choose other rules."
                )

    def _play(self, _: str) -> str | None:
        self._check_playable("play")
        self._rule_picker.confirmed()
        return self._match.open(play_from(self.game, self.look, self._files, desk=self._desk))

    def _toggle_drawer(self, what: str) -> None:
        self.showing = "" if self.showing == what else what

    def _save_picture(self, _: str) -> str:
        scene, path = self._table().scene(), self._files.path_to_write()
        if self._files.has_disk:
            from venables.common.drawing.figure import save_scene  # matplotlib, which editing does without

            save_scene(scene, path)
        else:
            write_bytes(path, to_svg(scene).encode())
        return f"Saved the picture to {path}."

    def _table(self, *, editing: bool = False) -> Table:
        return Table(self.position, self.rules, self.look, show_outcome=not editing)

    def render(self) -> Markup:
        tools = {"first": self.look.shields.first, "second": self.look.shields.second, "erase": "Remove"}
        placing = (switch(name, "tool", self.tool == tool, tool) for tool, name in tools.items())
        painting = map(self._paint_switch, COLORS)
        top = box("toolbar", box("bar", "Place", *placing), box("bar", "Paint", *painting))
        actions = box(
            "bar",
            button("Undo", "undo", enabled=len(self._edits) > 1 or self._unread_line is not None),
            button("No pieces", "clear"),
            button("Random", "deal"),
            button("Rules", "show", "rules"),
            box("grow"),
            button("Copy as lesson page", "copy", "page"),
            button("Draw", "show", "picture"),
            self._match.return_button(),
            button("Play", "play", primary=True),
        )
        typed = str(self.position) if self._unread_line is None else self._unread_line
        text = box("bar line", field("Position", "line", typed), button("Copy", "copy", "line"))
        request = tag("div", hidden=True, data_copy=self._copy_text, data_copy_serial=self._copy_serial)
        board = box("stage", picture(self._editor().scene()), data_steers="board")
        rules = rules_in_force(self.position, self.rules)
        return join(top, self._drawer(), rules, board, text, actions, request if self._copy_is_due else None)

    def _paint_switch(self, color: Color) -> Markup:
        underline = f"border-bottom: 4px solid {self.look.fill(color)}"
        return switch(color.word.capitalize(), "tool", self.tool == color, color, style=underline)

    def _drawer(self) -> Markup:
        close = button("Close", "show", self.showing)
        if self.showing == "rules":
            return drawer("Rules", row("Rules", self._rule_picker.render()), row("", close))
        if self.showing == "picture":
            printed = box("printed", Markup(to_svg(self._table().scene())))
            saving = join(self._files.name_field(), button("Save", "save"), close)
            formats = "PNG, SVG or PDF" if self._files.has_disk else "SVG"
            return drawer("Picture", printed, row(formats, saving))
        if self.showing not in _COPIES:
            return drawer("")
        label, rows = _COPIES[self.showing], self._copy_text.count("\n") + 2
        text = tag("textarea", self._copy_text, readonly=True, rows=rows, aria_label=label)
        advice = "The browser did not allow copying. Select this text, and copy it yourself."
        return drawer(label, row("", box("grow", advice, role="status"), close), text)

    def _editor(self) -> Table:
        table, position = self._table(editing=True), self.position
        targets = position.board.targets(self.rules.diagonals)
        ties = [square for square in SQUARES if any(len(choices) > 1 for choices in targets[square].values())]
        # One square takes the keyboard focus, and the arrow keys move it.
        focus = target(
            Rect(*square_box(self.square), 3), f"Square {self.square}", "square", self.square, key="focus"
        )
        others = (target(Rect(*square_box(s), 3), s, "square", s, tabbable=False) for s in SQUARES)
        table.on_board(tie_marks(ties), Group(tuple(others)), Group((focus,)))
        for side in Side:
            name = self.look.shields.of(side)
            table.on_panel(side, target(Rect(*INDICATOR_BOX, 8), f"Give {name} the move", "to_move", side))
            table.on_icc(side, *_cursor_targets(side, name, position.cursors.of(side)))
        table.below_icc(
            Side.FIRST, _lines("Click a cell to set the cursor, and", "a shield to give it the move.")
        )
        if ties:
            key = _lines("Two neighbors share a color:", "the tie ruling applies here.", indent=22)
            table.below_icc(Side.SECOND, Group(tie(0, 0).shapes, 9, 0), key)
        return table


def _cursor_targets(side: Side, name: str, cursor: Move) -> list[Group]:
    """Every cell for the pointer, and the cursor's own for the keyboard."""

    def cell(move: Move, label: str, **options: Any) -> Group:
        return target(Rect(*cell_box(move), 3), label, "cursor", f"{side} {move}", **options)

    focus = cell(cursor, f"{name}'s cursor, on {cursor}", key="focus", steers=side)
    return [*(cell(move, f"{name}'s cursor to {move}", tabbable=False) for move in MOVES), focus]


def _lines(*lines: str, indent: float = 0) -> Group:
    return Group(tuple(Text(indent, 16 * row, line, 12, anchor="start") for row, line in enumerate(lines)))
