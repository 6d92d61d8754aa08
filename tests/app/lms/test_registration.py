import jwt
from typer.testing import CliRunner

from app.cli import cli
from app.lms.protocol import keys
from tests.app.classroom import ok, words
from tests.app.lms.campus import ADA, SITE, TEACHER, Campus
from tests.lms_platform import CLAIM, CLIENT_ID, DEPLOYMENT, TOOL_CONFIGURATION, Link


def command(site, *arguments):
    return CliRunner().invoke(cli, ["lti", *arguments, "--data", str(site.settings.data)])


def add(site, lms, deployment=DEPLOYMENT, **changes):
    options = {"client_id": CLIENT_ID, "deployment": deployment, **lms.addresses} | changes
    return command(site, "add", lms.url, *(f"--{name.replace('_', '-')}={value}" for name, value in options.items()))


def test_an_operator_adds_lists_and_removes_a_platform(site, unregistered_lms, new_visitor):
    lms = unregistered_lms
    campus = Campus(site, lms, new_visitor)
    for url in ("http://lms.example.edu/jwks", "http://localhost.example.edu/", "https://", "https://[", "jwks"):
        refused = add(site, lms, jwks_url=url)
        assert refused.exit_code == 2 and "must be an https address" in refused.stderr
    assert command(site, "list").stdout == "No LMS is registered.\n"

    assert "/lti/launch" in add(site, lms, "first").stdout
    assert campus.launch(TEACHER).page.status_code == 403
    add(site, lms)
    add(site, lms, client_id="another school's")
    campus.open_course()
    assert f"deployments  {DEPLOYMENT}, first" in command(site, "list").stdout
    # A context's id is unique only within its deployment.
    assert "Not set up yet" in words(campus.launch(ADA, Link(claims={CLAIM + "deployment_id": "first"})).page)

    # Another LMS with the same issuer, as an unconfigured Canvas has, does not sign in this one's people.
    for client_id, key_set, email in (("another school's", "jwks", TEACHER.email), ("elsewhere", "jwks?own", None)):
        add(site, lms, client_id=client_id, jwks_url=f"{lms.url}/{key_set}")
        lms.client_id = client_id
        assert campus.launch(TEACHER, Link(claims={CLAIM + "context": None})).email() == email
    lms.client_id = CLIENT_ID

    assert "more than once" in command(site, "remove", lms.url).stderr
    assert "unlinked 1 course" in command(site, "remove", lms.url, "--client-id", CLIENT_ID).stdout
    assert new_visitor().get(lms.login_url(TEACHER, Link())).status_code == 404
    ok(campus.teacher.get(f"{campus.home}/gradebook"))


def test_a_platform_registers_itself_once_by_an_operators_link(site, unregistered_lms, guest, new_visitor):
    lms = unregistered_lms
    offer = {"openid_configuration": f"{lms.url}/openid-configuration", "registration_token": "once"}
    assert guest.get("/lti/register/guessed", params=offer).status_code == 404 and lms.calls == []

    path = "/lti/" + command(site, "invite").stdout.strip().partition("/lti/")[2]
    assert "not for opening" in words(guest.get(path))
    posing = lms.openid_configuration() | {"issuer": "https://canvas.instructure.com"}
    lms.faults = {"openid-configuration": lambda: (200, posing, {})}
    assert "claims to be" in words(guest.get(path, params=offer))
    lms.faults = {"register": lambda: (400, {"error": "invalid_redirect_uris"}, {})}
    assert "invalid_redirect_uris" in words(guest.get(path, params=offer))

    lms.faults, lms.product = {}, "canvas"
    ok(guest.get(path, params=offer))
    assert guest.get(path, params=offer).status_code == 404
    sent = lms.registered
    assert (sent["redirect_uris"], sent["jwks_uri"]) == ([f"{SITE}/lti/launch"], f"{SITE}/lti/jwks")
    assert "assignment_selection" in sent[TOOL_CONFIGURATION]["messages"][0]["placements"][0]
    ok(Campus(site, lms, new_visitor).launch(TEACHER, Link(claims={CLAIM + "deployment_id": "made later"})).page)
    [key] = guest.get("/lti/jwks").json()["keys"]
    assert key.keys() == {"kty", "n", "e", "kid", "alg", "use"}
    assert command(site, "replace-key").exit_code == 0
    [new_key] = guest.get("/lti/jwks").json()["keys"]
    assert new_key["n"] != key["n"]
    assert jwt.decode(keys.sign(site.database, {"sub": "tool"}), jwt.PyJWK(new_key).key, ["RS256"])["sub"] == "tool"
