"""The names of users' files, and of the package's own."""

import os
from pathlib import Path

from venables.common.checks import shown
from venables.errors import VenablesError

PathLike = str | os.PathLike[str]


def bundled(name: str) -> Path:
    """A file or folder from the top of the checkout, which a wheel carries inside the package."""
    package = Path(__file__).parents[2]
    packed = package / "_bundled"
    return (packed if packed.is_dir() else package.parent) / name


def expanded(path: PathLike) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111  Path's own version raises for "~name"


def is_folder(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and os.path.isdir(expanded(path))  # noqa: PTH112  never raises


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name or "\0" in str(path):
        raise VenablesError(f"Expected the name of a file, not {shown(path)}.")
    file = expanded(path)
    try:
        file.exists()  # raises for a name that the system cannot take, such as an overlong one
    except OSError as error:
        raise VenablesError(f"Cannot use the name {shown(path)}: {error.strerror}.") from None
    return file
