import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest
from anyio.from_thread import start_blocking_portal
from argon2 import PasswordHasher, profiles

from app.accounts import credentials, passwords, users
from app.server.application import create_app
from app.server.startup import open_site
from app.settings import Settings
from app.submissions.fair_queue import Lane
from tests.app.samples import write_exercises
from tests.app.shortcuts import EmptyDatabases, share_compiled_statements
from tests.app.visitors import Visitor
from tests.servers import INDEX_CACHE

share_compiled_statements()


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "database_url" in metafunc.fixturenames:
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def database_url(request, empty_databases):
    """None for SQLite. It has its tables already if it is for a site."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return None
    postgres = request.getfixturevalue("postgres")
    url = empty_databases.new_on(postgres) if "site" in request.fixturenames else postgres.new_database()
    request.addfinalizer(lambda: postgres.drop_database(url))
    return url


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory):
    return write_exercises(tmp_path_factory.mktemp("samples") / "exercises")


@pytest.fixture
def exercise_folder(sample_folder):
    """A test that edits exercise files overrides this with a folder of its own."""
    return sample_folder


@pytest.fixture
def settings(tmp_path, exercise_folder, database_url):
    places = {"data": tmp_path / "data", "exercises": exercise_folder, "cache": INDEX_CACHE}
    return Settings(**places, database_url=database_url, cores=1, rate_limit=True, registration=True)


@pytest.fixture(scope="session")
def web_app():
    """Shared, since building its routes takes longer than most tests."""
    return create_app(None)


@pytest.fixture(scope="session")
def empty_databases(tmp_path_factory):
    return EmptyDatabases(tmp_path_factory.mktemp("empty"))


@pytest.fixture
def site(web_app, settings, grader, empty_databases, monkeypatch):
    """Its passwords get Argon2's lowest cost. The servers that tests start keep the real one."""
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))
    if settings.database_url is None:
        empty_databases.copy_into(settings.data)
    with open_site(settings, grader) as web_app.state.site:
        yield web_app.state.site


@pytest.fixture
def reconfigure(web_app, site):
    def change(**settings):
        web_app.state.site = replace(site, settings=site.settings.model_copy(update=settings))

    return change


@pytest.fixture
def new_visitor(web_app, site):
    """All share one event loop, as on a server. Left alone, each request would start a loop and its threads."""
    with start_blocking_portal() as portal:

        def arrive(**options):
            visitor = Visitor(web_app, **options)
            visitor.portal = portal
            return visitor

        yield arrive


@pytest.fixture
def new_account(site, new_visitor):
    """Someone signed in as NAME@example.org."""

    def sign_up(name, *, instructor=False):
        with site.database.write() as session:
            user = users.create(session, f"{name}@example.org", is_instructor=instructor)
            secret = credentials.issue(session, user, "session")
        return new_visitor(cookies={"subgrader_session": secret})

    return sign_up


@pytest.fixture
def guest(new_visitor):
    return new_visitor()


@pytest.fixture
def learner(new_visitor):
    visitor = new_visitor()
    assert visitor.register().status_code == 303
    return visitor


@pytest.fixture
def instructor(new_account):
    return new_account("instructor", instructor=True)


@pytest.fixture
def long_queue(site, monkeypatch):
    """Nothing is graded inside `with long_queue():`, and submissions do not wait."""

    @contextmanager
    def hold():
        threads = site.settings.cores + 2
        all_busy, release = threading.Barrier(threads + 1), threading.Event()
        for number in range(threads):
            site.queue.put(Lane(str(number), str(number)), lambda _: (all_busy.wait(60), release.wait(60)))
        all_busy.wait(60)
        try:
            with monkeypatch.context() as patch:
                patch.setattr("app.practice.api.PATIENCE_SECONDS", 0)
                patch.setattr("app.practice.workspace_pages.PATIENCE_SECONDS", 0)
                yield
        finally:
            release.set()

    return hold
