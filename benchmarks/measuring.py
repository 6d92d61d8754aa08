"""Clocks, process accounting and printing."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from os import sched_getaffinity
from pathlib import Path

CORES = len(sched_getaffinity(0))


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def median_ms(work: Callable[[], object], times: int) -> float:
    work()
    return 1000 * statistics.median(seconds(work) for _ in range(times))


def per_second(work: Callable[[], object], times: int, at_once: int) -> float:
    with ThreadPoolExecutor(at_once) as pool:
        return times / seconds(lambda: list(pool.map(lambda _: work(), range(times))))


def children(pid: int) -> list[int]:
    found = []
    for task in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, task.read_text().split())
    return found


def family(pid: int) -> list[int]:
    return [pid, *(each for child in children(pid) for each in family(child))]


def memory_mb(pid: int) -> float:
    """Proportional set size, of the process and all below it. Reading a fork's takes root."""
    total = 0
    for each in family(pid):
        with suppress(FileNotFoundError, ProcessLookupError):
            lines = Path(f"/proc/{each}/smaps_rollup").read_text().splitlines()
            total += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return total / 1024


def row(label: str, *cells: str) -> None:
    print(f"{label:58}" + "".join(f"{cell:>18}" for cell in cells), flush=True)
