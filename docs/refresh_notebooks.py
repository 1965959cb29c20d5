"""Runs notebooks and stores their outputs: those named, or else all that are stored with outputs."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from docs.folded_answers import folded, is_answer, text_of, unfolded
from venables.classic.kernel.loader import PARTS

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    answers = {place: cell for place, cell in enumerate(notebook.cells) if is_answer(cell)}
    for place, answer in answers.items():
        notebook.cells[place] = nbformat.v4.new_code_cell(unfolded(answer)[0])
    where = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, store_widget_state=False, record_timing=False, resources=where).execute()
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # A stored widget reopens as "model not found". Its text stays; a progress bar goes.
            cell.outputs = [
                o for o in cell.outputs if o.output_type != "display_data" or WIDGET_VIEW not in o.data
            ]
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
    for place, answer in answers.items():
        answer.source = folded(notebook.cells[place].source, text_of(notebook.cells[place].outputs))
        notebook.cells[place] = answer
    nbformat.write(notebook, path)


def has_outputs(path: Path) -> bool:
    return any(cell.get("outputs") for cell in nbformat.read(path, as_version=4).cells)


if __name__ == "__main__":
    for part in PARTS:
        part()  # or the compiler's notice would be stored as an output
    everything = sorted([*Path("tutorials").glob("*.ipynb"), *Path("notebooks").glob("*.ipynb")])
    for notebook_path in map(Path, sys.argv[1:]) if sys.argv[1:] else filter(has_outputs, everything):
        print(notebook_path, flush=True)
        refresh(notebook_path)
