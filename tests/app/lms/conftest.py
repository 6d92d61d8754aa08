import pytest
from joserfc.jwk import RSAKey

from app.lms import platforms
from app.lms.tables import Platform, ToolKey
from tests.app.lms.campus import SITE, Campus
from tests.lms_platform import CLIENT_ID, DEPLOYMENT, Lms


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("app.lms.grades.sending._FIRST_WAIT_SECONDS", 0.1)
    monkeypatch.setattr("app.lms.syncing._REST_FACTOR", 0)
    monkeypatch.setattr("app.submissions.scheduler._REST_FACTOR", 0)


@pytest.fixture
def new_visitor(new_visitor):
    return lambda **options: new_visitor(base_url=SITE, headers={"Accept": "text/html"}, **options)


@pytest.fixture
def unregistered_lms(site, new_visitor, tool_pem):
    with site.database.write() as session:
        session.add(ToolKey(kid="shared", pem=tool_pem))
    with Lms(SITE, lambda: new_visitor().get("/lti/jwks").json()) as lms:
        yield lms


@pytest.fixture(scope="session")
def tool_pem():
    """Shared, since making a key takes longer than a launch."""
    return RSAKey.generate_key(2048).as_pem(private=True).decode()


@pytest.fixture
def lms(site, unregistered_lms):
    with site.database.write() as session:
        new = Platform(issuer=unregistered_lms.url, client_id=CLIENT_ID, **unregistered_lms.addresses)
        platforms.add(session, new, [DEPLOYMENT])
    return unregistered_lms


@pytest.fixture
def campus(site, lms, new_visitor):
    return Campus(site, lms, new_visitor)
