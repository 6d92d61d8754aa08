import threading
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from app.practice.queue import GradingQueue, Lane
from app.settings import Settings
from app.site import open_site
from app.storage.database import Database
from app.web.application import create_app
from app.web.throttle import Throttle
from tests.app.samples import write_exercises
from tests.app.visitors import Visitor


@pytest.fixture(scope="session")
def web_app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUBGRADER_EXERCISES", str(write_exercises(folder / "exercises")))
        settings = Settings(data=folder / "data", cores=1, rate_limit=True, registration=True)
    with open_site(settings) as site:
        yield create_app(site)


@pytest.fixture
def site(web_app, tmp_path):
    """The sandbox and the exercises are shared. The database, the queue and the rate limits are the test's own."""
    shared = web_app.state.site
    settings = shared.settings.model_copy(update={"data": tmp_path / "data"})
    with closing(Database(settings.data)) as database, closing(GradingQueue(settings.cores)) as queue:
        web_app.state.site = replace(shared, settings=settings, database=database, queue=queue, throttle=Throttle(True))
        yield web_app.state.site
    web_app.state.site = shared


@pytest.fixture
def reconfigure(web_app, site):
    def change(**settings):
        web_app.state.site = replace(site, settings=site.settings.model_copy(update=settings))

    return change


@pytest.fixture
def new_visitor(web_app, site):
    return lambda **options: Visitor(web_app, **options)


@pytest.fixture
def guest(new_visitor):
    return new_visitor()


@pytest.fixture
def learner(new_visitor):
    visitor = new_visitor()
    assert visitor.register().status_code == 303
    return visitor


@pytest.fixture
def long_queue(site, monkeypatch):
    """Nothing is graded inside `with long_queue():`, and submissions do not wait."""

    @contextmanager
    def hold():
        threads = site.settings.cores + 2
        all_busy, release = threading.Barrier(threads + 1), threading.Event()
        for number in range(threads):
            site.queue.put(Lane(str(number), str(number)), lambda: (all_busy.wait(60), release.wait(60)))
        all_busy.wait(60)
        try:
            with monkeypatch.context() as patch:
                patch.setattr("app.practice.submissions._WAIT_SECONDS", 0)
                yield
        finally:
            release.set()

    return hold
