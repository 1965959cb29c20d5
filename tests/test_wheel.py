"""The built wheel works away from the checkout."""

import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT

CHECK = """
import pathlib, venables as vn
from venables.cli import lab
assert pathlib.Path(vn.__file__).is_relative_to(pathlib.Path.cwd())
lab.copy_notebooks(pathlib.Path("work"))
vn.tutorial()
vn.illustration("details3").savefig("details3.png")
"""


@pytest.mark.slow
def test_the_wheel_carries_the_notebooks_data_and_widget_files(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    subprocess.run([sys.executable, "-c", CHECK], cwd=tmp_path, check=True)

    def notebooks(top):
        return {
            path.relative_to(top)
            for folder in ("tutorials", "notebooks")
            for path in top.glob(f"{folder}/*.ipynb")
        }

    assert notebooks(tmp_path / "work") == notebooks(ROOT) != set()
    assert (tmp_path / "work/start.ipynb").exists()
