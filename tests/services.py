"""Real PostgreSQL, PgBouncer and Redis servers of the tests' own, on free loopback ports."""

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
# PostgreSQL and PgBouncer refuse to run as root.
_UNPRIVILEGED = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}


def program(*names):
    """Outside CI, a machine without it skips the test."""
    folders = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)),
    ]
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

    def new_database(self, template="template1"):
        name = f"test_{secrets.token_hex(6)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    def drop_database(self, url):
        """One that stays takes 10 MB of disk, and is visited by autovacuum."""
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _url(self, database):
        return f"postgresql://subgrader@127.0.0.1:{self.port}/{database}"

    def _options(self):
        return super()._options() | _UNPRIVILEGED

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


class PgBouncer(_Service):
    """Pools by transaction, with two connections to each database, so that clients keep getting each other's."""

    CRASH = signal.SIGKILL

    def __init__(self, postgres):
        self._postgres = postgres

    def new_database(self):
        return self._postgres.new_database().replace(f":{self._postgres.port}/", f":{self.port}/")

    def _prepare(self):
        self.folder.chmod(0o755)
        (self.folder / "users").write_text('"subgrader" ""\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )

    def _options(self):
        return super()._options() | _UNPRIVILEGED

    def _command(self):
        return [program("pgbouncer"), "pgbouncer.ini"]

    def _answers(self):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0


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


class TlsRedis(Redis):
    """Its certificate is for 127.0.0.1 alone, and signed by itself."""

    @property
    def url(self):
        return f"rediss://127.0.0.1:{self.port}/0?ssl_ca_certs={self.folder / 'certificate'}"

    def _prepare(self):
        subject = ["-subj", "/CN=broker", "-addext", "subjectAltName=IP:127.0.0.1"]
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key"]
        command = [program("openssl"), "req", "-x509", *key, *subject, "-out", "certificate"]
        subprocess.run(command, check=True, **self._options())

    def _command(self):
        files = ["--tls-cert-file", "certificate", "--tls-key-file", "key", "--tls-auth-clients", "no"]
        return [*super()._command(), "--port", "0", "--tls-port", str(self.port), *files]
