"""Spreads a command's work over every core.

Threads would not do: comparing and explaining are Python, and would queue for one interpreter.
"""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TypeVar

from graders import Grader, LocalGrader, Sandbox

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def map_on_cores(
    grader: LocalGrader, work: Callable[[Grader, _Item], _Result], items: Sequence[_Item]
) -> Iterator[_Result]:
    """The results in order. `grader` does the work itself if there is nothing to share out."""
    workers = min(len(os.sched_getaffinity(0)), len(items))
    if workers < 2:
        yield from (work(grader, item) for item in items)
        return
    # Loaded only here, as they would slow the start of a command on one file.
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    grader.sandbox.close()  # Or each worker would inherit its sockets.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _ignore_interrupts)
    try:
        chunk = max(1, min(4, len(items) // (8 * workers)))
        yield from pool.map(partial(_work, work, grader.sandbox.landlock_abi), items, chunksize=chunk)
    finally:
        pool.shutdown(cancel_futures=True)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(work: Callable[[Grader, _Item], _Result], landlock_abi: int | None, item: _Item) -> _Result:
    return work(_own_grader(landlock_abi), item)


@cache
def _own_grader(landlock_abi: int | None) -> Grader:
    return LocalGrader(Sandbox(landlock_abi))
