"""From folders and downloads to each student's files."""

import zipfile

import pytest

import venables as vn
from tests.support import zipped
from venables.common.files import hand_ins, listing
from venables.common.files.hand_ins import gather, gather_uploads

MOODLE = {
    "Zoë Li_11_assignsubmission_file_/player.py": "a",
    "Zoë Li_11_assignsubmission_file_/data/model.zip": zipped({"weights": "1"}),
    "Zoë Li_11_assignsubmission_onlinetext_/onlinetext.html": "b",
    "Zoë Li_12_assignsubmission_file/work.zip": zipped({"work/bot.py": "c", "__MACOSX/work/._bot.py": ""}),
    "Al_B_13_assignsubmission_file_my_bot.py": "d",
}
CANVAS = {
    "lizoe_11_9001_player-2.py": "open('net-1.npy')",
    "lizoe_11_9002_helper-1.py": "",
    "lizoe_11_9003_net-1.npy": "",
    "rayal_LATE_12_9004_layer-1.npy": "",
    "rayal_LATE_12_9005_layer-2.npy": "",
    "wubo_13_text.html": "",
}
BY_HAND = {"ada.py": "", "bo/bot.py": "", "bo/run_1_2024_best.npy": "", "cy.zip": zipped({"bot.py": ""})}
CLASSES = [
    (
        MOODLE,
        {
            ("Al_B", "13"): ["my_bot.py"],
            ("Zoë Li", "11"): ["data/model.zip", "onlinetext.html", "player.py"],
            ("Zoë Li", "12"): ["work.zip/work/bot.py"],
        },
    ),
    (
        CANVAS,
        {
            ("lizoe", "11"): ["helper.py", "net-1.npy", "player.py"],
            ("rayal", "12"): ["layer-1.npy", "layer-2.npy"],
            ("wubo", "13"): ["text.html"],
        },
    ),
    (
        BY_HAND,
        {("ada.py", ""): ["ada.py"], ("bo", ""): ["bot.py", "run_1_2024_best.npy"], ("cy", ""): ["bot.py"]},
    ),
]


def names_in(found):
    return {(hand_in.student, hand_in.id): sorted(hand_in.files) for hand_in in found}


@pytest.mark.parametrize(("files", "expected"), CLASSES, ids=["Moodle", "Canvas", "by hand"])
def test_a_class_is_the_same_however_it_is_packed(files, expected, tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped(files))
    with zipfile.ZipFile(tmp_path / "class.zip") as archive:
        archive.extractall(tmp_path / "class")
    (tmp_path / "class/.DS_Store").touch()
    wrapped = zipped({f"week 1\\{name}": content for name, content in files.items()})
    for found in (
        gather(tmp_path / "class.zip"),
        gather(tmp_path / "class"),
        gather(sorted((tmp_path / "class").glob("[!.]*"))),
        gather_uploads([("download.zip", wrapped)]),
    ):
        assert names_in(found) == expected


def test_a_class_of_one_and_an_empty_folder_keep_their_names(tmp_path):
    (tmp_path / "ada").mkdir()
    (tmp_path / "ada/bot.py").write_bytes(b"code")
    assert gather(tmp_path)[0].files["bot.py"].read() == b"code"
    (tmp_path / "bo").mkdir()
    assert names_in(gather(tmp_path)) == {("ada", ""): ["bot.py"], ("bo", ""): []}


def test_one_students_bad_zip_is_named_and_spoils_nothing_else(monkeypatch):
    monkeypatch.setattr(hand_ins, "MAX_HAND_IN_BYTES", 2**20)
    files = {
        "ada.zip": zipped({"../../bot.py": "", "fine.py": ""}),
        "bo.zip": zipped({"bot.py": "text"})[:-9],
        "cy.zip": zipped({"zeros": bytes(2**20 + 1)}),
    }
    assert [(list(hand_in.files), *hand_in.problems) for hand_in in gather_uploads(files.items())] == [
        (["fine.py"], "ada.zip/bot.py: Its name leads out of the zip."),
        ([], "bo.zip: It is no zip, or it is damaged or cut off."),
        ([], "cy.zip: It holds more than the limit of 1 MB."),
    ]


def test_too_many_files_are_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(listing, "MAX_FILES", 2)
    with pytest.raises(vn.VenablesError, match=r"all\.zip: It holds more than the limit of 2 files"):
        gather_uploads([("all.zip", zipped(dict.fromkeys("abc", "")))])
    for name in "abc":
        (tmp_path / "ada" / name).mkdir(parents=True)
    assert gather(tmp_path)[0].problems == ["ada: It holds more than the limit of 2 files."]
