"""Starts a site's parts, and stops them in the opposite order."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from app.errors import needs_cluster_extra
from app.library.index import Index
from app.library.library import Library
from app.server import background
from app.settings import Settings
from app.site import Site
from app.storage.database import Database
from app.submissions.queue import GradingQueue
from app.submissions.scheduler import Scheduler
from app.web.throttle import Throttle
from graders.grading import Grader


@contextmanager
def open_site(settings: Settings, grader: Grader) -> Iterator[Site]:
    broker = settings.broker_url.get_secret_value() if settings.broker_url else None
    with needs_cluster_extra():
        if broker:
            from app.submissions.remote import RemoteGrader
    with (
        closing(Database.of(settings)) as database,
        closing(GradingQueue(settings.cores)) as queue,
        closing(Scheduler()) as scheduler,
    ):
        library = Library(database, Index(settings.cache or settings.data, grader.prepare), settings.exercises)
        grading = RemoteGrader(broker) if broker else grader
        throttle = Throttle(settings.rate_limit, broker)
        site = Site(settings, database, library, grader, grading, queue, throttle, scheduler, background.Courses())
        scheduler.repeat("Reading exercises", library.refresh, 0.5)
        background.start_jobs(site)
        yield site
