import shutil
from contextlib import closing
from functools import partial
from unittest.mock import Mock

import pytest

from app.authoring.studio import published
from app.library.index import Index
from app.library.library import Library
from app.server.startup import _vet
from app.storage.database import Database
from app.submissions.errors import Postponed
from tests.app.samples import RIGHT, write_exercises
from tests.support import exercise_yaml

SAMPLES = ["doubling", "doubling-a-matrix", "marked-up"]
BAD_EDITS = [
    ("format: 1\ntitle: [\n", "doubling.yaml:"),
    (exercise_yaml("def f(x):\n    return 1 / 0\n", ["f(1)"]), "ZeroDivisionError"),
    (exercise_yaml(RIGHT, ["f(1)"], examples=[{"call": "f(1)", "expect": 3}]), "`expect`"),
    ("", "format: 1"),
]


def titled(title):
    return exercise_yaml(RIGHT, ["f(1)"], title=title)


@pytest.fixture
def exercise_folder(tmp_path):
    return write_exercises(tmp_path / "exercises")


@pytest.fixture
def track(exercise_folder):
    return exercise_folder / "samples"


@pytest.fixture
def start(tmp_path, settings, grader, monkeypatch):
    """Starts a library as a server would, with one built-in exercise."""
    built_in = tmp_path / "built-in"
    monkeypatch.setattr("app.library.library.BUILT_IN", built_in)
    built_in.mkdir()
    (built_in / "shipped.yaml").write_text(titled("Shipped"))
    with closing(Database.of(settings)) as database:
        yield lambda: Library(database, Index(tmp_path / "index", partial(_vet, grader)), settings.exercises, published)


@pytest.mark.parametrize("name", ["bad.yaml", "track.md"])
def test_one_bad_file_takes_nothing_else_down(start, track, name):
    for content in [b"", b"\xff\xfe\0", b"title: [", b"---\n- a list\n---\n", b"---\n1: 2\n---\n", b"---\n---\n"]:
        (track / name).write_bytes(content)
        library = start()
        assert [each.id for each in library.public.tracks["samples"].exercises] == SAMPLES
        assert [name in str(error) for error in library.errors] == [True]


@pytest.mark.parametrize(("text", "cause"), BAD_EDITS, ids=["yaml", "solution", "example", "empty"])
def test_a_bad_edit_leaves_the_last_good_version_even_after_a_restart(start, track, caplog, text, cause):
    library = start()
    good = library.entries["doubling"]
    (track / "doubling.yaml").write_text(text)
    library.refresh()
    library.refresh()
    assert caplog.text.count("its last good version stays in use") == 1
    for each in (library, start()):
        assert each.entries["doubling"] == good
        assert [cause in str(error) for error in each.errors] == [True]
    (track / "doubling.yaml").write_text(titled("Mended"))
    library.refresh()
    assert (library.title("doubling"), library.errors) == ("Mended", [])


def test_an_edit_waits_until_a_worker_can_vet_it(start, track, grader, monkeypatch):
    library = start()
    title = library.title("doubling")
    (track / "doubling.yaml").write_text(titled("Edited"))
    with monkeypatch.context() as patch:
        patch.setattr(grader, "ask", Mock(side_effect=Postponed))
        library.refresh()
    assert (library.title("doubling"), library.errors) == (title, [])
    library.refresh()
    assert library.title("doubling") == "Edited"


def test_a_bad_edit_of_a_lesson_leaves_it_in_place(start, track, caplog):
    library = start()
    (track / "track.md").write_text("---\ntitle: Renamed\nsumary: x\n---\n")
    library.refresh()
    library.refresh()
    assert library.public.tracks["samples"].lesson.summary == "A few."
    assert caplog.text.count("track.md:3: `sumary`") == 1
    (track / "track.md").write_bytes(b"\xef\xbb\xbf---\r\ntitle: Renamed\r\n---")
    library.refresh()
    assert (library.public.tracks["samples"].lesson.title, library.errors) == ("Renamed", [])


def test_files_come_and_go(start, track):
    library = start()
    (track / "fresh.yml").write_text(titled("Fresh"))
    (track / ".swap.yaml").write_text("title: [")
    (track / "doubling.yaml").unlink()
    library.refresh()
    assert (set(library.entries), library.errors) == ({"shipped", "fresh", *SAMPLES[1:]}, [])
    shutil.rmtree(track.parent)
    library.refresh()
    assert list(library.entries) == list(start().entries) == ["shipped"]


def test_of_two_files_with_one_id_the_first_and_the_sites_own_wins(start, track, caplog):
    library = start()
    (track / "doubling.yml").write_text(titled("Second"))
    (track / "shipped.yaml").write_text(titled("Ours"))
    library.refresh()
    assert (library.title("doubling"), library.title("shipped")) == ("Doubling", "Ours")
    assert len(library.errors) == caplog.text.count("has the same id") == 2
    (track / "shipped.yaml").unlink()
    library.refresh()
    assert library.title("shipped") == "Shipped"


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda saved: saved[:-50],
        lambda saved: saved.replace(b"Doubling", b"Doub\xffing"),
        lambda saved: saved.replace(b"entrypoint", b"entrypaint"),
    ],
)
def test_a_damaged_index_is_made_again(start, tmp_path, damage):
    entries = start().entries
    [index] = (tmp_path / "index").iterdir()
    saved = index.read_bytes()
    index.write_bytes(damage(saved))
    assert index.read_bytes() != saved
    assert start().entries == entries
    assert index.read_bytes() == saved


def test_an_index_that_cannot_be_saved_stops_nothing(start, tmp_path):
    (tmp_path / "index").write_text("not a folder")
    assert set(start().entries) == {"shipped", *SAMPLES}


def test_the_others_follow_round_in_teaching_order(start):
    assert [each.id for each in start().public.after("doubling-a-matrix")] == ["marked-up", "shipped", "doubling"]
