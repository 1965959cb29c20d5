"""In a container, the cores and the memory are those that it grants."""

import pytest

from venables.common.runs import machine


@pytest.mark.parametrize(("granted", "due"), [("1.0", 1), ("0.5", 1), ("2.5", 2), ("64", 16), ("", 16)])
def test_the_cores_of_jupyterhub(monkeypatch, granted, due):
    monkeypatch.setattr(machine.loky, "cpu_count", lambda: 16)
    monkeypatch.setenv("CPU_LIMIT", granted)
    assert machine.cores() == due


def test_the_memory_of_a_control_group_whose_cached_files_give_way(monkeypatch, tmp_path):
    monkeypatch.setattr(machine, "_CONTROL_GROUPS", [(tmp_path, "max", "current", "inactive_file")])
    for name, text in {"max": "9000\n", "current": "8000\n", "memory.stat": "inactive_file 500\n"}.items():
        (tmp_path / name).write_text(text)
    assert machine.free_memory() == 1_500
    (tmp_path / "max").write_text("max\n")
    assert machine.free_memory() > 9_000
    monkeypatch.setenv("MEM_LIMIT", "1000")
    assert machine.free_memory() == 0
