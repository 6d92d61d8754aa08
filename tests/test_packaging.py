"""The wheel works on its own, outside the checkout, and its exercises stay out of a submission's reach."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx2 as httpx
import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.servers import Server, run_command

ROOT = Path(__file__).parents[1]
RIGHT = "import numpy as np\ndef hinge_loss(y, s):\n    return round(np.maximum(0, 1 - np.multiply(y, s)).mean(), 4)\n"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A new environment with the wheel in it. It borrows this one's dependencies, to need no network."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    venv.create(folder / "venv")
    (wheel,) = folder.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv/bin/python"]
    subprocess.run([*pip, "install", "-q", "--no-deps", "--no-index", wheel], cwd=folder, check=True)
    (site_packages,) = folder.glob("venv/lib/*/site-packages")
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder, site_packages, (folder / "venv/bin/subgrader",)


def test_grade_works_and_cannot_read_an_installed_exercise(installed):
    folder, site_packages, command = installed
    (exercise,) = site_packages.glob("exercises/*/hinge-loss.yaml")
    (folder / "right.py").write_text(RIGHT)
    (folder / "reader.py").write_text(f"def hinge_loss(y, s):\n    return open({str(exercise)!r}).read()\n")
    done = run_command("grade", "hinge-loss", "right.py", "reader.py", "--json", command=command, cwd=folder)
    right, reader = map(json.loads, done.stdout.splitlines())
    assert (right["status"], reader["status"]) == ("accepted", "error")
    assert "PermissionError" in reader["cases"][0]["traceback"]


def test_serve_has_its_pages_files_and_migrations(installed):
    folder, _, command = installed
    with (
        Server(folder / "data", command, cwd=folder) as server,
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        page = client.get("/exercises/hinge-loss").text
        assets = [part.partition('"')[0] for part in page.split('="/static/')[1:]]
        assert "<math" in page
        assert {client.get(f"/static/{asset}").status_code for asset in assets} == {200}
        assert client.post("/api/exercises/hinge-loss/submissions", json={"code": RIGHT}).json()["status"] == "accepted"


def test_the_wheel_takes_an_exercises_files_whatever_their_folder_is_called():
    names = ("data/train.csv", "helper.py", "plot.png")
    assert all(WheelBuilder(str(ROOT)).config.include_path(f"exercises/track/{name}") for name in names)
