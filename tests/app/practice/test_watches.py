"""The route behind "Watch it run"."""

import pytest
from limits import RateLimitItemPerDay

from app.web import throttle
from tests.app.classroom import Classroom
from tests.app.samples import RIGHT

WATCHES = "/api/exercises/doubling/watches"
BODY = {"code": RIGHT, "call": "x = [[1, np.nan]]\nf(x)"}


def test_a_call_gives_each_lines_values(guest):
    reply = guest.post(WATCHES, json=BODY).json()
    returned = reply["blocks"][0]["passes"][0]["values"][-1]
    assert (returned["line"], returned["shape"], returned["cells"]) == (4, [1, 2], [["2", "nan"]])
    assert (reply["result"], reply["problem"]) == ("[[2.0, nan]]", None)


@pytest.mark.parametrize("field", ["code", "call"])
def test_oversized_text_is_refused(guest, field):
    assert guest.post(WATCHES, json=BODY | {field: "#" * 70_000}).status_code == 413


def test_watches_and_runs_share_one_rate_limit(guest, monkeypatch):
    monkeypatch.setattr(throttle, "GRADING_BY_USER", RateLimitItemPerDay(1, namespace="watches"))
    assert [guest.run(RIGHT).status_code, guest.post(WATCHES, json=BODY).status_code] == [200, 429]


@pytest.mark.parametrize("lock", ["locating", "counterexamples"])
def test_an_assignment_can_lock_it(site, instructor, new_account, guest, lock):
    course = Classroom(site, instructor, new_account)
    learner = course.enrol()
    course.assign("doubling", **{lock: False})
    for visitor, status in ((learner, 403), (guest, 200)):
        assert visitor.post(WATCHES, json=BODY).status_code == status
        assert ("Watch it run" in visitor.get("/exercises/doubling").text) == (status == 200)
