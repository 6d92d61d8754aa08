"""Asks before taking away time that work has been counted under."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlmodel import Session

from app import numbers
from app.courses.scoring import dependencies, work
from app.courses.tables.assignments import Assignment
from app.web.forms import SentForm


@contextmanager
def asking_first(
    session: Session, member_ids: Sequence[int], sent: SentForm | None, assignment: Assignment | None = None
) -> Iterator[None]:
    """Asks on the form if the change made in the block lowers any of these members' scores. The API is not asked."""
    if sent is None:
        yield
        return
    # Through slip days, a change to one assignment can lower another's score.
    is_alone = assignment and not dependencies.sharing_slip_days(session, assignment.course_id)
    scope = {"assignment_id": assignment.id} if assignment and is_alone else {}
    before = _scores(session, member_ids, scope)
    yield
    session.flush()
    after = _scores(session, member_ids, scope)
    if lowered := {key[0] for key, score in before.items() if after.get(key, 0) < score}:
        whose = "their work" if len(member_ids) == 1 else f"the work of {numbers.counted(len(lowered), 'learner')}"
        sent.confirm(f"Some of {whose} counts only under what they have been given so far. Lower their score?")


def _scores(session: Session, member_ids: Sequence[int], scope: dict[str, int]) -> dict[tuple[int, int, str], float]:
    works = (each for some in work.batches(member_ids) for each in work.load(session, some, **scope))
    return {each.key: each.summary.score for each in works}
