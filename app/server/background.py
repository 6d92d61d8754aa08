"""Starts a server's background work."""

from collections.abc import Callable
from functools import partial

from app.authoring.studio import draft_files
from app.courses import removal
from app.courses.assignments import timed_drafts
from app.courses.insight import group_messages
from app.courses.regrade import regrader, regrades
from app.courses.scoring import standings
from app.courses.similarity import comparing
from app.lms.dispatch import Dispatcher
from app.server import outbox
from app.site import Site
from app.submissions import backlog, searches
from app.submissions.jobs import JobRunner

# Each kind of job, with the function that does its next step.
_STEPS: dict[str, Callable[[Site, int], None]] = {
    standings.REBUILD: standings.rebuild_step,
    regrades.RERUN: regrader.rerun_step,
    regrades.SETTLE: regrades.settle_step,
    comparing.COMPARE: comparing.compare_step,
    removal.DELETE_ASSIGNMENT: removal.assignment_step,
    removal.DELETE_COURSE: removal.course_step,
}


def start_jobs(site: Site) -> None:
    site.scheduler.repeat("Resuming submissions", lambda: backlog.sweep(site), 2)
    site.scheduler.repeat("Resuming searches", lambda: searches.sweep(site), 2)
    site.scheduler.repeat("Handing in drafts", lambda: timed_drafts.sweep(site), 5)
    site.scheduler.repeat("Following groups", lambda: group_messages.follow_all(site), 60)
    site.scheduler.repeat("Clearing unused files", lambda: draft_files.tidy(site), 600)
    Dispatcher(site).start()
    steps = _STEPS | outbox.steps(site.settings)
    JobRunner(site).start({kind: partial(step, site) for kind, step in steps.items()})
