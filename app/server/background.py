"""Plugs the courses into grading, and starts a server's background jobs."""

from sqlmodel import Session

from app.courses import removal
from app.courses.insight import group_messages
from app.courses.regrade import regrader, regrades
from app.courses.scoring import ledger, policy, standings
from app.courses.scoring.work import Verdicts
from app.site import Site
from app.submissions import backlog
from app.submissions.jobs import JobRunner, Step
from app.submissions.tables import Submission
from graders.report import Report

_STEPS: dict[str, Step] = {
    standings.REBUILD: standings.rebuild_step,
    regrades.RERUN: regrader.rerun_step,
    regrades.SETTLE: regrades.settle_step,
    removal.DELETE_ASSIGNMENT: removal.assignment_step,
    removal.DELETE_COURSE: removal.course_step,
}


class Courses:
    """The courses, as `app.submissions.coursework.Coursework`."""

    def policy_for(self, session: Session, user_id: str, exercise_id: str) -> policy.Policy:
        return policy.policy_for(session, user_id, exercise_id)

    def record_verdict(self, session: Session, submission: Submission, report: Report) -> None:
        verdicts: Verdicts = {submission.id: (report.status, report.score)}
        ledger.record_verdicts(session, submission.exercise_id, verdicts, with_behaviours=bool(report.behaviour))


def start_jobs(site: Site) -> None:
    site.scheduler.repeat("Resuming submissions", lambda: backlog.sweep(site), 2)
    site.scheduler.repeat("Following groups", lambda: group_messages.follow_all(site), 60)
    JobRunner(site).start(_STEPS)
