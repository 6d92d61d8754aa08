"""Thousands of late terms, too many for the real site, scored by the rules and by the naive model."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from app.courses.scoring import slip_days
from app.courses.scoring.earning import Work
from app.courses.scoring.rules import AttemptFacts, ScoringRules
from app.courses.scoring.terms import Terms
from tests.app.courses.model import DAY, Learner, Replay, Sent, Week

START = datetime(2130, 1, 5, tzinfo=UTC)
EXERCISES = ("a", "b", "c")


def random_week(rng, learner):
    due = START + rng.uniform(0.5, 4) * DAY
    week = Week(rng.sample(EXERCISES, 2), START, due, rng.choice([0, 25, 100]), rng.choice([2, None]), [])
    week.late_for, week.slip_limit = rng.choice([None, 2.5 * DAY]), rng.choice([None, None, 0, 2])
    week.last_counts = rng.random() < 0.25
    week.extensions[learner] = (rng.choice([None, due + 1.5 * DAY]), rng.choice([0, 1]), rng.random() < 0.1)
    if rng.random() < 0.2:
        week.overrides[learner, week.exercises[0]] = 0.5
    return week


def works_of(weeks, bank, learner):
    for number, week in enumerate(weeks):
        extended_to, extra_attempts, is_excused = week.extension(learner)
        terms = dict.fromkeys(Terms._fields) | {"zone": "UTC", "opens_by_clock": True, "time_factor": 1}
        terms |= {"assignment_id": number, "opens_at": START, "due_at": week.due, "late_penalty": week.late_penalty}
        terms |= {"late_until": week.late_for and week.due + week.late_for, "withholds_results": week.last_counts}
        terms |= {"slip_bank": bank, "slip_limit": week.slip_limit, "attempt_limit": week.attempt_limit}
        terms |= {"extended_to": extended_to, "extra_attempts": extra_attempts, "is_excused": is_excused}
        rules = ScoringRules.of(*Terms(**terms | {"extra_days": learner.extra_days}))
        for exercise in week.exercises:
            attempts = [
                AttemptFacts(at, at, sent.at, list(map(weeks.index, sent.uses_attempt_in)), "graded", sent.score)
                for at, sent in enumerate(learner.sent)
                if sent.exercise == exercise
            ]
            yield Work(1, exercise, rules, attempts, week.overrides.get((learner, exercise)))


def test_the_bank_is_spent_as_the_model_says_and_later_work_takes_nothing_from_earlier():
    rng, emptied = random.Random(0), 0
    for _ in range(1000):
        learner, bank = Learner("one", extra_days=rng.choice([0, 0, 1])), rng.randint(1, 4)
        weeks = [random_week(rng, learner) for _ in range(3)]
        for days in sorted(rng.uniform(0, 8) for _ in range(10)):
            charged = [week for week in weeks if rng.random() < 0.9]
            score = rng.choice([0, 0.5, 0.75, 1])
            learner.sent.append(Sent(rng.choice(EXERCISES), START + timedelta(days), "", score, charged))
        model, works = Replay(weeks, bank, learner), slip_days.covered(list(works_of(weeks, bank, learner)))
        for each in works:
            week = weeks[each.rules.assignment_id]
            expected = week.overrides.get((learner, each.exercise_id), model.scores[week, each.exercise_id])
            assert (each.summary.score, each.slip_days) == (pytest.approx(expected), model.slip_days[week])
            if each.summary.score and each.override is None and not each.rules.terms.is_excused:
                assert each.scoring.slip_days <= each.slip_days, "a score rests on days that were not paid for"
        spent = slip_days.spent_on(works)
        assert spent.total() <= bank
        emptied += spent.total() == bank
        learner.sent.pop()
        assert slip_days.spent_on(slip_days.covered(list(works_of(weeks, bank, learner)))) <= spent
    assert emptied > 200
