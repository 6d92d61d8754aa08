"""A draft's files: uploaded, published with its text, kept by each version, and shared with other machines."""

import os
import secrets
import stat
import zipfile
from contextlib import closing
from datetime import timedelta

import pytest
from sqlmodel import select

from app.authoring.studio import draft_files
from app.authoring.studio.file_lists import with_listed
from app.library import contents
from app.library.contents import ContentStore
from app.library.tables import ContentPiece
from app.server import backups
from app.storage.database import Database
from app.submissions.remote import RemoteGrader
from graders import PIECE_BYTES, Inspect
from graders.spec import load
from tests.app.classroom import ok
from tests.app.with_files import FILES, READER, TEXT, unzipped, write_folder, zipped
from tests.servers import Worker
from tests.services import Redis
from tests.support import exercise_yaml

TRAIN = "data/train.csv"
WHOLE = {"mine.yaml": TEXT.encode(), **FILES}


def upload(desk, name, data, **query):
    return desk.visitor.post("/studio/mine/files", params={"name": name, **query}, content=data)


def upload_zip(desk, data):
    reply = desk.visitor.post("/studio/mine/archive", content=data)
    desk.reload()
    return reply


def stored_bytes(site):
    with site.database.read() as session:
        return b"".join(session.exec(select(ContentPiece.data)))


def test_each_version_keeps_its_files_and_the_rest_are_cleared_away(site, desk, guest, monkeypatch):
    def learners_file():
        return guest.get(f"/api/exercises/mine/files/{TRAIN}").content

    def has_changes():
        return "Unpublished" in desk.get("draft").json()["badges"]

    assert "is not there" in desk.publish(TEXT).text
    for name, data in (FILES | {"unused.txt": b"dropped" * PIECE_BYTES}).items():
        assert ok(upload(desk, name.replace("/", "\\"), data)).json() == name
    assert "Published" in desk.publish(TEXT).text
    assert not has_changes()
    ok(upload(desk, TRAIN, b"a,b\n"))
    assert (learners_file(), has_changes()) == (FILES[TRAIN], True)
    assert f"{TRAIN}</code> is replaced" in desk.get("versions").text
    desk.publish(TEXT)
    assert learners_file() == b"a,b\n"
    assert guest.get("/api/exercises/mine").json()["examples"][0]["expected"] == "'a,b\\n'"

    assert [desk.ask("files/panel", text).text.count("Not used") for text in (TEXT, TEXT + "[")] == [1, 0]
    ok(desk.ask("files/remove", name="unused.txt"))
    assert not draft_files.tidy(site)
    monkeypatch.setattr(contents, "GRACE", timedelta(0))
    while draft_files.tidy(site):
        pass
    assert len(stored_bytes(site)) == sum(map(len, FILES.values())) + 4
    assert unzipped(desk.get("download?version=1")) == WHOLE
    ok(desk.form("versions/1/roll-back"))
    assert (learners_file(), has_changes(), unzipped(desk.get("download"))) == (FILES[TRAIN], False, WHOLE)


def test_a_zip_goes_in_and_out_and_a_copy_has_the_files(desk, instructor, exercise_folder):
    as_a_mac_makes_it = {f"hw/{name}": data for name, data in WHOLE.items()} | {
        "hw/": b"",
        "__MACOSX/._mine.yaml": b"x",
    }
    as_a_mac_makes_it["hw/cafe\u0301.txt"] = b""
    ok(upload(desk, "old.txt", b"old"))
    ok(upload_zip(desk, zipped(as_a_mac_makes_it)))
    assert unzipped(desk.get("download")) == WHOLE | {"café.txt": b""}
    assert len(desk.earlier_drafts()) == 1

    other = TEXT.replace("- data", "- data\n- config.yaml")
    members = {"other.yaml": other.encode(), "config.yaml": b"a: 1", **FILES}
    ok(instructor.post("/studio", files={"file": ("Archive.zip", zipped(members))}))
    assert unzipped(instructor.get("/studio/other/download")) == members
    desk.publish(TEXT)
    ok(instructor.post("/studio", data={"id": "copy", "original": "mine"}))
    assert unzipped(instructor.get("/studio/copy/download")) == {"copy.yaml": TEXT.encode(), **FILES}


def test_a_bad_upload_is_refused_with_its_cause_and_changes_nothing(desk, second_desk, monkeypatch):
    link = zipfile.ZipInfo("link")
    link.external_attr = stat.S_IFLNK << 16
    ok(upload(second_desk, TRAIN, b"theirs"))
    before = unzipped(desk.get("download"))
    monkeypatch.setattr(draft_files, "FILES_BYTES", 5000)
    refusals = [
        *((upload(desk, name, b"x"), "inside") for name in ("../x", "/x", "C:\\x", "a\\..\\..\\x")),
        (upload(desk, "mine.yaml", b"x"), "exercise's own file"),
        (upload(desk, "data", b"x"), "both a file and a folder"),
        (upload(desk, "big", b"x" * 5000), "MB in all"),
        (upload(desk, "big", iter([b"x" * 5000])), "MB in all"),
        (upload(desk, TRAIN, b"mine", seen=""), "Another editor"),
        (desk.ask("files/remove", name=TRAIN, seen="0" * 64), "Another editor"),
        *(
            (upload_zip(desk, data), cause)
            for data, cause in [
                (b"", "not a zip"),
                (zipped(WHOLE)[:-30], "not a zip"),
                (zipped(WHOLE, zipfile.ZIP_STORED).replace(b"area", b"AREA"), "damaged"),
                (zipped(WHOLE, zipfile.ZIP_BZIP2), "ordinary compression"),
                (zipped(FILES), "no exercise file"),
                (zipped({"a.yaml": TEXT, "b.yaml": TEXT}), "more than one"),
                (zipped({"mine.yaml": b"\xff"}), "not UTF-8"),
                (zipped({"a/mine.yaml": TEXT, "b/x": ""}), "outside the folder"),
                (zipped(WHOLE | {"../x": ""}), "inside"),
                (zipped(WHOLE | {link: "../x"}), "is a link"),
                (zipped(WHOLE | {"zeros": bytes(10**6)}), "MB in all"),
                (zipped(WHOLE | {str(number): "" for number in range(200)}), "more than 200 files"),
            ]
        ),
    ]
    assert [(reply.text, cause) for reply, cause in refusals if cause not in reply.text or reply.is_success] == []
    assert unzipped(desk.get("download")) == before


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "files:\n  - new.csv\n"),
        ("files: a.csv\n\n# Next\n", "files:\n  - a.csv\n  - new.csv\n\n# Next\n"),
        ("files: [a.csv,\n  b.csv]\n", "files:\n  - a.csv\n  - b.csv\n  - new.csv\n"),
        ("files:\n- a.csv  # Kept\n", "files:\n- a.csv  # Kept\n- new.csv\n"),
        ("files: [new.csv]\n", "files: [new.csv]\n"),
    ],
)
def test_listing_a_file_leaves_the_rest_of_the_text(before, after):
    assert with_listed(f"title: T\n{before}entrypoint: f\n", "files", "new.csv") == f"title: T\n{after}entrypoint: f\n"


@pytest.mark.both_databases
def test_another_server_and_a_restored_backup_have_the_files(site, desk, database_url, request, tmp_path):
    data = os.urandom(2 * PIECE_BYTES + 1)
    content = site.library.contents.put(lambda: [data])
    ok(upload(desk, "large.bin", data))
    assert len(stored_bytes(site)) == len(data)
    assert ContentStore(site.database, tmp_path / "second").locate(content).read_bytes() == data
    backups.back_up(site.database, tmp_path / "backup")
    url = database_url and request.getfixturevalue("postgres").new_database()
    with closing(Database(tmp_path / "restored", url)) as restored:
        backups.restore(tmp_path / "backup", restored)
        assert ContentStore(restored, tmp_path / "third").locate(content).read_bytes() == data


def test_a_worker_fetches_each_file_once_through_the_broker(tmp_path):
    tail = secrets.token_hex()  # So that no earlier run has left it in the worker's cache.
    check = "assert result[-64:] == open('labels.txt').read()"
    tests = [{"call": f"f({TRAIN!r})[-64:]", "check": check}]
    text = exercise_yaml(READER, tests, files=["data"], secret_files=["labels.txt"], prompt="![x](hint.svg)")
    files = FILES | {TRAIN: b"x" * 2 * PIECE_BYTES + tail.encode(), "labels.txt": tail.encode(), "data/empty": b""}
    exercise = load(write_folder(tmp_path, text, files))
    with Redis() as broker, Worker(broker.url):
        remote = RemoteGrader(broker.url)
        assert remote.grade(exercise, READER).status == "accepted"
        for file in exercise.all_files:
            file.path.unlink()
        assert tail in remote.ask(Inspect(exercise, READER))[0].result
