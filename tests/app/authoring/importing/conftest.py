import json
from dataclasses import dataclass

import pytest

from app.cli import checking, importing
from graders.spec import catalogue


@dataclass
class Imported:
    status: int
    said: str
    exercises: dict

    @property
    def exercise(self):
        (only,) = self.exercises.values()
        return only

    @property
    def spec(self):
        return self.exercise.spec

    @property
    def cases(self):
        return self.spec.cases("examples", "tests")


@pytest.fixture
def run_import(grader, tmp_path, capsys, monkeypatch):
    """Imports paths, or data saved under a name. The review is slow and tested elsewhere, so it is off by default."""

    def run(*sources, name="source.json", review=False, root=None):
        if not review:
            monkeypatch.setattr(checking, "run", lambda sandbox, paths: 0)
        if isinstance(sources[0], dict | bytes):
            data = sources[0]
            (tmp_path / name).write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
            sources = [tmp_path / name]
        into = tmp_path / "out"
        status = importing.run(grader, list(sources), into, root)
        captured = capsys.readouterr()
        found = catalogue.load_all([into]).exercises if into.is_dir() else {}
        return Imported(status, captured.out + captured.err, found)

    return run
