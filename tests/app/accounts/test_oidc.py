"""The exchange with an OpenID provider: what is accepted, and what is not."""

import base64
import json
import threading
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from joserfc import jwk, jwt
from pydantic import ValidationError

from app.settings import Settings
from tests.app.accounts.counterparts import MOCKS_WARNINGS, changed, free_port

pytestmark = MOCKS_WARNINGS
ADA = "ada@example.edu"
DISCOVERY = "/.well-known/openid-configuration"


@pytest.fixture
def settings(settings, provider):
    return changed(settings, **provider.settings)


def unsigned(claims):
    parts = ({"alg": "none"}, claims)
    return "".join(base64.urlsafe_b64encode(json.dumps(each).encode()).decode().rstrip("=") + "." for each in parts)


def test_a_faulty_token_signs_nobody_in_and_a_rotated_key_is_followed(provider, guest):
    secret = jwk.OctKey.import_key(provider.settings["oidc_client_secret"])
    faults = {
        "key": {"signing_key": jwk.RSAKey.generate_key()},
        "no signature": {"forge": unsigned},
        "shared secret": {"forge": lambda claims: jwt.encode({"alg": "HS256"}, claims, secret)},
        "no token": {"forge": lambda _: None},
        "issuer": {"claims": {"iss": "https://other.example"}},
        "audience": {"claims": {"aud": "another client"}},
        "audience, for this party": {"claims": {"aud": "another client", "azp": provider.settings["oidc_client_id"]}},
        "party": {"claims": {"aud": [provider.settings["oidc_client_id"], "other"], "azp": "other"}},
        "nonce": {"claims": {"nonce": "of an earlier sign-in"}},
        "no nonce": {"claims": {"nonce": None}},
        "expired": {"claims": {"exp": int(time.time()) - 600}},
        "no expiry": {"claims": {"exp": None}},
        "no subject": {"claims": {"sub": ""}},
        "another's UserInfo": {"claims": {"email": None}, "faults": {"/userinfo": {"sub": "bob", "email": ADA}}},
        "refused code": {"faults": {"/oauth2/token": ({"error": "invalid_grant"}, 400)}},
        "keys that are not": {"faults": {"/jwks": "<html>"}},
    }
    outcomes = {}
    for name, fault in faults.items():
        provider.behave()
        vars(provider).update(fault)
        outcomes[name] = (provider.sign_in(guest, "ada", ADA).status_code, guest.email())
    assert outcomes == dict.fromkeys(faults, (400, None))

    provider.behave()
    provider.claims = {"name": "Signed again"}
    assert provider.sign_in(guest, "ada").status_code == 303, "the levers alone break no sign-in"
    provider.behave()
    provider.rotate_key()
    guest.post("/sign-out")
    provider.sign_in(guest, "ada")
    assert guest.email() == ADA


def test_an_answer_works_once_and_only_in_the_browser_that_asked(provider, guest, new_visitor):
    provider.know("ada", email=ADA, email_verified=True)
    first, second = (guest.get(f"/sign-in/oidc?next={each}", follow_redirects=False) for each in ("/progress", "//x.y"))
    asked = parse_qs(urlsplit(first.headers["location"]).query)
    assert asked["code_challenge_method"] == ["S256"] and "code_verifier" not in asked
    back, stranger = provider.approve(first, "ada"), new_visitor()
    stranger.get("/sign-in/oidc", follow_redirects=False)
    assert stranger.get(back).status_code == 400 and stranger.email() is None
    assert guest.get(back.replace(asked["state"][0], "other")).status_code == 400
    assert guest.get(back, follow_redirects=False).headers["location"] == "/progress"
    guest.post("/sign-out")
    assert guest.get(back).status_code == 400 and guest.email() is None
    assert guest.get(provider.approve(second, "ada"), follow_redirects=False).headers["location"] == "/"

    denied = stranger.get(provider.approve(stranger.get("/sign-in/oidc", follow_redirects=False), "", action="deny"))
    assert denied.status_code in (400, 403) and stranger.email() is None


def test_a_provider_that_is_slow_down_or_wrongly_set_loses_nothing(provider, guest, reconfigure, monkeypatch, caplog):
    guest.save("mine = 1")
    for path in ("/oauth2/token", "/jwks"):
        provider.faults = {path: ("Busy", 503)}
        assert provider.sign_in(guest, "ada", ADA).status_code == 503
    released = threading.Event()
    provider.faults = {DISCOVERY: lambda: str(released.wait(30))}
    with monkeypatch.context() as patch:
        patch.setattr("app.accounts.oidc.provider.PATIENCE_SECONDS", 0.2)
        assert guest.get("/sign-in/oidc").status_code == 503
    released.set()
    for metadata in ({"issuer": "https://other.example"}, {"token_endpoint": "ftp://localhost/token"}):
        provider.behave()
        provider.metadata = metadata
        assert guest.get("/sign-in/oidc", follow_redirects=False).status_code == 400
    assert "it calls itself https://other.example" in caplog.text
    reconfigure(oidc_issuer=f"http://127.0.0.1:{free_port()}")
    assert guest.get("/sign-in/oidc").status_code == 503
    assert provider.settings["oidc_client_secret"] not in caplog.text

    provider.behave()
    reconfigure()
    provider.sign_in(guest, "ada")
    assert (guest.email(), guest.drafts()) == (ADA, ["mine = 1"])


def test_domains_admit_only_addresses_that_the_provider_answers_for(provider, new_visitor, reconfigure, monkeypatch):
    reconfigure(oidc_domains="example.edu", registration=False)

    def admits(email, /, **claims):
        provider.claims = claims
        return provider.sign_in(new_visitor(), email, email).status_code == 303

    assert admits("Plain@Example.edu")
    assert admits("userinfo@example.edu", email=None, email_verified=None)
    assert admits("text@example.edu", email_verified="true")
    assert not admits("a@example.edu", email_verified="false")
    assert not any(map(admits, ("a@notexample.edu", "a@example.edu.example.org", "\N{KELVIN SIGN}ay@example.edu")))

    with monkeypatch.context() as patch:
        patch.setattr("app.accounts.oidc.claims._GOOGLE", provider.url)
        assert not admits("personal@example.edu")
        assert admits("managed@example.edu", hd="example.edu")

    reconfigure(oidc_domains="example.edu", oidc_issuer=f"{provider.url}/organizations/v2.0")
    provider.faults[f"/organizations/v2.0{DISCOVERY}"] = {
        "issuer": f"{provider.url}/{{tenantid}}/v2.0",
        **{name: f"{provider.url}/{path}" for name, path in ENDPOINTS.items()},
    }
    entra = {"iss": f"{provider.url}/campus/v2.0", "tid": "campus", "email_verified": None}
    assert not admits("claimed@example.edu", **entra)
    assert not admits("owned@example.edu", **entra | {"tid": "another"}, xms_edov=True)
    for tenant, is_admitted in (("another", False), ("{tenantid}", True)):
        provider.key_marks = {"issuer": f"{provider.url}/{tenant}/v2.0"}
        assert admits("owned@example.edu", **entra, xms_edov=True) == is_admitted


ENDPOINTS = {"authorization_endpoint": "oauth2/authorize", "token_endpoint": "oauth2/token", "jwks_uri": "jwks"}
CLIENT = {"oidc_client_id": "id", "oidc_client_secret": "hunter2"}
MAIL = {"mail_from": "a@example.org", "public_url": "https://example.org"}


@pytest.mark.parametrize(
    ("values", "field"),
    [
        (CLIENT | {"oidc_issuer": "http://id.example.org"}, "oidc_issuer"),
        (CLIENT | {"oidc_issuer": "http://localhost.example.org"}, "oidc_issuer"),
        (CLIENT, "oidc_client_id"),
        ({"oidc_issuer": "https://id.example.org", "oidc_client_id": "id"}, "oidc_client_secret"),
        ({"oidc_domains": "*.example.org"}, "oidc_domains"),
        (MAIL | {"smtp_url": "smtp://me:hunter2/x@example.org"}, "smtp_url"),
        (MAIL | {"smtp_url": "smtp://example.org", "public_url": None}, "smtp_url"),
        (MAIL | {"smtp_url": "smtp://example.org", "mail_from": "a@example.org\nBcc: b"}, "mail_from"),
    ],
)
def test_an_unsafe_or_partial_setting_is_refused_by_name(values, field):
    with pytest.raises(ValidationError) as refused:
        Settings(**values)
    assert refused.value.errors()[0]["loc"] == (field,)
    assert "hunter2" not in refused.value.errors()[0]["msg"]
