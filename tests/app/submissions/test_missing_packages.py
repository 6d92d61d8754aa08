"""An exercise with packages: on a site that lacks them, and on a worker."""

import sys
from unittest.mock import AsyncMock

import pytest
from sqlmodel import select

from app.submissions import backlog, missing_packages
from app.submissions.remote import RemoteGrader
from app.submissions.tables import Submission
from graders import Prepare
from graders.spec import PackagesMissing, load
from tests.servers import Worker, run_command
from tests.services import Redis, eventually
from tests.support import exercise_yaml

CODE = "def f():\n    return 1\n"
API = "/api/exercises/small"
TRAINING = """
import pandas as pd, torch
def f(steps):
    table = torch.tensor(pd.read_csv("train.csv").to_numpy(), dtype=torch.float32)
    model = torch.nn.Linear(1, 1)
    optimiser = torch.optim.Adam(model.parameters(), lr=0.1)
    for batch in list(torch.utils.data.DataLoader(table, 2, shuffle=True, num_workers=2)) * steps:
        optimiser.zero_grad()
        torch.nn.functional.mse_loss(model(batch[:, :1]), batch[:, 1:]).backward()
        optimiser.step()
    return model.weight
"""


@pytest.fixture
def exercise_folder(tmp_path):
    (folder := tmp_path / "exercises").mkdir()
    for name, package in (("small", "iniconfig"), ("absent", "not_installed")):
        text = exercise_yaml(CODE, ["f()"], examples=[{"call": "f()"}], rules={"packages": [package]})
        (folder / f"{name}.yaml").write_text(text)
    return folder


def test_a_site_says_what_to_install_and_takes_nothing_until_then(site, learner, monkeypatch):
    with monkeypatch.context() as uninstalled:
        uninstalled.setitem(sys.modules, "iniconfig", None)
        assert "<code>iniconfig</code> is not installed" in learner.get("/exercises/small").text
        assert "`iniconfig` is not installed" in learner.get(API).json()["unavailable"]
        for action in ("runs", "submissions"):
            reply = learner.post(f"{API}/{action}", json={"code": CODE})
            assert reply.status_code == 409 and "Install what provides “iniconfig”" in reply.text
        with site.database.read() as session:
            assert session.exec(select(Submission)).all() == []

        # One that came in while no worker could tell gets no verdict either.
        uninstalled.setattr(missing_packages, "refuse_if_missing", AsyncMock())
        assert 'data-status="queued"' in learner.post("/exercises/small/submit", json={"code": CODE}).text
    eventually(lambda: backlog.sweep(site) or learner.get("/api/progress").json()["solved"] == ["small"])
    assert learner.get(API).json()["unavailable"] is None


def test_the_commands_say_what_to_install(exercise_folder, tmp_path):
    (code := tmp_path / "code.py").write_text(CODE)
    exercise = exercise_folder / "absent.yaml"
    for done in (run_command("grade", exercise, code), run_command("check", exercise)):
        said = " ".join((done.stdout + done.stderr).split())
        assert done.returncode and "Install what provides `not_installed`" in said and "grader_error" not in said
    without_torch = "import sys; sys.modules['torch'] = None; from app.cli import main; main()"
    doctor = run_command("doctor", command=(sys.executable, "-c", without_torch))
    assert doctor.returncode == 0 and "make run torch" in " ".join(doctor.stdout.split())


@pytest.mark.needs("torch")
def test_a_worker_trains_on_a_data_file_and_names_what_it_lacks(exercise_folder):
    (exercise_folder / "train.csv").write_text("x,y\n0,1\n1,3\n2,5\n3,7\n")
    text = exercise_yaml(TRAINING, ["f(3)"], files=["train.csv"], rules={"packages": ["pandas", "torch"]})
    (exercise_folder / "training.yaml").write_text(text)
    training, absent = load(exercise_folder / "training.yaml"), load(exercise_folder / "absent.yaml")
    with Redis() as broker, Worker(broker.url):
        remote = RemoteGrader(broker.url)
        assert remote.grade(training, TRAINING).status == "accepted"
        assert remote.grade(training, TRAINING.replace("optimiser.zero_grad()", "pass")).status == "wrong_answer"
        for ask in (lambda: remote.grade(absent, CODE), lambda: remote.ask(Prepare(absent))):
            with pytest.raises(PackagesMissing, match="`not_installed` is not installed"):
                ask()
