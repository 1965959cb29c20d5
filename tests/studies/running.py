"""Runs a study in this process, so that a test can hold its prose to its data.

Each study has a test file with its number, which works out every figure that the text has in bold.
"""

import ast
import io
import re
import warnings
from contextlib import chdir, redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import pandas as pd
from IPython.lib.pretty import pretty

from docs.folded_answers import is_answer, text_of, unfolded
from tests.support import ROOT

FOLDER = ROOT / "notebooks"


def run_study(number):
    """The notebook's variables, and the `bold` parts of its text. Each cell must give its stored output."""
    (path,) = FOLDER.glob(f"{number:02}-*.ipynb")
    cells, names = nbformat.read(path, as_version=4).cells, {}
    # pandas fits a table to the terminal, unless it is in a notebook.
    with chdir(FOLDER), pd.option_context("display.max_columns", 20), warnings.catch_warnings():
        for seen_by_readers in (UserWarning, FutureWarning, RuntimeWarning):
            warnings.simplefilter("error", seen_by_readers)
        for cell in cells:
            if cell.cell_type == "code" or is_answer(cell):
                source, stored = unfolded(cell) if is_answer(cell) else (cell.source, text_of(cell.outputs))
                shown = _run(source, names)
                assert shown.rstrip() == stored.rstrip(), (
                    f"Run `make notebooks`.\n{source}\n\n{shown}\nbut stored:\n{stored}"
                )
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown" and not is_answer(cell))
    return SimpleNamespace(**names, bold=re.findall(r"\*\*(.+?)\*\*", prose))


def value_of(source, names):
    """Run a cell. Its value is that of the expression at its end."""
    code = ast.parse(source)
    last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last), "<cell>", "eval"), names) if last else None


def _run(source, names):
    """What a cell shows, as text."""
    with redirect_stdout(io.StringIO()) as printed, patch.object(plt, "show", _show_figure):
        value = value_of(source, names)
    return printed.getvalue() + ("" if value is None else pretty(value))


def _show_figure():
    plt.gcf().draw_without_rendering()
    print(repr(plt.gcf()), end="")
    plt.close()
