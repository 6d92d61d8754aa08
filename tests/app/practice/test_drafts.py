from app.practice.drafts import MOST_KEPT
from tests.app.samples import WRONG


def test_saves_from_one_tab_replace_each_other(guest, learner):
    receipt = guest.save("two", guest.save("one").json()).json()
    assert (guest.drafts(), receipt["diverged"], learner.drafts()) == (["two"], False, [])


def test_a_save_from_a_stale_tab_erases_nothing(guest):
    start = guest.save("start").json()
    guest.save("first tab", start)
    assert guest.save("second tab", start).json()["diverged"]
    assert guest.drafts() == ["second tab", "first tab"]


def test_a_save_sent_twice_makes_one_draft(guest):
    start = guest.save("start").json()
    assert guest.save("edit", start).json() == guest.save("edit", start).json()
    assert guest.drafts() == ["edit"]


def test_nobody_overwrites_anothers_draft(guest, learner):
    learner.save("theirs", guest.save("mine").json())
    assert (guest.drafts(), learner.drafts()) == (["mine"], ["theirs"])


def test_the_oldest_drafts_make_way(guest):
    for number in range(MOST_KEPT + 2):
        guest.save(str(number))
    assert guest.drafts() == [str(number) for number in range(MOST_KEPT + 1, 1, -1)]


def test_restoring_keeps_the_draft_that_was_current(guest):
    number = guest.submit(WRONG).json()["id"]
    guest.save("work in hand")
    guest.post(f"/exercises/doubling/restore?submission={number}")
    assert guest.drafts() == [WRONG, "work in hand"]
