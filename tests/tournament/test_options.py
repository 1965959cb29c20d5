import pytest

import venables as vn
from tests.tournament.bots import WANDERER, folder_of
from venables import tournament

OPTIONS = {"games": 4, "yardsticks": ["greedy"]}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 3}, "multiple of 2"),
        ({"yardsticks": []}, "only 1 can play"),
        ({"yardsticks": [], "gauntlet": True}, "needs 1 or more yardsticks"),
        ({"yardsticks": ["gredy"]}, "Did you mean"),
        ({"forbid": ["evaluat"]}, "Did you mean 'evaluate'"),
        ({"pattern": "("}, "no regular expression"),
        ({"pattern": "(?P<name>.+)"}, "needs a group"),
        ({"pattern": "(?P<student>x)"}, "such as bo.py, and it fits none"),
        ({"seats": 3}, "seats must be"),
        ({"seconds": 0}, "seconds must be"),
        ({"games": 10**6}, "the limit is 500,000"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(vn.VenablesError, match=message):
        tournament.run(folder_of(tmp_path / "class", bo=WANDERER), out=tmp_path / "out", **OPTIONS | options)
    assert not (tmp_path / "out").exists()


def test_somebody_elses_files_are_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(vn.VenablesError, match="no tournament to go on with"):
        tournament.run(folder_of(tmp_path / "class", bo=WANDERER), out=tmp_path, **OPTIONS)


def test_marks_that_the_lecturer_has_added_to_are_not_replaced(tmp_path):
    (tmp_path / "journal.jsonl").touch()
    (tmp_path / "marks.csv").write_text("player,score,final mark\n")
    with pytest.raises(vn.VenablesError, match="columns of your own"):
        tournament.run(folder_of(tmp_path / "class", bo=WANDERER), out=tmp_path, **OPTIONS)
