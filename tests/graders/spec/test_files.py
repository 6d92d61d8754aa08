"""An exercise's files are found beside it, and no path leads anywhere else."""

import os
import pickle
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders import ContentCache, limits
from graders.spec import ExerciseError, disk_folder, file_name, find_files, load, load_all
from tests.support import exercise_yaml


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "track"
    (folder / "data/__pycache__").mkdir(parents=True)
    for name in ("train.csv", "data/a.csv", "data/labels.csv", "data/.DS_Store", "data/__pycache__/x.pyc", "a b.png"):
        (folder / name).write_text(name)
    (tmp_path / "outside.png").write_text("canary")
    return folder


def written(folder, **fields):
    (folder / "task.yaml").write_text(exercise_yaml("def f():\n    return 1\n", ["f()"], **fields))
    return folder / "task.yaml"


def names(files):
    return [file.name for file in files]


def test_files_folders_and_pictures_are_gathered_and_secrets_kept_apart(folder):
    prompt = "![a](<a b.png>) ![b](../outside.png) ![c](absent.png) ![d](train.csv)"
    path = written(folder, files=["./train.csv", "data/", "train.csv"], secret_files="data\\labels.csv", prompt=prompt)
    exercise = pickle.loads(pickle.dumps(load(path)))
    assert names(exercise.files) == ["train.csv", "data/a.csv"]
    assert (names(exercise.secret_files), names(exercise.pictures)) == (["data/labels.csv"], ["a b.png"])
    assert all(file.path.read_text() == file.name for file in exercise.all_files)


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        *((each, "inside the exercise's folder") for each in ("../outside.png", "data/../../outside.png", "/x", "~/x")),
        *((each, "inside the exercise's folder") for each in (r"..\outside.png", r"C:\x", "C:x", r"\\host\share\x")),
        *((each, "leads out") for each in ("out.png", "up/outside.png", "links")),
        (".", "must name a file"),
        ("data/*.csv", "name the folder"),
        ("absent.csv", "is not there"),
        ("train.csv/x", "is not there"),
        ("pipe", "not an ordinary file"),
        ("task.yaml", "holds the solution"),
        ("data/labels.csv", "no secret"),
        ("copy.csv", "no secret"),
        ("huge", "limit of 500 MB"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_at_its_line(folder, listed, cause):
    (folder / "links").mkdir()
    for link, target in (("out.png", "../outside.png"), ("up", ".."), ("links/x", "../../outside.png")):
        (folder / link).symlink_to(target)
    os.mkfifo(folder / "pipe")
    (folder / "copy.csv").write_text("data/labels.csv")
    with (folder / "huge").open("wb") as sparse:
        sparse.truncate(limits.FILES_BYTES + 1)
    path = written(folder, secret_files="data/labels.csv", files=["train.csv", listed])
    with pytest.raises(ExerciseError, match=cause) as refused:
        load(path)
    assert refused.value.line == len(path.read_text().splitlines())


@pytest.mark.parametrize(("limit", "cause"), [("FILES_COUNT", "limit of 2 files"), ("FILES_BYTES", "past the limit")])
def test_the_limits_are_on_all_the_files_together(folder, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2 if limit == "FILES_COUNT" else 20)
    with pytest.raises(ExerciseError, match=cause):
        load(written(folder, files="data", secret_files="train.csv"))


@given(st.lists(st.sampled_from([*"/\\. a:~", "..", "C:", "\0"]), max_size=8).map("".join))
def test_any_name_that_is_taken_stays_inside_and_has_one_spelling(typed):
    try:
        name = file_name(typed)
    except ValueError:
        return
    assert PurePosixPath(os.path.normpath(f"/root/{name}")).parts[:2] == ("/", "root")
    assert file_name(name) == name


def test_the_version_follows_the_content_and_an_unchanged_file_is_read_once(folder, monkeypatch):
    path = written(folder, files="train.csv", secret_files="data/labels.csv", prompt="![a](a%20b.png)")
    versions = {load(path).version}
    for name in ("train.csv", "data/labels.csv", "a b.png"):
        (folder / name).write_text(name.upper())
        versions.add(load(path).version)
    assert len(versions) == 4
    monkeypatch.setattr(disk_folder, "_SETTLING_SECONDS", 0)
    last = load(path).version
    monkeypatch.delattr(disk_folder, "_content")
    assert load(path).version == last


def test_yaml_that_an_exercise_lists_is_not_taken_for_an_exercise(folder):
    for name in ("config.yaml", "data/more.yml"):
        (folder / name).write_text(f"name: {name}")
    path = written(folder, files="data", secret_files="config.yaml")
    assert find_files([folder.parent]) == [path]
    written(folder, files=["task.yaml", "config.yaml", "data"])
    assert [error.file for error in load_all([folder]).errors] == [str(path)]


def test_the_cache_takes_only_whole_content_and_drops_what_is_long_unused(folder, tmp_path):
    first, second = (file.content for file in load(written(folder, files="data")).files)
    cache = ContentCache(tmp_path / "cache")
    with pytest.raises(OSError, match="changed or is missing"):
        cache.path(first, lambda _: [b"data/b.csv"])
    paths = [cache.path(first, lambda _: [b"data/", b"a.csv"]), cache.path(second, lambda _: [b"data/labels.csv"])]
    assert ContentCache(tmp_path / "cache").path(first) == paths[0] != tmp_path / "cache" / first.digest
    for path in paths:
        os.utime(path, (0, 0))
    cache.prune({second.digest})
    assert list(paths[0].parent.iterdir()) == paths[1:]
