"""Adds marks to the grader's reports and scores, for the pages outside a course that show a submission."""

from collections import defaultdict
from collections.abc import Collection

from sqlmodel import Session, col, select

from app.courses.scoring import work
from app.courses.scoring.rules import AttemptFacts
from app.courses.tables.attempts import Attempt
from graders import Report, with_marks


def scores_with_marks(session: Session, submission_ids: Collection[int]) -> dict[int, float]:
    """The scores, as their owner may know them, of those of the submissions that have marks."""
    return {id_: attempt.score for id_, attempt in _marked_attempts(session, submission_ids, for_staff=False).items()}


def report_with_marks(session: Session, submission_id: int, report: Report, *, for_staff: bool) -> Report:
    if not any(each.state == "awaiting_marking" for each in report.parts):
        return report
    if (attempt := _marked_attempts(session, [submission_id], for_staff=for_staff).get(submission_id)) is None:
        return report
    shares = {each.variable: each.share for each in attempt.by_hand or () if each.share is not None}
    return with_marks(report, shares, attempt.score)


def _marked_attempts(session: Session, submission_ids: Collection[int], *, for_staff: bool) -> dict[int, AttemptFacts]:
    """Those that have marks, by submission id. Where two courses have marked one, it is the newer course's."""
    holding = select(Attempt.member_id, Attempt.exercise_id).where(col(Attempt.submission_id).in_(submission_ids))
    exercise_ids = defaultdict(set)
    for member_id, exercise_id in session.exec(holding.where(col(Attempt.by_hand).is_not(None)).distinct()):
        exercise_ids[member_id].add(exercise_id)
    return {
        attempt.submission_id: attempt
        for member_id, ids in sorted(exercise_ids.items())
        for attempts in work.attempts_of(session, [member_id], ids, work.Reading({}, not for_staff)).values()
        for attempt in attempts
        if attempt.submission_id and any(each.share is not None for each in attempt.by_hand or ())
    }
