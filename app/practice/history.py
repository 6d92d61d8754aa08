"""Lists a learner's submissions, and compares two texts."""

import difflib
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel
from sqlmodel import col, select

from app.accounts.identity import Caller
from app.site import Site
from app.submissions.tables import Result, Submission

PAGE = 50
_CONTEXT = 3
# Beyond this, difflib can take seconds.
_MOST_DIFF_LINES = 1000


class SubmissionSummary(BaseModel):
    id: int
    exercise_id: str
    created_at: datetime
    status: str
    score: float | None


@dataclass(frozen=True)
class DiffLine:
    sign: str
    text: str


def entries(
    site: Site, caller: Caller, exercise_id: str | None, before: int | None = None, most: int = PAGE
) -> list[SubmissionSummary]:
    """A page of the caller's submissions, to one exercise or to any, the newest first."""
    wanted = select(Submission.id).where(Submission.user_id == caller.user.id)
    if exercise_id is not None:
        wanted = wanted.where(Submission.exercise_id == exercise_id)
    if before is not None:
        wanted = wanted.where(Submission.id < before)
    wanted = wanted.order_by(col(Submission.id).desc()).limit(most)
    query = select(Submission, Result.status, Result.score).outerjoin(Result).where(col(Submission.id).in_(wanted))
    with site.database.read() as session:
        rows = session.exec(query.order_by(col(Submission.id).desc()))
        return [
            SubmissionSummary(**stored.model_dump(), status=status or "queued", score=score)
            for stored, status, score in rows
        ]


def around_changes(lines: list[DiffLine]) -> list[DiffLine]:
    """The changed lines and their neighbours, with a row of dots for each stretch left out."""
    near = {at + step for at, line in enumerate(lines) if line.sign != " " for step in range(-_CONTEXT, _CONTEXT + 1)}
    return [line if at in near else DiffLine(" ", "…") for at, line in enumerate(lines) if at in near or at + 1 in near]


def diff(old: str, new: str) -> list[DiffLine]:
    before, after = old.splitlines(), new.splitlines()
    changes: list[tuple[str, int, int, int, int]] = [("replace", 0, len(before), 0, len(after))]
    if max(len(before), len(after)) <= _MOST_DIFF_LINES:
        changes = list(difflib.SequenceMatcher(None, before, after).get_opcodes())
    lines = []
    for change, old_start, old_end, new_start, new_end in changes:
        if change != "equal":
            lines += [DiffLine("-", text) for text in before[old_start:old_end]]
        lines += [DiffLine(" " if change == "equal" else "+", text) for text in after[new_start:new_end]]
    return lines
