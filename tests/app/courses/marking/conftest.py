import pytest

from tests.app.classroom import publish
from tests.app.hand_marking import HOMEWORK, Marker


@pytest.fixture
def marker(site, course):
    publish(site, HOMEWORK, "twice")
    return Marker(course)
