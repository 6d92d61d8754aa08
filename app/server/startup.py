"""Starts a site's parts, and stops them in the opposite order."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from app.errors import Refusal
from app.library.index import Index
from app.library.library import Library
from app.server import addresses, background, outbox, plugins
from app.settings import Settings
from app.site import Site
from app.storage.database import Database, make_private
from app.submissions.errors import Postponed
from app.submissions.queue import GradingQueue
from app.submissions.scheduler import Scheduler
from app.web.throttle import Throttle
from graders import Grader, Prepare
from graders.spec import Exercise


@contextmanager
def only_server(settings: Settings) -> Iterator[None]:
    """Keeps a second server off an SQLite folder, where each would take the other's submissions for left over.

    The kernel drops the lock when the process ends, however it ends. Other commands do not ask for it.
    """
    if settings.database_url:
        yield
        return
    folder = settings.data.absolute()
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            advice = "Stop it, or give this one another folder with --data. Several servers need PostgreSQL."
            raise Refusal(409, f"Another server is already using {folder}. {advice}") from None
        except OSError as error:
            raise Refusal(500, f"The data folder {folder} cannot be opened: {error.strerror}.") from None
        yield


@contextmanager
def open_site(settings: Settings, grader: Grader, *, with_jobs: bool = True) -> Iterator[Site]:
    """Makes the services around a grader, which is local or remote, and starts the background work.

    A command that runs beside a server leaves the jobs to that server.
    """
    broker = settings.broker_url.get_secret_value() if settings.broker_url else None
    with (
        closing(Database.of(settings)) as database,
        closing(GradingQueue(settings.cores)) as queue,
        closing(Scheduler()) as scheduler,
    ):
        cache = settings.cache or settings.data
        make_private(cache.glob("index-*.msgpack"))
        index = Index(cache, partial(_vet, grader))
        library = Library(database, index, settings.exercises, plugins.PublisherPlugin())
        site = Site(
            settings=settings,
            database=database,
            throttle=Throttle(settings.rate_limit, broker),
            library=library,
            grader=grader,
            queue=queue,
            scheduler=scheduler,
            own_data=plugins.OwnDataPlugin(library),
            address_uses=addresses.AddressUsesPlugin(),
            outbox=outbox.OutboxPlugin(),
            coursework=plugins.CourseworkPlugin(),
            sharing=plugins.SharingPlugin(),
        )
        scheduler.repeat("Reading exercises", library.refresh, 0.5)
        if with_jobs:
            background.start_jobs(site)
        yield site


def _vet(grader: Grader, exercise: Exercise) -> bool:
    """Checks that the exercise can be graded, or raises ExerciseError. False while no worker is there to tell."""
    try:
        grader.ask(Prepare(exercise))
    except Postponed:
        return False
    return True
