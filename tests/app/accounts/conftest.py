import pytest

from tests.app.accounts.counterparts import SITE, MailServer, Provider


@pytest.fixture(scope="session")
def shared_provider():
    provider = Provider(f"{SITE}/sign-in/oidc/callback")
    yield provider
    provider.close()


@pytest.fixture
def provider(shared_provider):
    shared_provider.behave()
    return shared_provider


@pytest.fixture
def mail_server(monkeypatch):
    """Not yet running."""
    monkeypatch.setattr("app.submissions.jobs._POLL_SECONDS", 0.05)
    monkeypatch.setattr("app.submissions.scheduler._REST_FACTOR", 0)
    return MailServer()


@pytest.fixture
def mailbox(mail_server):
    with mail_server.running():
        yield mail_server
