"""Small versions of the long runs in benchmarks/. They assert what happens, and never how fast."""

import os

import pytest

from benchmarks import faults, rush, soak


def assert_nothing_is_lost(tally):
    assert tally["acknowledged"] > 0
    assert set(+tally) <= {"acknowledged", "refused"}, tally


def test_kills_on_one_machine():
    assert_nothing_is_lost(faults.one_machine(4))


def test_kills_and_restarts_on_many_machines():
    assert_nothing_is_lost(faults.cluster(4))


@pytest.mark.skipif(os.geteuid() != 0, reason="mounting a small file system takes root")
def test_a_full_disk():
    assert_nothing_is_lost(faults.full_disk(1))


def test_everyone_in_a_rush_gets_their_right_verdict():
    outcome = rush.rush(60, 0.6, 3)
    assert {wanted for wanted, _, _ in outcome.verdicts} == {"accepted", "wrong_answer", "time_limit", "memory_limit"}
    assert [each for each in outcome.verdicts if each[0] != each[1]] == []
    assert len(outcome.verdicts) == 60


@pytest.mark.skipif(os.geteuid() != 0, reason="reading a fork's memory takes root")
def test_gradings_leak_nothing():
    first, _, last = soak.soak(3, 200)
    assert last.descriptors <= first.descriptors + 8
    assert last.processes <= first.processes + 8
    assert last.memory_mb <= first.memory_mb + 25
