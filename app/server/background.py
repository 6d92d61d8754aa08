"""Plugs the courses into grading, and starts a server's background jobs."""

from sqlmodel import Session

from app.courses.regrade import regrader
from app.courses.scoring import policy, standings
from app.site import Site
from app.submissions import backlog
from app.submissions.tables import Submission
from graders.report import Report


class Courses:
    """The courses, as `app.submissions.coursework.Coursework`."""

    policy_for = staticmethod(policy.policy_for)

    def record_verdict(self, session: Session, submission: Submission, report: Report) -> None:
        standings.rebuild_for_submission(session, submission.id, submission.exercise_id)


def start_jobs(site: Site) -> None:
    site.scheduler.repeat("Resuming submissions", lambda: backlog.sweep(site), 2)
    site.scheduler.repeat("Regrading", lambda: regrader.advance(site), 2)
