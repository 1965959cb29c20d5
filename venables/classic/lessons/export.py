"""Writes the tutorial's pictures and its handout to a folder."""

from pathlib import Path

from venables.classic.drawing.style import Style
from venables.classic.lessons.handout import write_handout
from venables.classic.lessons.illustrations import illustration_scene
from venables.classic.lessons.lesson import load_lesson
from venables.classic.lessons.pictures import picture_names
from venables.common.drawing.figure import save_scene
from venables.common.files.saving import refuse_existing


def export_illustrations(folder: Path, extension: str, style: Style, *, overwrite: bool) -> list[Path]:
    pictures = {name: folder / f"{name}.{extension}" for name in picture_names()}
    handout = folder / "handout.pdf"
    paths = [*pictures.values(), handout]
    if not overwrite:
        refuse_existing(paths)

    folder.mkdir(parents=True, exist_ok=True)
    for name, path in pictures.items():
        save_scene(illustration_scene(name, style), path)
    write_handout(load_lesson(), handout, style)
    return paths
