from pathlib import Path

from graders.spec.catalogue import load_all
from tests.graders.spec.sample import SAMPLE


def test_a_bad_file_does_not_take_the_others_down(tmp_path):
    files = {"a/good.yml": SAMPLE, "a/bad.yaml": "a: [", "b/good.yaml": SAMPLE, "b/.draft.yaml": "", "b/notes.md": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "b/loop.yaml").symlink_to("loop.yaml")
    catalogue = load_all([tmp_path])
    assert {key: exercise.track for key, exercise in catalogue.exercises.items()} == {"good": "a"}
    assert [Path(error.file).name for error in catalogue.errors] == ["bad.yaml", "good.yaml", "loop.yaml"]
