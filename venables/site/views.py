"""The pages without a board: the first screen, the pictures, a learner's progress and a teacher's class."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from venables.analysis.progress import built_in_outlines, class_of, with_all_results
from venables.classic.drawing.style import Style
from venables.classic.lessons import pictures
from venables.classic.widgets.standing import standing
from venables.common.drawing.scene import Scene
from venables.common.drawing.svg import to_svg
from venables.common.files.hand_ins import HandIn, gather_uploads
from venables.common.files.saving import write_bytes
from venables.common.lessons.classroom import Classroom
from venables.common.lessons.desk import Desk
from venables.common.widgets.class_grid import class_file, class_page
from venables.common.widgets.controller import Actions, Controller, Part
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, button, join, picture, tag
from venables.common.widgets.learners import LearnerBar, LearnerEvents
from venables.errors import VenablesError
from venables.site.pages import course_page
from venables.site.storage import LessonText
from venables.site.transfers import MAX_UPLOAD_BYTES, chooser, class_choosers, uploaded
from venables.tirnoval.drawing.board import board_scene
from venables.tirnoval.engine.game import Game, course_of

_PITCH = (
    "You never touch a piece. You pick two colors, and every piece of yours on the first steps to the "
    "second. Take the last enemy to win."
)
_CARDS = {
    "play": ("Play", "Against the computer at several levels, or a friend beside you."),
    "puzzles": ("Puzzles", "Endless positions, each with a proven shortest solution."),
    "replay": ("Review", "Step through a game, and hear from the coach what you overlooked."),
    "sandbox": ("Sandbox", "Build any position, then play it or pass it on."),
    "pictures": ("Pictures", "The tutorial's 16 illustrations, to look at or download."),
    "class": ("For teachers", "Open a lesson of your own, and see where your class got stuck."),
}


def _card(page: str, title: str, words: str) -> Markup:
    content = tag("b", title), tag("span", words)
    return tag("button", *content, type="button", class_="vn-card", data_action="go", data_value=page)


def _label(lesson: LessonText, lessons: Mapping[str, LessonText]) -> str:
    has_namesake = [other.title for other in lessons.values()].count(lesson.title) > 1
    return f"{lesson.title} ({lesson.file_name})" if has_namesake and lesson.file_name else lesson.title


class Welcome(Controller):
    label = "Welcome"

    def __init__(self, desk: Desk, lessons: Mapping[str, LessonText], has_links: bool) -> None:
        super().__init__()
        self._desk, self._lessons, self._has_links = desk, lessons, has_links

    def render(self) -> Markup:
        has_begun = self._desk.progress.has_work and any(
            self._desk.progress.marks_in(outline).entries for outline in built_in_outlines()
        )
        example = pictures.picture("grnblue", Style())
        pitch = tag("h1", "A strategy game of colors"), tag("p", _PITCH)
        page = course_page(self._desk.progress)
        begin = button(
            "Go on learning" if has_begun or page != "learn" else "Learn to play", "go", page, primary=True
        )
        friend = button("Play a friend by link", "go", "friend") if self._has_links else None
        length = box("muted", "The rules take about fifteen minutes, and you learn them by playing.")
        figure = tag("figure", _drawing(example.scene), tag("figcaption", example.caption))
        hero = box("hero", tag("div", *pitch, box("bar", begin, friend), length), figure)
        lessons = [
            _card(page, _label(lesson, self._lessons), "A lesson from your teacher.")
            for page, lesson in self._lessons.items()
        ]
        cards = box("cards", *lessons, *(_card(page, *words) for page, words in _CARDS.items()))
        return join(hero, cards, _second_game())


def _second_game() -> Markup:
    board = _drawing(board_scene(course_of(Game(5, seed=0)).state, Style(letters=False)))
    words = tag("p", "The second game is a race to the center of a pentagon, for one to five.")
    ways = button("Learn Tirnoval", "go", "tirnoval-learn"), button("Play Tirnoval", "go", "tirnoval-play")
    return box("second", board, tag("div", tag("h2", "Tirnoval"), words, box("bar", *ways)))


def _drawing(scene: Scene) -> Markup:
    """A picture that is only for the eye: the words beside it say all that it shows."""
    return box("drawing", Markup(to_svg(scene, themed=True)), aria_hidden="true")


class Gallery(Controller):
    label = "Venables pictures"

    def __init__(self, files: Files) -> None:
        super().__init__()
        self._files = files

    def actions(self) -> Actions:
        return {"download": self._download}

    def _download(self, name: str) -> None:
        drawing = to_svg(pictures.picture(name, Style()).scene)
        write_bytes(self._files.named(f"{name}.svg").path_to_write(), drawing.encode())

    def render(self) -> Markup:
        plates = []
        for name in pictures.picture_names():
            scene, title, caption = pictures.picture(name, Style())
            download = button("Download", "download", name, aria_label=f"Download {title}")
            words = box("prose", tag("h2", title), tag("p", caption), download)
            plates.append(box("lesson plate", words, box("plates", picture(scene))))
        opening = "The pictures of the game's 1998 help file are lost. These are reconstructions."
        return join(tag("h1", "The tutorial's pictures"), tag("p", opening), *plates)


class ProgressPage(Controller):
    label = "My progress"

    def __init__(self, desk: Desk, files: Files) -> None:
        super().__init__()
        self._learner = LearnerBar(desk, files, LearnerEvents())

    def parts(self) -> Sequence[Part]:
        return (self._learner,)

    def render(self) -> Markup:
        progress = with_all_results(self._learner.desk.progress)
        advice = (
            "Each learner has their own lessons and games here. Hand in downloads your progress as a file "
            "for your teacher. It includes the games that you have finished. "
            "The same file takes your progress to another computer."
        )
        return join(
            tag("h1", "My progress"),
            self._learner.render(),
            standing(progress, button("Go there", "go", course_page(progress), primary=True)),
            tag("p", advice),
            box("bar", chooser("Load my progress file", "bring")),
        )


class Teacher(Controller):
    """The files are not kept, since the next person at this computer may be a pupil."""

    label = "Class"

    def __init__(self, lessons: Mapping[str, LessonText], files: Files) -> None:
        super().__init__()
        self._lessons, self._files = lessons, files
        self._handed_in: list[HandIn] = []
        self._classroom: Classroom | None = None

    def actions(self) -> Actions:
        return {"files": self._add_files, "clear": self._clear, "download": self._download}

    def _add_files(self, upload: str) -> None:
        files = uploaded(upload)
        if sum(len(content) for _, content in files) > MAX_UPLOAD_BYTES:
            raise VenablesError(
                f"This page takes {MAX_UPLOAD_BYTES // 2**20} MB at a time. "
                "Unpack any zip, and choose fewer files."
            )
        known = self._classroom.problems if self._classroom else []
        self._handed_in += gather_uploads(files)
        classroom = class_of(self._handed_in)
        if classroom.members:
            self._classroom = classroom
        else:
            self._handed_in = []
        if problems := [problem for problem in classroom.problems if problem not in known]:
            raise VenablesError(" ".join(f"Left out {problem}" for problem in problems))

    def _clear(self, _: str) -> None:
        self._handed_in, self._classroom = [], None

    def _download(self, kind: str) -> None:
        if self._classroom:
            write_bytes(
                self._files.named(f"class.{kind}").path_to_write(), class_file(self._classroom, f".{kind}")
            )

    def render(self) -> Markup:
        where = "Drop the files here, or their folder, or your course platform's zip."
        how = "Each learner presses ", tag("b", "Hand in"), f" and gives you the file. {where}"
        privacy = box("muted", "They are read on this computer, and go nowhere else.")
        drop = box("drop", tag("p", *how), class_choosers("files"), privacy)
        return join(
            tag("h1", "Your class"), drop, self._grid(), tag("h2", "Your own lessons"), self._lesson_list()
        )

    def _grid(self) -> Markup | None:
        if not self._classroom:
            return None
        tools = button("Download as a page", "download", "html"), button("Download as CSV", "download", "csv")
        page = class_page(self._classroom)
        grid = tag("iframe", srcdoc=page, sandbox="allow-same-origin", title="Class progress")
        return join(box("bar", *tools, button("Start afresh", "clear")), grid)

    def _lesson_list(self) -> Markup:
        rows = []
        for page, lesson in self._lessons.items():
            remove = button("Remove", "remove_lesson", page) if lesson.file else None
            rows.append(
                box(
                    "bar",
                    box("grow", tag("b", _label(lesson, self._lessons))),
                    button("Open", "go", page),
                    remove,
                )
            )
        advice = "A lesson is one text file. The sandbox's Copy as lesson page writes a page of it for you."
        return join(tag("p", advice), *rows, box("bar", chooser("Open a lesson file", "lesson_file")))
