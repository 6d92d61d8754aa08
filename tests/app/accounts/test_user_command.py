from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from sqlmodel import select, update
from typer.testing import CliRunner

from app.accounts.tables import Credential, User
from app.cli import cli
from app.storage.columns import now
from tests.app.samples import EMAIL
from tests.servers import Server, run_command


@pytest.fixture
def user(site):
    return lambda *arguments: CliRunner().invoke(cli, ["user", *arguments, "--data", str(site.settings.data)])


def link_in(result):
    return urlsplit(result.stdout.strip()).path


def test_add_prints_a_token_alone(site, new_visitor):
    done = run_command("user", "add", EMAIL, "--instructor", "--token", "--data", site.settings.data)
    [token] = done.stdout.splitlines()
    account = new_visitor(headers={"Authorization": f"Bearer {token}"}).get("/account/export").json()["account"]
    assert (account["email"], account["is_instructor"]) == (EMAIL, True)


def test_a_link_survives_a_preview_and_works_once(user, guest, new_visitor):
    link = link_in(user("add", EMAIL))
    guest.save("as a guest")
    assert EMAIL in guest.get(link).text
    assert guest.email() is None
    assert guest.post(link, data={"password": "short"}).status_code == 422
    guest.post(link)
    assert (guest.email(), guest.drafts()) == (EMAIL, ["as a guest"])
    assert new_visitor().post(link).status_code == 404


def test_a_new_account_has_no_default_password(user, guest):
    user("add", EMAIL)
    assert guest.sign_in(password="").status_code == 401


def test_a_link_is_replaced_by_a_newer_one_and_expires(user, guest, site):
    first, second = link_in(user("add", EMAIL)), link_in(user("reset", EMAIL))
    assert [guest.get(link).status_code for link in (first, second)] == [404, 200]
    with site.database.write() as session:
        session.exec(update(Credential).values(expires_at=now() - timedelta(seconds=1)))
    assert guest.post(second).status_code == 404


def test_a_reset_closes_every_other_way_in(user, learner, guest, new_visitor):
    script = new_visitor(headers={"Authorization": f"Bearer {user('token', EMAIL).stdout.strip()}"})
    assert script.email() == EMAIL
    guest.post(link_in(user("reset", EMAIL)), data={"password": "a newer password"})
    assert (learner.email(), script.get("/api/progress").status_code) == (None, 401)
    assert [learner.sign_in().status_code, learner.sign_in(password="a newer password").status_code] == [401, 303]


def test_a_role_is_changed(user, learner):
    user("role", EMAIL, "instructor")
    assert learner.get("/account/export").json()["account"]["is_instructor"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("add", EMAIL), "user reset"), (("add", "nobody"), "not an email"), (("reset", "a@example.org"), "no account")],
)
def test_a_bad_call_is_explained(user, learner, arguments, message):
    result = user(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_only_the_operator_vouches_for_an_address(user, learner, guest, site):
    def verified():
        with site.database.read() as session:
            return set(session.exec(select(User.email).where(User.is_verified)))

    user("add", "made@example.org")
    guest.post(link_in(user("reset", EMAIL)))
    assert verified() == {"made@example.org"}, "whoever registered it can still sign in"
    guest.post(link_in(user("reset", EMAIL)), data={"password": "a newer password"})
    assert verified() == {"made@example.org", EMAIL}


def test_a_database_is_made_only_in_a_folder_that_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for arguments in (["add", EMAIL], ["reset", EMAIL, "--data", "typo"], ["add", "nobody", "--data", "typo"]):
        assert CliRunner().invoke(cli, ["user", *arguments]).exit_code == 2
    assert list(tmp_path.iterdir()) == []
    made = CliRunner().invoke(cli, ["user", "add", EMAIL, "--data", "fresh"])
    assert f"new database in {tmp_path / 'fresh'}" in made.stderr and "/link/" in made.stdout


def test_a_link_has_the_address_that_the_site_is_served_at(tmp_path):
    with Server(tmp_path / "data") as server:
        assert run_command("user", "add", EMAIL, "--data", server.data).stdout.startswith(f"{server.url}/link/")
