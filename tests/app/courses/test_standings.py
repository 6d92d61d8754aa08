"""Whatever happens in a course, its stored standings are what the rules give from scratch."""

import math
import random
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import select

from app.accounts import users
from app.courses.tables.assignments import Assignment, Extension, Item, Override
from app.courses.tables.people import Member
from app.courses.tables.standings import Behaviour, Standing
from app.submissions.tables import Result, Submission
from tests.app.classroom import LAX, MEAN, SIGNED, SQUARED, STRICT, SUMMED, ok, publish

NAMES, EXERCISES = ("one", "two"), ("exam", "resit")
# In January, when every day has 24 hours.
START, DAY = datetime(2130, 1, 5, tzinfo=UTC), timedelta(days=1)


def recomputed(session, free):
    def rows(table):
        return session.exec(select(table)).all()

    results = {each.submission_id: each for each in rows(Result)}
    submissions = sorted(rows(Submission), key=lambda each: (each.created_at, each.id))
    standings, behaviours = {}, {}
    for member, item in ((member, item) for member in rows(Member) if not member.teaches for item in rows(Item)):
        rules, key = session.get(Assignment, item.assignment_id), (member.id, item.assignment_id, item.exercise_id)
        extension = session.get(Extension, (rules.id, member.id)) or Extension()
        due = max(rules.due_at, extension.due_at or rules.due_at)
        limit = (rules.attempt_limit or math.inf) + extension.extra_attempts
        scores, used, solved = [0], 0, False
        for sent in submissions:
            result = results[sent.id]
            is_theirs = (sent.user_id, sent.exercise_id) == (member.user_id, item.exercise_id)
            if not is_theirs or sent.created_at < max(rules.opens_at, member.joined_at):
                continue
            if result.behaviour:
                behaviours[*key, result.behaviour] = sent.id
            credit = 1 - max(0, math.ceil((sent.created_at - due) / DAY)) * rules.late_penalty / 100
            if credit > 0 and used < limit and result.status != "grader_error":
                scores.append(result.score * credit)
                used += sent.id not in free
                solved |= result.status == "accepted"
        override = session.get(Override, (rules.id, member.id, item.exercise_id))
        standings[key] = (round(override.score if override else max(scores), 9), used, solved, bool(override))
    return {key: value for key, value in standings.items() if any(value)}, behaviours


def stored(session):
    def key(row):
        return row.member_id, row.assignment_id, row.exercise_id

    standings = {
        key(each): (round(each.score, 9), each.attempts, each.is_solved, each.is_overridden)
        for each in session.exec(select(Standing))
    }
    behaviours = {(*key(each), each.behaviour): each.submission_id for each in session.exec(select(Behaviour))}
    return {key: value for key, value in standings.items() if any(value)}, behaviours


class Term:
    """Each public method is something that can happen to a learner."""

    def __init__(self, rng, course, new_visitor, monkeypatch, broken_grader):
        self._rng, self._course, self._new_visitor, self._broken_grader = rng, course, new_visitor, broken_grader
        self.free = set()
        for exercise in EXERCISES:
            publish(course.site, LAX, exercise, public=True)
        self._learners = {name: course.enrol(name, instructor=True) for name in NAMES}
        self._weeks = [course.assign(*EXERCISES, title=title, due=self._time()) for title in ("1", "2")]
        monkeypatch.setattr("app.web.guards.now", lambda: datetime.fromisoformat(self._time()))

    def _time(self, after=0):
        return (START + DAY * (after + self._rng.uniform(0, 4))).isoformat()

    def _send(self, visitor):
        answer = visitor.submit(self._rng.choice([MEAN, SIGNED, SQUARED, SUMMED]), self._rng.choice(EXERCISES))
        assert answer.status_code in (200, 409)
        return answer.json().get("id")

    def submit(self, name):
        self._send(self._learners[name])

    def meet_a_grader_error(self, name):
        with self._broken_grader():
            self.free.add(self._send(self._learners[name]))

    def merge_a_guest(self, name):
        guest = self._new_visitor()
        self._send(guest)
        with self._course.site.database.write() as session:
            link = users.one_time_link(session, users.by_email(session, f"{name}@example.org"), "")
        assert guest.post(link, follow_redirects=False).status_code == 303

    def edit(self, _):
        rng, week = self._rng, self._rng.choice(self._weeks)
        rules = {"late_penalty": rng.choice([0, 25, 100]), "attempt_limit": rng.choice([None, 1, 3])}
        exercises = rng.sample(EXERCISES, rng.choice([1, 2]))
        self._course.edit(week, *exercises, title=str(week), opens=self._time(-3), due=self._time(1), **rules)

    def extend(self, name):
        rules = {"due": self._rng.choice(["", self._time(5)]), "extra_attempts": self._rng.choice([0, 2])}
        ok(self._course.extend(self._rng.choice(self._weeks), name, **rules))

    def override(self, name):
        ok(self._course.override(self._rng.choice(self._weeks), self._rng.choice(["", 0, 55]), name))

    def regrade(self, _):
        with self._course.site.database.read() as session:
            exercise = self._rng.choice(sorted(session.exec(select(Item.exercise_id))))
        publish(self._course.site, self._rng.choice([LAX, STRICT]), exercise, public=True)
        ok(self._course.post(f"{self._course.regrade(exercise)}/{self._rng.choice(['apply', 'apply', 'discard'])}"))

    def leave(self, name):
        ok(self._course.remove(name))

    def come_back(self, name):
        ok(self._course.post("/roster", text=f"{name}@example.org"))

    def become_an_instructor(self, name):
        ok(self._course.post("/instructors", email=f"{name}@example.org"))


@pytest.mark.both_databases
@pytest.mark.parametrize("seed", range(2))
def test_stored_standings_equal_a_recomputation(seed, site, course, new_visitor, monkeypatch, broken_grader):
    rng = random.Random(seed)
    term = Term(rng, course, new_visitor, monkeypatch, broken_grader)
    events = [name for name in vars(Term) if not name.startswith("_")] * 3 + ["submit"] * 15 + ["leave"] * 2
    seen = set()
    for event in rng.sample(events, len(events)):
        getattr(term, event)(rng.choice(NAMES))
        with site.database.read() as session:
            standings, behaviours = recomputed(session, term.free)
            assert stored(session) == (standings, behaviours), event
        seen |= {score for score, *_ in standings.values()}
    assert len(seen) > 2
