"""From a teacher's paths to one list of files, without the folders and zips that hold a whole class."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from venables.common.files.listing import ListedFile, as_child, children, in_zip, is_zip, on_disk
from venables.common.files.paths import PathLike, as_path, expanded, is_folder
from venables.common.files.platforms import Owner, Platform, owner_of, platforms_for
from venables.common.files.reading import located, read_errors
from venables.errors import VenablesError

# So many folders and zips may lie around a download.
_MOST_WRAPPERS = 6


def entries_in(paths: PathLike | Iterable[PathLike]) -> list[ListedFile]:
    """What one folder or zip holds. Of several paths, each is one hand-in or one download."""
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    places = list(dict.fromkeys(map(_existing, given)))
    is_one_folder = len(places) == 1 and places[0].is_dir()
    if is_one_folder and not owner_of(places[0].name, platforms_for(None), is_folder=True):
        return unwrapped([entry for path in children(places[0]) for entry in as_child(path)], is_packed=False)
    entries = []
    for place in places:
        # Two downloads may have one name.
        has_namesake = sum(other.name == place.name for other in places) > 1
        folder = (place.parent.name,) if has_namesake else ()
        entries += [replace(entry, download=folder) for entry in on_disk(place)]
    return unwrapped(entries, is_packed=False)


def _existing(path: PathLike) -> Path:
    if is_folder(path):
        return expanded(path).resolve()
    file = as_path(path)
    with read_errors(file, ""):
        file.stat()
    return file.parent.resolve() / file.name


def by_top(entries: Iterable[ListedFile]) -> list[list[ListedFile]]:
    """A list for each file or folder at the top, with all that it holds. Litter is left out."""
    groups = defaultdict(list)
    for entry in entries:
        if not entry.is_litter:
            groups[entry.place.parents[len(entry.parts) - 1], entry.parts[0]].append(entry)
    return list(groups.values())


def is_file(group: list[ListedFile]) -> bool:
    return all(len(entry.parts) == 1 and entry.reader for entry in group)


def owner_at_top(group: list[ListedFile], platforms: list[Platform]) -> Owner | None:
    has_more = any(len(entry.parts) > 1 or not (entry.reader or entry.problem) for entry in group)
    return owner_of(group[0].parts[0], platforms, is_folder=has_more)


def _inside(group: list[ListedFile]) -> list[ListedFile]:
    """What a folder or a zip holds, one level up. Any other file holds nothing."""
    if is_file(group) and is_zip(group[0].name):
        group = [member for file in group for member in in_zip(file)]
    return [replace(entry, parts=entry.parts[1:]) for entry in group if len(entry.parts) > 1]


def unwrapped(entries: list[ListedFile], *, is_packed: bool) -> list[ListedFile]:
    """Without any zip or folder that is alone, and so holds the whole class.

    On the disk, a lone folder with loose files is the one student's. In a zip it is the folder that was
    zipped, unless it has just one file.
    """
    platforms = platforms_for(None)
    for _ in range(_MOST_WRAPPERS):
        groups = by_top(entries)
        if len(groups) != 1 or owner_at_top(group := groups[0], platforms):
            break
        with located(group[0].name):
            inside = _inside(group)
        tops = by_top(inside)
        loose = [
            it for it in tops if is_file(it) and not is_zip(it[0].name) and not owner_at_top(it, platforms)
        ]
        if is_file(group) and is_zip(group[0].name):
            is_packed = True
        elif not tops or (loose and (not is_packed or len(tops) == 1)):
            break
        entries = inside + [entry for entry in entries if entry.is_litter]
    return entries


def with_downloads_opened(entries: list[ListedFile], platforms: list[Platform]) -> list[ListedFile]:
    """Each folder or zip that is a platform's download gives way to what it holds, whatever it is called."""
    opened = [entry for entry in entries if entry.is_litter]
    for group in by_top(entries):
        opened += _as_download(group, platforms, _MOST_WRAPPERS) or group
    return opened


def _as_download(group: list[ListedFile], platforms: list[Platform], depth: int) -> list[ListedFile]:
    """Nothing, if it is no download. A student's own data may have a name like those of a platform."""
    try:
        held = _inside(group) if depth else []
    except VenablesError:  # it is refused as one student's zip
        return []
    inside = [replace(entry, download=(*entry.download, group[0].parts[0])) for entry in held]
    tops = by_top(inside)
    owners = [owner_at_top(top, platforms) for top in tops]
    has_several = len({owner.student for owner in owners if owner}) > 1
    if owner_at_top(group, platforms):
        return inside if has_several and all(owners) else []
    if has_several or all(owners):
        return inside if tops else []
    downloads = [entry for entry in inside if entry.is_litter]
    for top in tops:
        if not (download := _as_download(top, platforms, depth - 1)):
            return []
        downloads += download
    return downloads
