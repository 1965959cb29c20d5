"""From folders and downloads to each student's files."""

import zipfile

import pytest

import venables as vn
from tests.support import zipped
from venables.common.files import hand_ins, listing
from venables.common.files.hand_ins import gather, gather_uploads
from venables.common.files.platforms import owner_of, platforms_for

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


UUID = "0b0e8f3c-5a41-4d0e-9a55-2f6f1c7d9e10"


@pytest.mark.parametrize(
    ("name", "student", "number", "file"),
    [
        ("Participant_31_assignsubmission_file_bot.py", "Participant", "31", "bot.py"),
        ("Default group_assignsubmission_file_bot.py", "Default group", "", "bot.py"),
        ("team_1_501_4500_my_bot.py", "team_1", "501", "my_bot.py"),
        ("red_foxes_LATE_502_4510_bot-7.py", "red_foxes", "502", "bot.py"),
        ("anon_Ab3xZ_4520_bot.py", "anon_Ab3xZ", "anon_Ab3xZ", "bot.py"),
        ("LATE_anon_12345_4530_bot.py", "anon_12345", "anon_12345", "bot.py"),
        (f"pocy_504_4577_data-{UUID}.tar.gz", "pocy", "504", "data.tar.gz"),
        ("pocy_504_4577_2_bot-12.py", "pocy", "504", "2_bot-12.py"),
    ],
)
def test_the_names_that_the_platforms_write(name, student, number, file):
    assert names_in(gather_uploads([(name, b"")])) == {(student, number): [file]}


def test_a_name_that_can_be_read_in_two_ways_gets_both():
    doubt = owner_of("team_101_501_4500_bot.py", platforms_for(None), is_folder=False).doubt
    assert "4500_bot.py from team, but could also be bot.py from team_101" in doubt


def test_the_newer_upload_wins_and_the_older_is_named():
    files = {"al_7_400_bot.py": "open('w.json')", "al_7_401_w.json": "old", "al_7_500_w-1.json": "new"}
    (hand_in,) = gather_uploads((name, text.encode()) for name, text in files.items())
    assert hand_in.files["w.json"].read() == b"new"
    assert hand_in.problems == ["al_7_401_w.json: al_7_500_w-1.json was handed in later."]


@pytest.mark.parametrize("names", [("one.zip", "two.zip"), ("hw_3_2026_all.zip", "late.zip")])
def test_several_downloads_may_have_any_names(tmp_path, names):
    first = {"al_7_400_player.py": "old", "bo_8_401_player.py": "same"}
    second = {"week/al_7_500_better.py": "new", "week/bo_8_401_player.py": "same"}
    for name, files in zip(names, (first, second), strict=True):
        (tmp_path / name).write_bytes(zipped(files))
    for found in (gather(tmp_path), gather([tmp_path / name for name in reversed(names)])):
        assert names_in(found) == {("al", "7"): ["better.py"], ("bo", "8"): ["player.py"]}


def test_moodle_does_not_say_which_of_two_downloads_is_newer():
    name = "Al_7_assignsubmission_file/player.py"
    (hand_in,) = gather_uploads([("a.zip", zipped({name: "one"})), ("b.zip", zipped({name: "two"}))])
    assert [file.name for file in hand_in.clashes[0]] == [f"a.zip/{name}", f"b.zip/{name}"]


def test_a_zipped_folder_is_the_class_whatever_its_files_are_called():
    found = gather_uploads([("class.zip", zipped({"Week 3/player.py": "", "Week 3/cy.py": ""}))])
    assert [hand_in.name for hand_in in found] == ["cy.py", "player.py"]


def test_one_students_many_zips_do_not_use_up_the_room_of_the_class(monkeypatch):
    monkeypatch.setattr(hand_ins, "MAX_HAND_IN_BYTES", 2**20)
    monkeypatch.setattr(hand_ins, "MAX_ZIP_BYTES", 2**21)
    files = {f"al/{number}.zip": zipped({"zeros": bytes(2**20)}) for number in range(5)}
    al, bo = gather_uploads([*files.items(), ("bo.py", b"")])
    assert (len(al.files), len(al.problems), list(bo.files)) == (1, 4, ["bo.py"])
