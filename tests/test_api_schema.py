import subprocess
import sys
from pathlib import Path

import httpx2

from tests.servers import Server

# Most requests go to things that exist, or they would all end at a 404.
CONFIGURATION = """
[parameters]
"path.exercise_id" = { dictionary = "exercises", probability = 0.7 }
"path.course_id" = { dictionary = "ids", probability = 0.7 }
"path.assignment_id" = { dictionary = "ids", probability = 0.7 }
"path.submission_id" = { dictionary = "ids", probability = 0.7 }
[dictionaries.exercises]
values = ["hinge-loss"]
[dictionaries.ids]
values = [1]
"""


def test_schemathesis_finds_no_server_error(tmp_path):
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
    with Server(tmp_path / "data", rate_limit="off") as server:
        token = server.user("add", "instructor@example.org", "--instructor", "--token")
        with httpx2.Client(
            base_url=f"{server.url}/api", headers={"Authorization": f"Bearer {token}"}, timeout=60
        ) as client:
            client.post("/courses", json={"title": "A course", "timezone": "UTC"}).raise_for_status()
            client.post("/courses/1/assignments", json={"title": "One", "exercises": ["hinge-loss"]}).raise_for_status()
            # Schemathesis waits only 10 seconds for it, and the first request builds it.
            client.get(f"{server.url}/openapi.json").raise_for_status()
        options = "--checks not_a_server_error,response_schema_conformance --phases coverage,fuzzing -n 15 --seed 1"
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/openapi.json",
            *options.split(),
        ]
        done = subprocess.run(
            [*command, "-H", f"Authorization: Bearer {token}"], cwd=tmp_path, capture_output=True, text=True
        )
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-2000:]
