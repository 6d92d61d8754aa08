"""Whatever happens in a course, in whatever order, its grades are those of a naive model of the rules."""

import itertools
import re
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from app.accounts import users
from app.courses.regrade import regrades
from app.courses.scoring import standings
from tests.app.classroom import LAX, MEAN, SIGNED, SQUARED, STRICT, SUMMED, Classroom, ok, publish, words
from tests.app.courses.model import DAY, Learner, Replay, Sent, Week
from tests.app.courses.waiting import all_graded, jobs_done
from tests.app.enrolling import join

EXERCISES = ("exam", "resit")
START = datetime(2130, 1, 10, tzinfo=UTC)
learners = weeks = st.integers(0, 1)
exercises, codes = st.sampled_from(EXERCISES), st.sampled_from([SQUARED, SUMMED, SIGNED, MEAN])
days, limits = st.sampled_from([0.25, 1.25, 3.25]), st.sampled_from([1, 2, None])
banks = st.sampled_from([0, 1, 3])
_numbers = itertools.count()


class Term(RuleBasedStateMachine):
    """Each rule does one thing to the site, and the same to the model."""

    def __init__(self, site, instructor, new_account, new_visitor, broken_grader, clock):
        super().__init__()
        self.site, self.new_account, self.new_visitor = site, new_account, new_visitor
        self.broken_grader, self.clock = broken_grader, clock
        clock.time = START
        for exercise in EXERCISES:
            publish(site, LAX, exercise, public=True)
        self.course = Classroom(site, instructor, new_account)
        self.learners = [Learner(f"learner-{next(_numbers)}") for _ in range(2)]
        self.visitors = {each: self.course.enrol(each.name, instructor=True) for each in self.learners}
        self.weeks = [
            Week([*EXERCISES], START, START + DAY, 25, None, []),
            Week(["exam"], START, START + DAY, 100, 1, []),
        ]
        self.ids = {week: self.course.assign(*week.exercises, **self._settings(week)) for week in self.weeks}
        self.bank = 0
        self.lab = ok(instructor.post(f"{self.course.api}/sections", json={"name": "Lab"})).json()["id"]

    def _settings(self, week):
        title = f"Week {self.weeks.index(week)}, edit {next(_numbers)}"
        rules = {"late_penalty": week.late_penalty, "attempt_limit": week.attempt_limit}
        rules |= {"slip_limit": week.slip_limit, "time_limit": week.timer and week.timer // timedelta(minutes=1)}
        rules |= {"late_until": week.late_for and (week.due + week.late_for).isoformat()}
        return {"title": title, "due": week.due.isoformat(), **rules}

    def _save(self, week, **more):
        items = [{"id": each, "extra_credit": each in week.extra_credit} for each in week.exercises]
        self.course.edit(self.ids[week], *items, **self._settings(week), **more)

    def _replay(self, learner, as_told=False):
        return Replay(sorted(self.weeks, key=self.ids.get), self.bank, learner, as_told)

    def _everything_sent(self):
        return [sent for learner in self.learners for sent in learner.sent]

    def _hold_earlier_work(self, week):
        for learner in self.learners:
            for sent in (each for each in learner.sent if each.code and week.takes(learner, each)):
                sent.withheld_by.add(week)

    def _lift_hold(self, week):
        for sent in self._everything_sent():
            sent.withheld_by.discard(week)

    def _score(self, code, exercise):
        return self.site.grader.grade(self.site.library.required(exercise).exercise, code).score

    def _send(self, learner, exercise, code, score):
        at = self.clock.time = self.clock.time + timedelta(seconds=1)
        told = self._replay(learner, as_told=True)
        holding = [each for each in self.weeks if exercise in each.exercises and each.is_readable(learner)]
        still_open = [each for each in holding if told.credit(each, at)]
        charged = [each for each in still_open if told.attempts_left(each, exercise)]
        is_refused = learner.learns and still_open and not charged
        assert self.visitors[learner].submit(code, exercise).status_code == (409 if is_refused else 200)
        if learner.learns and not is_refused:
            holders = {each for each in holding if each.is_withheld}
            holders.update(*(each.withheld_by for each in learner.sent if each.exercise == exercise))
            learner.sent.append(
                Sent(exercise, at, code, score, charged if holders or score is not None else [], holders)
            )
            if holders:
                all_graded(self.site)

    def _act_on(self, learner, action):
        ok(self.course.post(f"/people/{self.course.member(learner.name).id}/{action}"))

    @initialize(bank=banks)
    def begin(self, bank):
        self.set_slip_days(bank)

    @rule(who=learners, exercise=exercises, tries=st.lists(codes, min_size=1, max_size=3))
    def submit(self, who, exercise, tries):
        for code in tries:
            self._send(self.learners[who], exercise, code, self._score(code, exercise))

    @rule(code=codes)
    def everyone_submits(self, code):
        for who in range(2):
            self.submit(who, "exam", [code])

    @rule(who=learners, exercise=exercises, code=codes)
    def meet_a_grader_error(self, who, exercise, code):
        jobs_done(self.site)
        with self.broken_grader():
            self._send(self.learners[who], exercise, code, None)

    @rule(who=learners, exercise=exercises, code=codes)
    def sign_in_after_a_guest(self, who, exercise, code):
        guest = self.new_visitor()
        number = ok(guest.submit(code, exercise)).json()["id"]
        with self.site.database.write() as session:
            link = users.one_time_link(session, users.by_email(session, f"{self.learners[who].name}@example.org"), "")
        assert guest.post(link, follow_redirects=False).status_code == 303
        ok(self.visitors[self.learners[who]].get(f"/api/submissions/{number}"))

    @rule(step=st.sampled_from([-1 / 24, -0.5, 0.6, 1.1]))
    def move_the_clock(self, step):
        self.clock.time += step * DAY

    @rule(
        which=weeks,
        held=st.lists(exercises, min_size=1, unique=True),
        due=days,
        late_penalty=st.sampled_from([0, 25, 100]),
        limit=limits,
        late_for=st.sampled_from([None, None, 1.5 * DAY]),
        slip_limit=st.sampled_from([None, None, 0, 2]),
        extra=st.sampled_from([(), ("resit",)]),
    )
    def edit(self, which, held, due, late_penalty, limit, late_for, slip_limit, extra):
        week = self.weeks[which]
        is_larger = set(held) - set(week.exercises)
        week.late_for, week.slip_limit, week.extra_credit = late_for, None if week.timer else slip_limit, extra
        week.exercises, week.late_penalty, week.attempt_limit = held, late_penalty, limit
        week.due = max(START, week.opens) + due * DAY
        self._save(week)
        if week.is_withheld and is_larger:
            self._hold_earlier_work(week)

    @rule(which=weeks)
    def withhold_or_release(self, which):
        week = self.weeks[which]
        self._save(week, results=week.is_withheld)
        week.is_withheld = not week.is_withheld
        week.last_counts = week.is_withheld or any(week in sent.withheld_by for sent in self._everything_sent())
        (self._hold_earlier_work if week.is_withheld else self._lift_hold)(week)

    @rule(who=learners, which=weeks)
    def start_a_timer(self, who, which):
        week, learner = self.weeks[which], self.learners[who]
        week.timer, week.slip_limit = DAY / 2, None
        self._save(week)
        if learner.learns:
            can_start = learner in week.starts or week.credit(learner, self.clock.time)
            reply = self.visitors[learner].post(f"{self.course.api}/assignments/{self.ids[week]}/start")
            assert reply.status_code == (200 if can_start else 409)
            if can_start:
                week.starts.setdefault(learner, (self.clock.time, list(learner.sent)))

    @rule(bank=banks)
    def set_slip_days(self, bank):
        self.bank = bank
        ok(self.course.teacher.put(f"{self.course.api}/policy", json={"slip_days": bank}))

    @rule(who=learners, factor=st.sampled_from([1, 1.5]), more=st.sampled_from([0, 2]))
    def accommodate(self, who, factor, more):
        if (learner := self.learners[who]).learns:
            learner.time_factor, learner.extra_days = factor, more
            ok(
                self.course.post(
                    "/accommodations", learners=f"{learner.name}@example.org", time_factor=factor, extra_days=more
                )
            )

    @rule(who=learners, which=weeks, due=days)
    def join_the_lab_with_its_own_time(self, who, which, due):
        week, learner = self.weeks[which], self.learners[who]
        week.lab_due = max(START, week.opens) + due * DAY
        address = f"{self.course.api}/assignments/{self.ids[week]}/section-times/{self.lab}"
        ok(self.course.teacher.put(address, json={"due": week.lab_due.isoformat()}))
        # One who has sent work may keep their old times, which has a test of its own.
        if learner.learns and not learner.sent:
            ok(self.course.post(f"/sections/{self.lab}/learners", learners=f"{learner.name}@example.org"))
            learner.is_in_lab = True

    @rule(which=weeks)
    def open_earlier(self, which):
        week = self.weeks[which]
        week.opens = min(week.opens, self.clock.time) - 20 * DAY
        week.earlier = []
        self._save(week, opens=week.opens.isoformat())

    @rule(which=weeks, limit=limits)
    def replace_with_a_new_assignment(self, which, limit):
        ok(self.course.post(f"/assignments/{self.ids[self.weeks[which]]}/delete"))
        self._lift_hold(self.weeks[which])
        earlier = self._everything_sent()
        week = self.weeks[which] = Week(["exam"], self.clock.time, self.clock.time + DAY, 100, limit, earlier)
        self.ids[week] = self.course.assign("exam", **self._settings(week))

    @rule(who=learners, which=weeks, later=st.none() | days, extra=st.integers(0, 2), excused=st.integers(0, 4))
    def extend(self, who, which, later, extra, excused):
        week, learner = self.weeks[which], self.learners[who]
        due = later and week.usual_due(learner) + later * DAY
        typed = {"due": due.isoformat() if due else "", "extra_attempts": extra, "excused": excused == 4}
        ok(self.course.extend(self.ids[week], learner.name, **typed))
        week.extensions[learner] = (due, extra, excused == 4)

    @rule(who=learners, which=weeks, percent=st.sampled_from(["", 0, 55]))
    def override(self, who, which, percent):
        week, learner = self.weeks[which], self.learners[who]
        ok(self.course.override(self.ids[week], percent, learner.name, exercise=week.exercises[0]))
        week.overrides.pop((learner, week.exercises[0]), None)
        if percent != "":
            week.overrides[learner, week.exercises[0]] = percent / 100

    @rule(which=weeks, version=st.sampled_from([STRICT, LAX]), applies=st.sampled_from([True, True, False]))
    def regrade(self, which, version, applies):
        exercise = self.weeks[which].exercises[0]
        jobs_done(self.site)
        publish(self.site, version, exercise, public=True)
        ok(self.course.post(f"{self.course.regrade(exercise)}/{'apply' if applies else 'discard'}"))
        holding = [each for each in self.weeks if exercise in each.exercises]
        for sent in self._everything_sent():
            is_taken = any(sent not in week.earlier or sent.at >= week.opens for week in holding)
            if applies and sent.exercise == exercise and sent.code and is_taken:
                sent.score = self._score(sent.code, exercise)

    @rule(who=learners)
    def leave_or_come_back(self, who):
        learner = self.learners[who]
        self._act_on(learner, "bring-back" if learner.is_removed else "remove")
        learner.is_removed, learner.teaches = not learner.is_removed, False

    @rule(who=learners)
    def change_role(self, who):
        learner = self.learners[who]
        if learner.teaches:
            self._act_on(learner, "make-learner")
        else:
            ok(self.course.post("/instructors", email=f"{learner.name}@example.org"))
        learner.is_removed, learner.teaches = False, not learner.teaches

    @rule(who=learners)
    def delete_the_account_and_start_again(self, who):
        learner = self.learners[who]
        if not learner.learns:
            return
        jobs_done(self.site)
        ok(self.visitors[learner].post("/account/delete"))
        self.visitors[learner] = self.new_account(learner.name, instructor=True)
        assert join(self.visitors[learner], self.course.code).is_success
        with self.site.database.read() as session:
            user = users.by_email(session, f"{learner.name}@example.org")
        ok(self.course.post(f"/requests/{user.id}/approve", place=self.course.member(learner.name).id))
        assigned = {exercise for week in self.weeks for exercise in week.exercises}
        learner.sent = [sent for sent in learner.sent if sent.exercise in assigned or sent.uses_attempt_in]
        for sent in learner.sent:
            sent.code, sent.withheld_by = None, set()

    @invariant()
    def grades_and_attempts_are_the_models(self):
        header, *rows = self.course.export()
        columns = sorted(range(1, 3), key=header.__getitem__)
        exported = {
            row[0].partition("@")[0]: [None if row[at] == "excused" else float(row[at]) for at in columns]
            for row in rows
        }
        learning = [each for each in self.learners if each.learns]
        assert exported == {
            each.name: pytest.approx(list(map(self._replay(each).percent, self.weeks)), abs=0.0051) for each in learning
        }
        for learner in learning:
            told = self._replay(learner, as_told=True)
            sheet = {each["id"]: each for each in self.visitors[learner].get(self.course.api).json()["assignments"]}
            for week in self.weeks:
                shown, readable = sheet[self.ids[week]], week.exercises * week.is_readable(learner)
                assert [each["attempts"] for each in shown["exercises"]] == [told.used[week, each] for each in readable]
                assert shown["percent"] == pytest.approx(None if week.is_withheld else told.percent(week), abs=0.0051)
                assert datetime.fromisoformat(shown["due"]) == week.own_due(learner)
                assert shown["credit"] == pytest.approx(told.credit(week, self.clock.time))
                assert shown["slip_days_used"] == told.slip_days[week]

    def teardown(self):
        """The workspace says what the model does; and the stored standings, once rebuilt, give the same grades."""
        for learner in (each for each in self.learners if each.learns):
            page, told = words(self.visitors[learner].get("/exercises/exam")), self._replay(learner, as_told=True)
            holding = sorted((each for each in self.weeks if "exam" in each.exercises), key=self.ids.get)
            graded = [each for each in holding if each.is_readable(learner) and not each.extension(learner)[2]]
            limited = [each for each in graded if each.attempt_limit and told.credit(each, self.clock.time)]
            assert re.findall(r"(\d+) attempts? left", page) == [
                str(told.attempts_left(each, "exam")) for each in limited
            ]
        jobs_done(self.site)
        self.grades_and_attempts_are_the_models()


@pytest.mark.both_databases
@pytest.mark.parametrize("is_large", [False, True], ids=["small class", "as if large"])
def test_random_histories(site, new_account, new_visitor, broken_grader, clock, monkeypatch, is_large):
    """In a large class, what follows from an edit or a regrade is left to jobs, and is read while they run."""
    clock.time = START
    teacher = new_account("instructor", instructor=True)
    if is_large:
        monkeypatch.setattr(standings, "STEP_BUDGET", 1)
        monkeypatch.setattr(regrades, "_SETTLE_BUDGET", 1)
    run_state_machine_as_test(
        lambda: Term(site, teacher, new_account, new_visitor, broken_grader, clock),
        settings=settings(max_examples=4, stateful_step_count=30, phases=[Phase.generate]),
    )
