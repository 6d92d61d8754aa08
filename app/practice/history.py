"""Lists a learner's submissions."""

from datetime import datetime

from pydantic import BaseModel
from sqlmodel import col, select

from app.accounts.identity import Caller
from app.site import Site
from app.submissions.tables import OWNERS_RESULT, RECEIVED, Result, Submission, is_withheld

PAGE = 50


class SubmissionSummary(BaseModel):
    id: int
    exercise_id: str
    created_at: datetime
    status: str
    score: float | None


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
    query = select(Submission, Result.status, Result.score, is_withheld(Submission.id)).outerjoin(Result, OWNERS_RESULT)
    with site.database.read() as session:
        rows = session.exec(query.where(col(Submission.id).in_(wanted)).order_by(col(Submission.id).desc())).all()
        marked = site.coursework.scores_with_marks(session, [row[0].id for row in rows])
        return [
            SubmissionSummary(
                **stored.model_dump(),
                status=RECEIVED if is_held else status or "queued",
                score=marked.get(stored.id, score),
            )
            for stored, status, score, is_held in rows
        ]
