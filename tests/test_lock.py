import tomllib

from packaging.requirements import Requirement

from tests.support import ROOT


def test_the_lock_holds_only_exact_versions_and_one_for_each_dependency():
    lines = (ROOT / "requirements.lock").read_text("utf-8").splitlines()
    locked = {}
    for pin in (Requirement(line) for line in lines if not line.startswith("#")):
        (exact,) = pin.specifier
        assert exact.operator == "=="
        locked[pin.name] = exact.version
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            assert wanted.name in locked, "Run `make lock`."
            assert locked[wanted.name] in wanted.specifier, "Run `make lock`."
