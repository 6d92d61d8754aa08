import threading
from contextlib import closing

import pytest

from app.submissions.fair_queue import Lane
from app.submissions.queue import GradingQueue
from graders.sandbox.errors import TooSlow
from tests.app.samples import RIGHT
from tests.services import eventually

PATIENCE = 60


@pytest.fixture
def queue():
    with closing(GradingQueue(cores=1)) as queue:
        yield queue


def test_slow_programs_hold_up_no_quick_one(queue):
    release = threading.Event()

    def slow(priority):
        if priority == "quick":
            raise TooSlow
        release.wait(PATIENCE)
        return priority

    slow_ones = [queue.put(Lane(str(number), str(number)), slow) for number in range(20)]
    try:
        assert queue.put(Lane("late", "late"), lambda priority: priority).result(PATIENCE) == "quick"
        assert not any(each.done() for each in slow_ones)
    finally:
        release.set()
    assert {each.result(PATIENCE) for each in slow_ones} == {"yielding"}


def test_an_error_reaches_whoever_waits(queue):
    with pytest.raises(ZeroDivisionError):
        queue.put(Lane("a", "a"), lambda _: 1 / 0).result(PATIENCE)


@pytest.mark.both_databases
def test_a_learner_who_waits_sees_their_place(new_visitor, long_queue):
    first, second = new_visitor(), new_visitor()
    with long_queue():
        assert first.submit(RIGHT).json()["place"] == 1
        assert "number 2 in the queue" in second.post("/exercises/doubling/submit", json={"code": RIGHT}).text
    eventually(lambda: second.progress()["solved"] == ["doubling"])
