import threading
from contextlib import closing

import pytest

from app.submissions.fair_queue import FairQueue, Lane

PATIENCE = 60


@pytest.fixture
def queue():
    with closing(FairQueue(cores=1, spare=2)) as queue:
        yield queue


@pytest.fixture
def release(queue):
    event = threading.Event()
    yield event
    event.set()


@pytest.mark.parametrize(
    ("flooders", "other"),
    [
        pytest.param([Lane("a", "a")] * 30, Lane("b", "b"), id="an account"),
        pytest.param([Lane("address", "a")] * 30, Lane("address", "b"), id="a guest in the same class"),
        pytest.param([Lane("address", str(n)) for n in range(30)], Lane("b", "b"), id="ever new cookies"),
    ],
)
def test_a_flood_holds_up_nobody_else(queue, release, flooders, other):
    flood = [queue.put(lane, release.wait) for lane in flooders]
    assert queue.put(other, lambda: "graded").result(PATIENCE) == "graded"
    assert not any(future.done() for future in flood)


def test_learners_take_turns(queue, release):
    gate, all_busy, order = threading.Event(), threading.Barrier(4), []
    for name, event in (("x", release), ("y", release), ("z", gate)):
        queue.put(Lane(name, name), lambda event=event: (all_busy.wait(PATIENCE), event.wait(PATIENCE)))
    all_busy.wait(PATIENCE)
    futures = [queue.put(Lane(name, name), lambda name=name: order.append(name)) for name in "aaaabbc"]
    gate.set()
    for future in futures:
        future.result(PATIENCE)
    assert "".join(order) == "abcabaa"


def test_a_job_that_raises_costs_no_thread(queue):
    lane = Lane("a", "a")
    failures = [queue.put(lane, lambda: 1 / 0) for _ in range(5)]
    assert all(isinstance(future.exception(PATIENCE), ZeroDivisionError) for future in failures)
    assert queue.put(lane, lambda: 1).result(PATIENCE) == 1
