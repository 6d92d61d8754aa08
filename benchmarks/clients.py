"""Load on a server of our own. The client is bare, because it shares the cores with what it measures."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from app.accounts import credentials, users
from app.storage.database import Database
from tests.servers import Server

SUBMIT = "/api/exercises/hinge-loss/submissions"


class Client:
    def __init__(self, port: int, token: str | None = None) -> None:
        self._port = port
        self._headers = "Host: 127.0.0.1\r\n" + (f"Authorization: Bearer {token}\r\n" if token else "")
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(self, path: str, body: object = None) -> tuple[int, bytes]:
        """Raises OSError or EOFError if the server goes away."""
        data = b"" if body is None else json.dumps(body).encode()
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n{self._headers}"
        try:
            if self._streams is None or self._streams[0].at_eof():
                self.close()
                self._streams = await asyncio.open_connection("127.0.0.1", self._port)
            reader, writer = self._streams
            writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data)
            reply = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = int(reply.partition(b"content-length: ")[2].partition(b"\r")[0])
            return int(reply[9:12]), await reader.readexactly(length)
        except (OSError, EOFError):
            self.close()
            raise

    async def verdict(self, code: str) -> dict[str, Any]:
        status, body = await self.request(SUBMIT, {"code": code})
        assert status in (200, 202), body
        report = json.loads(body)
        while report["status"] == "queued":
            await asyncio.sleep(0.5)
            report = json.loads((await self.request(f"/api/submissions/{report['id']}"))[1])
        return report

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


def make_tokens(data: Path, count: int, database_url: str | None = None) -> list[str]:
    with closing(Database(data, database_url)) as database, database.write() as session:
        accounts = [users.create(session, f"learner-{number}@example.org") for number in range(count)]
        return [credentials.issue(session, user, "token") for user in accounts]


@contextmanager
def scratch() -> Iterator[Path]:
    """Beside the checkout, since the system's temporary folder may be in memory, where a durable write is free."""
    with TemporaryDirectory(prefix=".benchmark-", dir=Path(__file__).parents[1]) as folder:
        yield Path(folder)


@contextmanager
def serving(learners: int, **settings: object) -> Iterator[tuple[Server, list[str]]]:
    with scratch() as data:
        tokens = make_tokens(data, learners)
        with Server(data, **{"rate_limit": "off", **settings}) as server:
            yield server, tokens
