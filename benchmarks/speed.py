"""Subgrader beside its peers, in one run and on the same cases."""

import asyncio
import statistics
import subprocess
import sys
import time
from pathlib import Path

import httpx2

from app.cli.parallel import map_on_cores
from benchmarks import peers
from benchmarks.clients import Client, scratch, serving
from benchmarks.measuring import CORES, median_ms, memory_mb, per_second, row, seconds
from benchmarks.programs import exercise, program
from graders import LocalGrader
from graders.sandbox.pool import Sandbox
from graders.spec import catalogue
from tests.servers import Server

HINGE = exercise()


def main() -> None:
    row(f"hinge-loss in full, {CORES} cores", "median ms", "verdicts/s", "latency ratio", "rate ratio")
    with Sandbox() as sandbox:
        grader = LocalGrader(sandbox)
        tests = peers.tests_as_source(grader.prepare(HINGE))
        peer = _peers(tests)

        def report(label: str, latency: float, rate: float) -> None:
            row(label, f"{latency:.2f}", f"{rate:.0f}", f"{peer[0] / latency:.1f}x", f"{rate / peer[1]:.1f}x")

        latency = median_ms(lambda: _grade(grader, program()), 1000)
        codes = [program() for _ in range(4000)]
        report(
            "Subgrader, the grader alone",
            latency,
            len(codes) / seconds(lambda: list(map_on_cores(grader, _grade, codes))),
        )
    with serving(4 * CORES) as (server, tokens):
        for status, label in (("accepted", "accepted"), ("wrong_answer", "wrong, with diagnosis")):
            report(f"Subgrader over HTTP, stored, {label}", *asyncio.run(_over_http(server.port, tokens, status)))
    print()
    _cold_start()
    _large_catalogue()


def _grade(grader: LocalGrader, code: str) -> None:
    assert grader.grade(HINGE, code).status == "accepted"


def _peers(tests: str) -> tuple[float, float]:
    """The figures of the one that the ratios are to: the fastest isolated peer."""
    for name in ("nbgrader", "Otter"):
        if not peers.PEERS_PYTHON.exists():
            row(name, "not installed")
            continue
        latency = 1000 * statistics.median(peers.notebook_grader(name, tests, 7, 1)[0])
        rate = sum(len(times) / sum(times) for times in peers.notebook_grader(name, tests, 7, CORES))
        row(f"{name}, warm, not isolated", f"{latency:.0f}", f"{rate:.1f}")
    if not peers.has_bubblewrap():
        sys.exit("The ratios are to bubblewrap, which does not run here. Install it, and allow it user namespaces.")
    for label, isolated in (("A fresh Python, not isolated", False), ("A fresh Python under bubblewrap", True)):

        def run(isolated: bool = isolated) -> None:
            peers.fresh_python(tests, isolated=isolated)

        latency, rate = median_ms(run, 40), per_second(run, 100, CORES)
        row(label, f"{latency:.1f}", f"{rate:.1f}")
    return latency, rate


async def _over_http(port: int, tokens: list[str], status: str) -> tuple[float, float]:
    async def submit(token: str, times: int) -> list[float]:
        client, taken = Client(port, token), []
        for _ in range(times):
            started = time.perf_counter()
            report = await client.verdict(program(status))
            taken.append(time.perf_counter() - started)
            assert report["status"] == status
            assert status == "accepted" or (report["diagnosed"] and report["counterexample"])
        client.close()
        return taken

    latency = 1000 * statistics.median(await submit(tokens[0], 500))
    started = time.perf_counter()
    done = await asyncio.gather(*(submit(token, 1200 // len(tokens)) for token in tokens))
    return latency, sum(map(len, done)) / (time.perf_counter() - started)


def _cold_start() -> None:
    with scratch() as folder:
        (folder / "a.py").write_text(program())
        command = [Path(sys.executable).with_name("subgrader"), "grade", "hinge-loss", folder / "a.py"]
        ours = median_ms(lambda: subprocess.run(command, check=True, capture_output=True), 15)
    numpy = median_ms(lambda: subprocess.run([sys.executable, "-c", "import numpy"], check=True), 15)
    row("`subgrader grade`, cold, beside `import numpy`", f"{ours:.0f} ms", f"{numpy:.0f} ms", f"{ours / numpy:.1f}x")


def _large_catalogue(size: int = 1000) -> None:
    built_in = catalogue.find_files([catalogue.BUILT_IN])
    with scratch() as folder:
        (folder / "exercises").mkdir()
        for number in range(size - len(built_in)):
            text = built_in[number % len(built_in)].read_text()
            (folder / "exercises" / f"copy-{number}.yaml").write_text(f"{text}# {number}\n")
        for which in ("first", "second"):
            started = time.perf_counter()
            with Server(folder / "data", exercises=folder / "exercises", cache=folder / "data") as server:
                verdict = httpx2.post(f"{server.url}/api/exercises/hinge-loss/submissions", json={"code": program()})
                assert verdict.json()["status"] == "accepted"
                taken = time.perf_counter() - started
                time.sleep(2)
                row(
                    f"`serve` to a first verdict, {size:,} exercises, {which} start",
                    f"{taken:.2f} s",
                    f"{memory_mb(server.process.pid):.0f} MB at rest",
                )
