"""What a learner gets of an exercise's files, from the operator's folder."""

import hashlib
import io
import json
import re
from datetime import timedelta

import numpy as np
import pytest

from app.storage.columns import now
from graders.spec import disk_folder
from tests.app.classroom import Classroom, publish
from tests.app.with_files import FILES, READER, TEXT, unzipped, write_folder
from tests.servers import run_command
from tests.services import eventually
from tests.support import exercise_yaml

API = "/api/exercises/reading"


@pytest.fixture
def exercise_folder(tmp_path):
    return write_folder(tmp_path / "exercises").parent


def digest(name):
    return hashlib.sha256(FILES[name]).hexdigest()


def test_a_learner_gets_the_files_and_pictures_and_no_secret(guest):
    statement, page = guest.get(API).json(), guest.get("/exercises/reading").text
    name, plot = "data/train.csv", f"{API}/pictures/{digest('a plot.svg')}"
    assert statement["files"] == [{"name": name, "size": 23, "sha256": digest(name), "preview": "table"}]
    assert statement["pictures"] == {"a plot.svg": plot}
    assert f'<img src="{plot}"' in page
    assert not any(each in page + str(statement) for each in ("labels", digest("labels.txt"), digest("hint.svg")))
    assert digest("hint.svg") in guest.post("/exercises/reading/hint").text

    download, picture = guest.get(f"{API}/files/{name}"), guest.get(plot)
    assert (download.content, download.headers["content-disposition"]) == (
        FILES[name],
        'attachment; filename="train.csv"',
    )
    assert picture.headers["content-type"] == "image/svg+xml"
    assert picture.headers["content-security-policy"].endswith("sandbox")
    assert unzipped(guest.get(f"{API}/files.zip")) == {name: FILES[name]}
    assert "<td>&lt;b&gt;1&lt;/b&gt;</td>" in guest.get(f"/exercises/reading/previews/{name}").text
    for name in ("labels.txt", "hint.svg", "reading.yaml", "data/%2e%2e/labels.txt", digest("labels.txt"), "%00"):
        assert {guest.get(f"{API}/{kind}/{name}").status_code for kind in ("files", "previews", "pictures")} == {404}


def test_an_assignment_gives_its_files_only_once_it_opens(site, instructor, new_account):
    course = Classroom(site, instructor, new_account)
    learner = course.enrol("learner")
    publish(site, TEXT, files=FILES)
    tails = ("files/data/train.csv", "files.zip", "previews/data/train.csv", f"pictures/{digest('a plot.svg')}")
    for days, status in ((1, 404), (-1, 200)):
        course.assign("exam", title=str(status), opens=(now() + timedelta(days)).isoformat())
        assert {learner.get(f"/api/exercises/exam/{tail}").status_code for tail in tails} == {status}


def test_a_changed_file_is_a_new_version_and_a_broken_one_leaves_the_last_whole(
    site, guest, exercise_folder, monkeypatch
):
    def expected():
        return guest.get(API).json()["examples"][0]["expected"]

    train = exercise_folder / "data/train.csv"
    monkeypatch.setattr(disk_folder, "_SETTLING_SECONDS", 60)
    train.write_text("half")
    site.library.refresh()
    assert "area" in expected()
    train.write_text("half and the rest")
    monkeypatch.setattr(disk_folder, "_SETTLING_SECONDS", 0)
    site.library.refresh()
    assert expected() == "'half and the rest'"

    site.library.required("reading").exercise.files[0].path.unlink()
    assert guest.get(f"{API}/files/data/train.csv").text == "half and the rest"
    train.unlink()
    site.library.refresh()
    assert ["`data` is not there" in str(error) for error in site.library.errors] == [True]
    assert guest.submit(READER, "reading").json()["status"] == "accepted"
    train.write_text("back")
    eventually(lambda: expected() == "'back'")


def saved(save, *arrays, **named):
    save(written := io.BytesIO(), *arrays, **named)
    return written.getvalue()


def previews(site, guest, files):
    publish(site, exercise_yaml(READER, ["f('x')"], files=list(files)), public=True, files=files)
    replies = [guest.get(f"/api/exercises/exam/previews/{name}").json() for name in files]
    return [[(each["title"], each["columns"], each["rows"]) for each in reply["tables"]] or reply for reply in replies]


def test_tables_are_previewed_and_the_rest_say_why_not(site, instructor, guest):
    tables = {
        "excel.csv": ('\ufeffa;b\r\n\r\n1,5;"x;\r\ny"\r\n'.encode(), [("", ["a", "b"], [["1,5", "x;\ny"]])]),
        "bare.tsv": (b"1\t2\n" * 10**5, [("", [], [["1", "2"]] * 5)]),
        "indexed.csv": (b",1990\n0,3\n", [("", ["", "1990"], [["0", "3"]])]),
        "long.csv": (b"a\n" + b"x" * 10**6, [("", ["a"], [["x" * 59 + "…"]])]),
        "arrays.npz": (
            saved(np.savez_compressed, X=np.asfortranarray([[0.1, 2], [3, 4]]), y=np.arange(2), n=np.int8(7)),
            [
                ("X: shape (2, 2), float64", [], [["0.1", "2"], ["3", "4"]]),
                ("y: shape (2,), int64", [], [["0", "1"]]),
                ("n: shape (), int8", [], [["7"]]),
            ],
        ),
    }
    notes = {
        "pickled.npy": (saved(np.save, np.array([{}])), "pickled"),
        "cut.npz": (b"PK\3\4", "damaged"),
        "wide.csv": ("a,b".encode("utf-16"), "not UTF-8"),
        "empty.csv": (b"", "empty"),
        "model.pt": (b"x", "no preview"),
    }
    shown = previews(site, guest, {name: data for name, (data, _) in (tables | notes).items()})
    assert shown[: len(tables)] == [expected for _, expected in tables.values()]
    assert all(note in each["note"] for each, (_, note) in zip(shown[len(tables) :], notes.values(), strict=True))


def test_parquet_is_previewed(site, instructor, guest):
    import pandas as pd

    data = pd.DataFrame({"city": ["Oslo", None], "n": [1, 2]}).to_parquet()
    assert previews(site, guest, {"t.parquet": data}) == [[("2 rows", ["city", "n"], [["Oslo", "1"], ["", "2"]])]]


def test_check_and_grade_find_the_files(exercise_folder):
    (exercise_folder / "data/config.yaml").write_text("rate: 1")
    (exercise_folder / "right.py").write_text(READER)
    (exercise_folder / "other.yaml").write_text(TEXT.replace("hint.svg", "absent.png"))
    other, reading = map(json.loads, run_command("check", exercise_folder, "--json").stdout.splitlines())
    assert reading["fit"]
    assert re.search("will not show: `absent.png` is not beside", other["problems"][0]["message"])
    assert run_command("grade", exercise_folder / "reading.yaml", exercise_folder / "right.py").returncode == 0
