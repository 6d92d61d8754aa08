"""Runs the real `subgrader` command."""

import os
import re
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from app.cli import cli

COMMAND = (sys.executable, "-m", "app")
# Shared by all the servers, so that each need not parse the whole catalogue.
INDEX_CACHE = Path(__file__).parents[1] / ".pytest_cache" / "index"


def environment(**settings):
    """This process's environment, with only the given SUBGRADER_ settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SUBGRADER_")}
    return kept | {
        f"SUBGRADER_{name.upper()}": str(value) for name, value in ({"cache": INDEX_CACHE} | settings).items()
    }


def run_command(*arguments, command=COMMAND, cwd=None, **settings):
    return subprocess.run(
        [*command, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=300,
        cwd=cwd,
        env=environment(**settings),
    )


class Server:
    """`subgrader serve` on a free loopback port, which it keeps when it is started again."""

    def __init__(self, data, command=COMMAND, cwd=None, stderr=None, **settings):
        self.data = data
        self._command, self._cwd, self._stderr, self._settings = command, cwd, stderr, settings
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.process = subprocess.Popen(
            [*self._command, "serve", "--port", str(self.port), "--data", str(self.data)],
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
            cwd=self._cwd,
            env=environment(**self._settings),
        )
        ready = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert ready, "the server did not start"
        self.url, self.port = ready[0], int(ready[1])
        return self

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def user(self, *arguments):
        """What `subgrader user ...` prints for this server. It runs in this process, which spares its imports."""
        settings = dict.fromkeys(os.environ) | environment(port=self.port)
        done = CliRunner().invoke(
            cli, ["user", *arguments, "--data", str(self.data)], env=settings, catch_exceptions=False
        )
        assert done.exit_code == 0, done.stderr
        return done.stdout.strip()


class Worker:
    """`subgrader worker`, which is told the broker's address and nothing else."""

    def __init__(self, broker_url):
        self._broker_url = broker_url

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def start(self):
        settings = environment(broker_url=self._broker_url, cores=1)
        self.process = subprocess.Popen([*COMMAND, "worker"], stdout=subprocess.PIPE, text=True, env=settings)
        assert "ready" in self.process.stdout.readline()
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()
