import pytest

from app.lms import platforms
from app.lms.tables import Platform
from tests.app.lms.campus import SITE, Campus
from tests.lms_platform import CLIENT_ID, DEPLOYMENT, Lms


@pytest.fixture
def new_visitor(new_visitor):
    return lambda **options: new_visitor(base_url=SITE, headers={"Accept": "text/html"}, **options)


@pytest.fixture
def unregistered_lms(new_visitor):
    with Lms(SITE, lambda: new_visitor().get("/lti/jwks").json()) as lms:
        yield lms


@pytest.fixture
def lms(site, unregistered_lms):
    with site.database.write() as session:
        new = Platform(issuer=unregistered_lms.url, client_id=CLIENT_ID, **unregistered_lms.addresses)
        platforms.add(session, new, [DEPLOYMENT])
    return unregistered_lms


@pytest.fixture
def campus(site, lms, new_visitor):
    return Campus(site, lms, new_visitor)
