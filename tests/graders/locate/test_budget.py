"""A search ends: when its work is counted out, or when nobody wants it."""

import pytest

from graders.locate import budget
from graders.locate.budget import Budget, Cancelled, OutOfBudget


def test_work_is_counted_out_and_a_reserve_can_be_given():
    left = Budget(10)
    left.spend(11)
    with pytest.raises(OutOfBudget):
        left.spend(1)
    left.allow(5, 8)
    left.spend(5)


def test_a_cancelled_or_overdue_search_gives_no_result(monkeypatch):
    with pytest.raises(Cancelled):
        Budget(10, lambda: True).spend(1)
    monkeypatch.setattr(budget, "_MOST_SECONDS", -1)
    with pytest.raises(Cancelled):
        Budget(10).spend(1)


def test_a_search_whose_programs_are_slower_than_estimated_is_given_up():
    left = Budget(10**9)
    left.note_cpu(10.1)
    with pytest.raises(Cancelled):
        left.spend(1)
