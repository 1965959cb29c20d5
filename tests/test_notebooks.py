"""What holds for every notebook. Those in `studies` hold each study's outputs and figures to its code."""

import re
import shutil

import ipywidgets
import nbformat
import pytest

from docs.folded_answers import is_answer
from tests.studies.running import value_of
from tests.support import ROOT

ALL = {path.name: nbformat.read(path, as_version=4) for path in sorted(ROOT.glob("[tn]*/*.ipynb"))}
STUDIES = [path.name for path in sorted(ROOT.glob("notebooks/*.ipynb")) if "explorer" not in path.name]


def code_of(name):
    return [cell for cell in ALL[name].cells if cell.cell_type == "code"]


def prose_of(name):
    return "\n".join(
        cell.source for cell in ALL[name].cells if cell.cell_type == "markdown" and not is_answer(cell)
    )


@pytest.mark.parametrize("name", STUDIES)
def test_each_study_has_a_test_of_its_own(name):
    (test,) = ROOT.glob(f"tests/studies/test_{name[:2]}_*.py")
    assert f"run_study({int(name[:2])})" in test.read_text("utf-8")


@pytest.mark.parametrize("name", STUDIES)
def test_the_prose_has_no_other_figures(name):
    assert re.findall(r"\d+", re.sub(r"\*\*.+?\*\*|`.*?`|]\(.*?\)|95%|Exercise \d", "", prose_of(name))) == []


@pytest.mark.parametrize("name", ALL)
def test_no_widget_is_stored_and_a_notebook_without_outputs_says_to_run_it(name):
    notebook = ALL[name]
    assert "widget-view" not in nbformat.writes(notebook)
    assert "widgets" not in notebook.metadata
    stored = any(cell.get("outputs") for cell in notebook.cells)
    assert stored or "Run All Cells" in notebook.cells[0].source.splitlines()[0]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", [name for name in ALL if not any(cell.outputs for cell in code_of(name))])
def test_a_notebook_without_outputs_runs_and_each_cell_shows_a_widget(name, tmp_path, monkeypatch):
    (path,) = ROOT.glob(f"[tn]*/{name}")
    # A notebook saves beside its folder, where the checkout's own learners keep their progress.
    for folder in ("data", path.parent.name):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path / path.parent.name)
    names = {}
    for cell in code_of(name):
        assert isinstance(value_of(cell.source, names), ipywidgets.Widget)


@pytest.mark.parametrize("name", ALL)
def test_no_notice_or_warning_is_stored(name):
    assert [out for cell in code_of(name) for out in cell.outputs if out.get("name") == "stderr"] == []


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_asks_for_a_prediction_and_keeps_its_answers_folded(name):
    opening, *cells = ALL[name].cells
    assert re.search(r"\*Predict first\.\*.*<details>.*\*\*.*</details>", opening.source, re.DOTALL)
    assert "**" not in opening.source.partition("<details>")[0]
    answers = [cell for cell in cells if is_answer(cell)]
    assert len(answers) == prose_of(name).count("*Exercise ") > 0
    assert all(cell.source.startswith("<details>") for cell in answers)
