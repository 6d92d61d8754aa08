from datetime import datetime

import pytest

from app import dates
from app.courses import times
from app.errors import Refusal

# Its clocks go forward on 31 March 2030, and back on 27 October.
PARIS = "Europe/Paris"


@pytest.mark.parametrize(
    ("text", "stored", "shown"),
    [
        ("2030-03-30T17:00", "2030-03-30T16:00:00+00:00", "Sat 30 Mar 2030, 17:00 CET"),
        ("2030-03-31T17:00", "2030-03-31T15:00:00+00:00", "Sun 31 Mar 2030, 17:00 CEST"),
        ("2030-10-27", "2030-10-27T22:59:59+00:00", "Sun 27 Oct 2030, 23:59 CET"),
        ("2030-10-27T02:30+02:00", "2030-10-27T00:30:00+00:00", "Sun 27 Oct 2030, 02:30 CEST"),
        ("20301027 013000.0z", "2030-10-27T01:30:00+00:00", "Sun 27 Oct 2030, 02:30 CET"),
        ("2030-10-27T01:30Z", "2030-10-27T01:30:00+00:00", "Sun 27 Oct 2030, 02:30 CET"),
    ],
)
def test_a_time_is_stored_in_utc_and_shown_with_its_zone(text, stored, shown):
    moment = times.parse(text, PARIS, "due time")
    assert (moment.isoformat(), dates.shown(moment, PARIS)) == (stored, shown)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2030-03-31T02:30", "does not exist"),
        ("2030-10-27T02:30", "happens twice"),
        ("01/02/2030", "must be written like"),
        *(
            (text, "must be written like")
            for text in ("2027-03-20-05:00", "2027-03-20+01:00", "2027-03-20x05", "2027-03-20T17.5", "2027-W11")
        ),
        ("2027-03-20T17:00+05:99", "must be written like"),
        ("0001-01-01T00:00", "year 1"),
    ],
)
def test_an_unclear_time_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        times.parse(text, PARIS, "due time")


@pytest.mark.parametrize(
    ("due", "received", "days"),
    [
        ("2030-03-30T17:00+01:00", "2030-03-30T17:00+01:00", 0),
        ("2030-03-30T17:00+01:00", "2030-03-30T17:00:01+01:00", 1),
        ("2030-03-30T17:00+01:00", "2030-03-31T17:00+02:00", 1),
        ("2030-03-30T17:00+01:00", "2030-03-31T17:01+02:00", 2),
        ("2030-10-26T17:00+02:00", "2030-10-27T17:00+01:00", 1),
        ("2030-10-26T17:00+02:00", "2030-10-27T17:01+01:00", 2),
        ("2030-10-26T17:00+02:00", "2030-11-05T16:59+01:00", 10),
    ],
)
def test_a_late_day_ends_by_the_courses_clocks(due, received, days):
    assert times.days_late(datetime.fromisoformat(received), datetime.fromisoformat(due), PARIS) == days


@pytest.mark.both_databases
def test_a_deadline_keeps_its_moment_through_the_form_and_a_change_of_zone(course, one):
    def due():
        return one.get(course.api).json()["assignments"][0]["due"]

    week = course.assign(due="2130-07-01")
    assert due() == "2130-07-01T21:59:59Z"
    assert "1 Jul 2130, 23:59 CEST" in one.get(course.home).text
    assert 'value="2130-07-01T23:59"' in course.get(f"/assignments/{week}").text
    assert course.post(f"/assignments/{week}", title="Renamed", exercise="doubling", due="2130-07-01T23:59").is_success
    assert course.post("/settings", title="Moved", timezone="america/new york").is_success
    assert due() == "2130-07-01T21:59:59Z"
    assert "1 Jul 2130, 17:59 EDT" in one.get(course.home).text
    assert course.post("/settings", title="Moved", timezone="Mars").status_code == 422
