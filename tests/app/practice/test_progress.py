from datetime import timedelta

from sqlmodel import update

from app.practice.tables import Unlock
from app.storage.columns import now
from app.submissions.tables import Submission
from tests.app.samples import RIGHT, WRONG


def reasons(visitor):
    return [each["reason"] for each in visitor.progress()["revisit"]]


def test_progress_by_track_and_difficulty(guest):
    guest.submit(RIGHT)
    guest.submit(WRONG)
    guest.submit(WRONG, "doubling-a-matrix")
    progress = guest.progress()
    assert (progress["solved"], progress["started"]) == (["doubling"], ["doubling-a-matrix"])
    assert progress["by_track"]["samples"] == {"solved": 1, "total": 3}
    assert [tally["solved"] for tally in progress["by_difficulty"].values()] == [1, 0, 0]
    assert progress["revisit"] == []


def test_next_is_the_work_in_hand_and_then_the_one_after(guest, site):
    assert guest.progress()["next"] == next(iter(site.library.public.exercises))
    guest.save("x = 1")
    assert guest.progress()["next"] == "doubling"
    guest.submit(RIGHT)
    assert guest.progress()["next"] == "doubling-a-matrix"


def test_many_tries_call_for_a_revisit(guest):
    for code in [WRONG] * 4 + [RIGHT, WRONG]:
        guest.submit(code)
    assert reasons(guest) == ["It took 5 tries."]
    assert "It took 5 tries." in guest.get("/progress").text


def test_needing_the_solution_calls_for_a_revisit_until_it_is_solved_on_another_day(guest, site):
    guest.post("/api/exercises/doubling/give-up")
    guest.submit(RIGHT)
    guest.submit(RIGHT)
    assert reasons(guest) == ["You solved it after opening the solution."]
    with site.database.write() as session:
        session.exec(update(Unlock).values(gave_up_at=now() - timedelta(days=2)))
        session.exec(update(Submission).values(created_at=now() - timedelta(days=1)))
    assert reasons(guest) != []
    guest.submit(RIGHT)
    assert reasons(guest) == []


def test_work_on_a_withdrawn_exercise_breaks_no_page(guest, site):
    number = guest.submit(RIGHT).json()["id"]
    with site.database.write() as session:
        session.exec(update(Submission).values(exercise_id="withdrawn"))
    assert {guest.get(path).status_code for path in ("/", "/progress", f"/submissions/{number}")} == {200}
    assert guest.progress()["solved"] == []
