"""Kills, restarts and a full disk, under load. Every process, server and file system here is one that it made."""

import asyncio
import json
import os
import random
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlmodel import select

from app.storage.database import Database
from app.submissions import backlog
from app.submissions.tables import Result, Submission
from benchmarks.clients import SUBMIT, Client, make_tokens, scratch
from benchmarks.measuring import children, row
from benchmarks.programs import program
from tests.servers import Server, Worker
from tests.services import Postgres, Redis, eventually

Fault = Callable[[], object]
_LEARNERS = 4


def main() -> None:
    for label, outcome in (
        ("One machine, 100 kills", lambda: one_machine(100)),
        ("Two servers and two workers, 100 kills and restarts", lambda: cluster(100)),
        ("The disk filled 5 times", lambda: full_disk(5)),
    ):
        row(label, ", ".join(f"{count:,} {what}" for what, count in outcome().items()))


def one_machine(times: int) -> Counter[str]:
    with scratch() as data, Server(data, rate_limit="off") as server:
        return _under_load(
            [server], [_restarting(server), _killing_fork_server(server), _killing_forks(server)], times, data
        )


def cluster(times: int) -> Counter[str]:
    with scratch() as data, Postgres() as postgres, Redis() as broker:
        url = postgres.new_database()
        shared = {"database_url": url, "broker_url": broker.url, "rate_limit": "off"}
        with (
            Server(data, **shared) as one,
            Server(data, **shared) as two,
            Worker(broker.url) as first,
            Worker(broker.url) as second,
        ):
            faults = [*map(_restarting, (one, first, postgres, broker, two, second)), _killing_fork_server(first)]
            return _under_load([one, two], faults, times, data, url)


def full_disk(times: int) -> Counter[str]:
    with scratch() as folder, _small_file_system(folder), Server(folder / "data", rate_limit="off") as server:

        def fill() -> None:
            with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
                for _ in range(20_000):
                    filler.write(bytes(4096))
            time.sleep(2)
            (folder / "filler").unlink()

        return _under_load([server], [fill], times, folder / "data")


@contextmanager
def _small_file_system(folder: Path) -> Iterator[None]:
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def _restarting(service: Server | Worker | Postgres | Redis) -> Fault:
    return lambda: (service.kill(), service.start())


def _killing_fork_server(owner: Server | Worker) -> Fault:
    return lambda: _kill(children(owner.process.pid))


def _killing_forks(owner: Server) -> Fault:
    return lambda: _kill([fork for fork_server in children(owner.process.pid) for fork in children(fork_server)])


def _kill(pids: list[int]) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def _under_load(
    servers: list[Server], faults: list[Fault], times: int, data: Path, url: str | None = None
) -> Counter[str]:
    """How many submissions were acknowledged and refused, and how many met each fate that none may meet."""
    tokens = make_tokens(data, _LEARNERS, url)
    wanted: dict[str, str] = {}
    acknowledged: dict[int, str] = {}
    tally: Counter[str] = Counter()
    rng = random.Random(0)

    def disturb() -> None:
        for number in range(times):
            time.sleep(rng.uniform(0.1, 0.7))
            faults[number % len(faults)]()
        time.sleep(0.5)

    async def learner(client: Client, disturbing: asyncio.Task[None]) -> None:
        while not disturbing.done():
            status = rng.choice(["accepted", "accepted", "wrong_answer"])
            wanted[code := program(status)] = status
            with suppress(OSError, EOFError, TimeoutError):
                answer, body = await asyncio.wait_for(client.request(SUBMIT, {"code": code}), 3)
                tally[{200: "acknowledged", 202: "acknowledged", 503: "refused"}.get(answer, "server errors")] += 1
                if answer < 300:
                    tally["ids given twice"] += acknowledged.setdefault(json.loads(body)["id"], code) != code
                    continue
            client.close()
            await asyncio.sleep(0.05)
        client.close()

    async def load() -> None:
        disturbing = asyncio.create_task(asyncio.to_thread(disturb))
        clients = [Client(servers[at % len(servers)].port, token) for at, token in enumerate(tokens)]
        await asyncio.gather(disturbing, *(learner(client, disturbing) for client in clients))

    asyncio.run(load())
    with closing(Database(data, url)) as database, database.read() as session:
        eventually(lambda: not backlog.count(session), 180)
        stored = {
            number: (code, status)
            for number, code, status in session.exec(
                select(Submission.id, Submission.code, Result.status).outerjoin(Result)
            )
        }
    tally["lost"] = sum(stored.get(number, (None,))[0] != code for number, code in acknowledged.items())
    tally["stored twice"] = len(stored) - len({code for code, _ in stored.values()})
    tally["without their right verdict"] = sum(status != wanted[code] for code, status in stored.values())
    return tally
