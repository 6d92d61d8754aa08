"""Which submission is marked, on random histories."""

import random
from datetime import UTC, datetime, timedelta

from app.courses.marking import likeness
from app.courses.scoring.earning import Work
from app.courses.scoring.rules import AttemptFacts, HandedIn, ScoringRules
from app.courses.scoring.terms import Terms

DUE = datetime(2030, 1, 10, tzinfo=UTC)
TERMS = dict.fromkeys(Terms._fields) | {
    "assignment_id": 1,
    "opens_at": DUE - timedelta(9),
    "due_at": DUE,
    "zone": "UTC",
}
TERMS |= {"opens_by_clock": True, "late_penalty": 20, "time_factor": 1, "extra_days": 0, "slip_bank": 0}
RULES = ScoringRules.of(*(TERMS[name] for name in Terms._fields))


def work_with(history, marks):
    attempts = [
        AttemptFacts(
            at, at, DUE + timedelta(day), [1], "graded", code + marks.get(text, 0) / 2,
            by_hand=[HandedIn("why", "written", text, 0.5, marks.get(text))],
        )
        for at, (day, code, text) in enumerate(history, 1)
    ]  # fmt: skip
    return Work(1, "twice", RULES, attempts, None)


def test_marking_what_is_asked_for_gives_the_score_of_marking_all_but_the_drafts():
    rng = random.Random(0)
    for _ in range(500):
        days = sorted(rng.choices([-2, -1, 1, 2], k=rng.randint(1, 6)))
        history = [(day, rng.choice([0, 0.25, 0.5]), rng.choice("abcd")) for day in days]
        deserved, marks = {text: rng.choice([0, 0.5, 1]) for text in "abcd"}, {}
        ceilings = [(code + 0.5) * RULES.credit(DUE + timedelta(day)) for day, code, _ in history]
        kept = [at for at, each in enumerate(ceilings) if all(each > later + 1e-9 for later in ceilings[at + 1 :])]
        while attempt := work_with(history, marks).to_mark:
            assert attempt.id - 1 in kept
            marks |= {each.digest: deserved[each.digest] for each in attempt.unmarked}
        all_marked = work_with(history, deserved)
        owed = max(RULES.earned(all_marked.attempts[at]) for at in kept)
        assert owed - 1e-9 <= work_with(history, marks).summary.score <= all_marked.summary.score


def test_like_answers_come_first_and_what_sets_them_apart_is_named():
    texts = {"own": "The loss is convex in $w$.", "not": "The loss is not convex in w", "other": "The data are noisy."}
    assert likeness.ranked(texts | {"same": "the LOSS is convex in w", "blank": "?"}, "own") == ["same", "not"]
    assert likeness.words_only_in(texts["not"], texts["own"]) == ["not"]
