"""Real PostgreSQL and Redis servers of the tests' own, on free loopback ports."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
import redis

NOBODY = 65534


def program(*names):
    """Outside CI, a machine without it skips the test."""
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
    found = next(filter(None, (shutil.which(name, path=os.pathsep.join(folders)) for name in names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found


def eventually(condition, seconds=90):
    """What the condition gives, once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)
    return found


class _Service:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp())
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def start(self):
        self.process = subprocess.Popen(self._command(), **self._options())
        eventually(self._answers)

    def kill(self):
        """Abruptly, as in a crash."""
        self.process.send_signal(self.CRASH)
        self.process.wait(60)

    def _prepare(self):
        pass

    def _options(self):
        return {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Postgres(_Service):
    CRASH = signal.SIGQUIT

    def new_database(self):
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database):
        return f"postgresql://subgrader@127.0.0.1:{self.port}/{database}"

    def _options(self):
        # It refuses to run as root.
        return super()._options() | ({"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {})

    def _prepare(self):
        if os.geteuid() == 0:
            shutil.chown(self.folder, NOBODY)
        options = ["-U", "subgrader", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([program("initdb"), "-D", "data", *options], check=True, **self._options())

    def _command(self):
        settings = ["-c", "unix_socket_directories=", "-c", "fsync=off"]
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), *settings]

    def _answers(self):
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(_Service):
    CRASH = signal.SIGKILL

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _command(self):
        return [program("redis-server", "valkey-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False
