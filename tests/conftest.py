import gc
import os
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from app.cli.loading import lasting_imports
from graders import LocalGrader
from graders.sandbox.pool import Sandbox
from graders.spec import catalogue
from tests import oldest_sqlite
from tests.services import Postgres

# These go first, so that the run does not end with one core at work.
_LONG = ("tests/graders/test_sandbox_hosts", "tests/graders/packages/", "tests/exercises/test_catalogue", "tests/test_")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
oldest_sqlite.enforce()
# At the default of 700, the collector keeps going over what a test is still using.
gc.set_threshold(20_000)


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*packages): skips without these packages, and fails without them in CI")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with lasting_imports():
        return (yield)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(_LONG))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for package in (package for marker in item.iter_markers("needs") for package in marker.args):
        if find_spec(package) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{package} is not installed")


@pytest.fixture(scope="session")
def grader():
    with Sandbox() as sandbox:
        yield LocalGrader(sandbox)


@pytest.fixture(scope="session")
def built_in():
    """The built-in exercises by id."""
    return catalogue.load_all([catalogue.BUILT_IN]).exercises


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server
