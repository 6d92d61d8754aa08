import pytest

from tests.app.authoring.studio.desk import TEXT, Desk


@pytest.fixture
def desk(instructor):
    """With a draft of `mine` that is fit to publish."""
    assert instructor.post("/studio", files={"file": ("mine.yaml", TEXT.encode())}).status_code == 200
    return Desk(instructor)


@pytest.fixture
def second_desk(desk, new_account):
    colleague = new_account("colleague", instructor=True)
    assert desk.form("editors", email="colleague@example.org").status_code == 200
    return Desk(colleague)
