import pytest

from tests.app.classroom import publish
from tests.app.homework import HOMEWORK, Marker


@pytest.fixture
def marker(site, course):
    publish(site, HOMEWORK, "twice")
    return Marker(course)
