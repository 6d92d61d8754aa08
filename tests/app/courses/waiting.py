from contextlib import closing
from dataclasses import replace

from sqlmodel import select

from app.server.background import start_jobs
from app.submissions import backlog
from app.submissions.scheduler import Scheduler
from app.submissions.tables import Job
from tests.services import eventually


def has_jobs(site):
    with site.database.read() as session:
        return session.exec(select(Job)).first() is not None


def jobs_done(site):
    eventually(lambda: site.scheduler.wake() or not has_jobs(site))


def all_graded(site):
    """Submit does not wait for a result that is withheld."""

    def is_graded():
        with site.database.read() as session:
            return backlog.count(session) == 0

    eventually(is_graded)


def resume_jobs(site):
    """Finishes the jobs that a stopped scheduler has left, as the next start would."""
    assert has_jobs(site)
    with closing(Scheduler()) as scheduler:
        restarted = replace(site, scheduler=scheduler, server_id="restarted")
        start_jobs(restarted)
        jobs_done(restarted)
