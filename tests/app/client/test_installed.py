"""The client as a learner gets it: installed from a live site into a fresh environment."""

import base64
import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2
import pytest
from jupyter_client.manager import start_new_kernel

from app.client.subgrader_client import connection
from app.client.subgrader_client.commands import execute
from app.client.subgrader_client.screens import Screen
from tests.app.with_files import write_folder
from tests.notebooks import FILES, HOMEWORK, PNG, RIGHT, TOTAL, WRONG, code, notebook
from tests.servers import Server

# The oldest Python that the client supports can be tried by naming it here.
PYTHON = os.environ.get("CLIENT_PYTHON", sys.executable)
ANSWERS = "pick = 'B'\nwhy = 'Since.'"


class Learner:
    def __init__(self, server, folder):
        self.url, self.folder, self.environment = server.url, folder / "work", folder / "environment"
        self.settings = folder / "settings"
        self.folder.mkdir()
        token = server.user("add", "one@example.org", "--token").split()[-1]
        self.api = httpx2.Client(base_url=server.url, headers={"Authorization": f"Bearer {token}"}, timeout=60)
        subprocess.run([PYTHON, "-m", "venv", "--without-pip", self.environment], check=True)
        pip = [sys.executable, "-m", "pip", "--python", self.environment / "bin/python", "install", "-q", "--no-index"]
        subprocess.run([*pip, f"{server.url}/client.tar.gz"], check=True)

    def start(self, *words):
        command, settings = [self.environment / "bin/subgrader-client", *words], {"XDG_CONFIG_HOME": self.settings}
        return subprocess.Popen(command, cwd=self.folder, env=settings, stdout=subprocess.PIPE, text=True)

    def run(self, *words, status=0):
        process = self.start(*words)
        output, _ = process.communicate(timeout=120)
        assert process.returncode == status, output
        return output

    def submissions(self):
        return len(self.api.get("/api/exercises/reading/submissions").json())


@pytest.fixture(scope="module")
def learner(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    write_folder(folder / "exercises" / "track", HOMEWORK, FILES)
    with Server(folder / "data", exercises=folder / "exercises") as server:
        learner = Learner(server, folder)
        login = learner.start("login")
        assert f"{server.url}/connect" in login.stdout.readline()
        learner.api.post("/connect", data={"code": re.search("`(.*)`", login.stdout.readline())[1]})
        assert "Signed in as one@example.org" in login.communicate(timeout=60)[0]
        teacher = {
            "Authorization": f"Bearer {server.user('add', 'a@example.org', '--instructor', '--token').split()[-1]}"
        }
        course = learner.api.post("/api/courses", json={"title": "ML", "timezone": "UTC"}, headers=teacher).json()
        exam = {"title": "Week 1", "exercises": ["reading"], "time_limit": 60, "attempt_limit": 9}
        learner.api.post(f"/api/courses/{course['id']}/assignments", json=exam, headers=teacher).raise_for_status()
        learner.api.post("/api/courses/join", json={"join_code": course["join_code"]})
        yield learner


def test_from_a_terminal(learner):
    assert {path.stat().st_mode & 0o77 for path in learner.settings.glob("*/**/*")} == {0}
    assert "--start" in learner.run("fetch", "--assignment", "week 1", status=2)
    assert "Your time ends" in learner.run("fetch", "--assignment", "week 1", "--start", "--into", ".")
    folder = learner.folder / "reading"
    assert (folder / "data/n.txt").read_text() == "20"
    assert "no answer for pick, why, drawing" in learner.run("submit", "reading", status=2)
    work = notebook(WRONG, TOTAL, ANSWERS, code("drawing = ...", png=PNG))
    (folder / "reading.ipynb").write_text(work)
    (folder / "data/n.txt").write_text("mine")
    assert learner.run("fetch", "reading").count("Kept your") == 2
    assert ((folder / "reading.ipynb").read_text(), (folder / "data/n.txt").read_text()) == (work, "mine")
    before = learner.submissions()
    said = learner.run("submit", "reading", status=1)
    assert "Line 3 of cell 1" in said and said.count("awaiting marking") == 2 and "of 9 attempts used" in said
    assert "does not count twice" in learner.run("submit", "reading/reading.ipynb", status=1)
    assert learner.submissions() == before + 1
    learner.api.post("/api/exercises/reading/submissions", json={"code": RIGHT})
    assert "does not count twice" not in learner.run("submit", "reading", status=1)
    assert learner.submissions() == before + 3
    (folder / "mine.py").write_text(f"{RIGHT}\nprint('\\x1b[2J')")
    assert "\x1b" not in learner.run("run", "reading", "reading/mine.py")
    assert "no answer for pick, why, drawing" in learner.run("submit", "reading", "reading/mine.py", status=2)


@pytest.mark.needs("matplotlib")
def test_from_a_jupyter_kernel(learner, tmp_path):
    (packages,) = learner.environment.glob("lib/*/site-packages")
    settings = {"XDG_CONFIG_HOME": str(learner.settings), "PYTHONPATH": str(packages), "IPYTHONDIR": str(tmp_path)}
    manager, kernel = start_new_kernel(cwd=tmp_path, env=os.environ | settings)

    def run(source):
        shown = []
        kernel.execute_interactive(source, timeout=120, output_hook=lambda message: shown.append(message["content"]))
        assert not any("traceback" in each for each in shown), shown
        return "".join(each["data"].get("text/html", "") for each in shown if "data" in each)

    try:
        run("%load_ext subgrader_client\n%subgrader data reading")
        assert "Nothing was submitted" in run("%subgrader submit reading")
        run("def f(x):\n    print('<script>')\n    return 1 / 0")
        failed = run("%subgrader run reading")
        assert "Line 3 of cell [3]" in failed and "&lt;script&gt;" in failed and "<script>" not in failed
        for source in (RIGHT, f"%time {TOTAL}", ANSWERS):
            run(source)
        run("import matplotlib.pyplot as plt\nplt.plot([1, 2])\ndrawing = ...")
        before, verdict = learner.submissions(), run("%subgrader submit reading")
        assert "Handed in" in verdict and verdict.count("awaiting marking") == 2
        pictures = [base64.b64decode(each) for each in re.findall(r"svg\+xml;base64,([^\"]+)", verdict)]
        assert len(pictures) == 2 and b"&lt;f&gt;" in pictures[0]
        assert "does not count twice" in run("%subgrader submit reading")
        assert learner.submissions() == before + 1
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)


def test_a_lost_reply_counts_once_and_the_token_stays_with_its_site(learner, tmp_path, monkeypatch, capsys):
    seen, state = [], {"loses_replies": True}

    class Link(BaseHTTPRequestHandler):
        """Passes requests on as the learner's, and loses the replies to submissions."""

        def do_GET(self):
            seen.append((self.path, self.headers["Authorization"]))
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            reply = learner.api.request(self.command, self.path, json=json.loads(body) if body else None)
            if not (state["loses_replies"] and body and self.path.endswith("/submissions")):
                self.send_response(307 if self.path == "/api/courses" else reply.status_code)
                self.send_header("Location", "/elsewhere")
                self.end_headers()
                self.wfile.write(reply.content)

        do_POST = do_GET

    monkeypatch.setenv("XDG_CONFIG_HOME", str(learner.settings))
    monkeypatch.setattr(connection, "_PAUSES", (0,))
    (tmp_path / "reading.py").write_text(RIGHT)
    with ThreadingHTTPServer(("127.0.0.1", 0), Link) as link:
        threading.Thread(target=link.serve_forever, daemon=True).start()
        words = ["submit", str(tmp_path / "reading.py"), "--anyway", "--site", f"http://127.0.0.1:{link.server_port}"]
        before = learner.submissions()
        assert execute(words, "client", Screen(), None) == 2
        assert "will count only once" in capsys.readouterr().out
        state["loses_replies"] = False
        assert execute(words, "client", Screen(), None) == 1
        link.shutdown()
    assert learner.submissions() == before + 1
    own_token = connection.Connection(learner.url).token
    assert own_token and not any(own_token in (header or "") or path == "/elsewhere" for path, header in seen)
