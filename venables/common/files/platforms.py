"""How course platforms name the files of a download: a pattern for each, whose groups say whose a file is."""

import re
from typing import NamedTuple

from venables.common import checks
from venables.common.words import listed
from venables.errors import VenablesError

_GROUPS = ("student", "id", "upload", "file")


class Owner(NamedTuple):
    """What a name says. `upload` grows with each file that the platform takes, and is 0 if it does not say.

    `file` is the name that the student gave, and is empty for a folder. `repeat` is what the platform added
    to it, since that name was taken. `doubt` tells of another way to read the name.
    """

    student: str
    id: str
    file: str
    upload: int = 0
    is_late: bool = False
    repeat: str = ""
    doubt: str = ""


class Platform(NamedTuple):
    pattern: re.Pattern[str]
    names_folders: bool = True


PLATFORMS = {
    # From mod/assign/classes/downloader.php: "Ada Byron_123_assignsubmission_file" is a folder, or stands
    # before the name of a file. Under blind marking everyone is "Participant". The default group has no id.
    "Moodle": Platform(
        re.compile(r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
    ),
    # From lib/content_zipper.rb: byronada_LATE_123_4567_player.py, or byronada_123_text.html for what was
    # typed in. An anonymous student has no name, and a group's may have underscores and end in a number.
    # From app/models/attachment.rb: a file whose name is taken gets -1 to -7, and after that a UUID.
    "Canvas": Platform(
        re.compile(
            r"""(?: (?P<student> \w+? (?:_\d{1,2})? ) _ )??
            (?P<late> LATE_ | late_ )?
            (?P<id> (?<=_)\d+ | anon_[A-Za-z0-9]{5} ) _
            (?: (?P<upload> \d{3,} ) _ | (?= (?:text|link)\.html$ ) )
            (?P<file>
                (?P<stray_number> \d{3,}_ )? .+?
                (?P<repeat> -[1-7] | -[0-9a-f]{8} (?:-[0-9a-f]{4}){3} -[0-9a-f]{12} )?
                (?:\.\w+)*
            )""",
            re.VERBOSE,
        ),
        names_folders=False,
    ),
}
# No platform writes a longer name, and a pattern could take long to refuse one.
_LONGEST_NAME = 400


def platforms_for(pattern: str | None) -> list[Platform]:
    """A pattern of the user's takes the place of ours."""
    if pattern is None:
        return list(PLATFORMS.values())
    try:
        compiled = re.compile(checks.instance("pattern", pattern, str))
    except re.error as error:
        raise VenablesError(f"The pattern is no regular expression: {error}.") from None
    if "student" not in compiled.groupindex or set(compiled.groupindex) - set(_GROUPS):
        raise VenablesError(
            f"The pattern needs a group (?P<student>...). Its others may be {listed(_GROUPS[1:])}."
        )
    return [Platform(compiled)]


def owner_of(name: str, platforms: list[Platform], *, is_folder: bool) -> Owner | None:
    """By the first platform that could have written this name."""
    for platform in platforms:
        can_be_its = len(name) <= _LONGEST_NAME and (platform.names_folders or not is_folder)
        if can_be_its and (match := platform.pattern.fullmatch(name)):
            return _owner_in(match.groupdict(""))
    return None


def _owner_in(groups: dict[str, str]) -> Owner:
    student, number, upload, file = (groups.get(name, "") for name in _GROUPS)
    doubt = ""
    if groups.get("stray_number"):
        doubt = (
            f"It is taken for {file} from {student}, but could also be {file.partition('_')[2]} "
            f"from {student}_{number}. If so, give a pattern."
        )
    order = int(re.sub(r"\D", "", upload) or 0)  # a date and time count as one number
    return Owner(
        student or number, number, file, order, bool(groups.get("late")), groups.get("repeat", ""), doubt
    )
