"""A client's token is nobody's until its code is typed."""

from datetime import timedelta

import pytest

from tests.app.classroom import ok, words


def start(visitor):
    started = ok(visitor.post("/api/sign-ins", json={"device": "lab-3"})).json()
    return started["code"], {"Authorization": f"Bearer {started['token']}"}


@pytest.mark.both_databases
def test_a_code_works_once_and_its_token_can_be_revoked(guest, new_account):
    owner, other = new_account("owner"), new_account("other")
    code, token = start(guest)
    assert guest.get("/api/me", headers=token).status_code == 401
    assert "next=/connect" in str(guest.get("/connect").url)
    assert "Client on lab-3" in words(ok(owner.post("/connect", data={"code": f" {code.lower()} "})))
    assert other.post("/connect", data={"code": code}).status_code == 422
    assert guest.get("/api/me", headers=token).json()["email"] == "owner@example.org"
    assert owner.delete("/api/token").status_code == 409
    assert guest.delete("/api/token", headers=token).status_code == 204
    assert guest.get("/api/me", headers=token).status_code == 401


def test_an_old_code_is_refused(guest, new_account, monkeypatch):
    monkeypatch.setattr("app.client.sign_ins._LIFETIME", timedelta(seconds=-1))
    assert new_account("owner").post("/connect", data={"code": start(guest)[0]}).status_code == 422
