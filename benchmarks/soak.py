"""Many gradings through one server, to see whether anything grows."""

import asyncio
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.clients import Client, serving
from benchmarks.measuring import family, memory_mb, row
from benchmarks.programs import program

_MIX = ["accepted"] * 40 + ["wrong_answer"] * 9 + ["error"]


@dataclass(frozen=True)
class Usage:
    gradings: int
    memory_mb: float
    descriptors: int
    threads: int
    processes: int


def main() -> None:
    row("Gradings", "memory", "descriptors", "threads", "processes")
    for usage in soak(5, 20_000):
        row(
            f"{usage.gradings:,}",
            f"{usage.memory_mb:.0f} MB",
            str(usage.descriptors),
            str(usage.threads),
            str(usage.processes),
        )


def soak(rounds: int, each: int) -> list[Usage]:
    async def submit(port: int, token: str, times: int) -> None:
        client = Client(port, token)
        for number in range(times):
            status = _MIX[number * 7 % len(_MIX)]
            code = "import os\nos._exit(0)\n" if status == "error" else program(status)
            assert (await client.verdict(code))["status"] == status
        client.close()

    async def load(port: int, tokens: list[str]) -> None:
        await asyncio.gather(*(submit(port, token, each // len(tokens)) for token in tokens))

    usages = []
    with serving(4) as (server, tokens):
        pid = server.process.pid
        for done in range(1, rounds + 1):
            asyncio.run(load(server.port, tokens))
            time.sleep(0.3)
            descriptors, threads = (len(list(Path(f"/proc/{pid}/{part}").iterdir())) for part in ("fd", "task"))
            usages.append(Usage(done * each, memory_mb(pid), descriptors, threads, len(family(pid))))
    return usages
