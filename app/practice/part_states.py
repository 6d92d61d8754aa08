"""How a learner stands on each part of an exercise."""

from typing import NamedTuple

from sqlmodel import col, select

from app.practice.access import checked_code
from app.site import Site
from app.submissions.policy import Policy
from app.submissions.tables import Result, Submission, is_withheld
from graders import PartResult, Report, judge_questions, normalise_code
from graders.spec import Exercise


class Submitted(NamedTuple):
    """A submission's text, and how its parts went."""

    code: str
    parts: list[PartResult]


def latest(site: Site, user_id: str, exercise: Exercise, policy: Policy) -> Submitted | None:
    """Their latest submission that has a verdict which they may know."""
    if not (exercise.spec.parts and policy.allows("results")):
        return None
    graded = select(Submission.id, Submission.code, Result.report).join(Result).where(Result.status != "grader_error")
    theirs = graded.where(Submission.user_id == user_id, Submission.exercise_id == exercise.id)
    with site.database.read() as session:
        found = session.exec(
            theirs.where(~is_withheld(Submission.id)).order_by(col(Submission.id).desc()).limit(1)
        ).first()
        if found is None:
            return None
        submission_id, code, stored = found
        report = Report.model_validate_json(stored)
        return Submitted(code, site.coursework.report_with_marks(session, submission_id, report, for_staff=False).parts)


def may_check(policy: Policy) -> bool:
    """Whether practice questions are graded without a submission. Their explanations are as good as hints."""
    return policy.allows("results") and policy.allows("hints")


def check(exercise: Exercise, policy: Policy, code: str) -> list[PartResult]:
    """How each answer is read. It costs no attempt, so it gives no verdict on a question that has points."""
    source = normalise_code(checked_code(code))
    return judge_questions(exercise.spec, source, lambda part: part.is_practice and may_check(policy))
