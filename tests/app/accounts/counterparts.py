"""An OpenID provider and a mail server on loopback, both other people's code, with levers to make them misbehave."""

import asyncio
import email.policy
import html
import queue
import re
import socket
import threading
from contextlib import contextmanager
from functools import cache

import flask
import httpx2
import oidc_provider_mock
import pytest
from aiosmtpd.controller import Controller
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from joserfc import jwk, jws, jwt
from oidc_provider_mock._app import OpenIDCode
from werkzeug.serving import make_server

from app.settings import Settings

SITE = "http://testserver"

# The mock provider was written for an older Authlib. These bridge what has been renamed, in classes that only it uses.
FlaskOAuth2Request.redirect_uri = property(lambda request: request.payload.redirect_uri)
FlaskOAuth2Request.data = property(lambda request: request.payload.data)
OpenIDCode.resolve_client_private_key = lambda _code, _: _parsed(flask.g.oidc_provider_mock_storage.jwk)
OpenIDCode.get_client_claims = lambda _code, _: {"iss": flask.request.host_url.rstrip("/")}
MOCKS_WARNINGS = pytest.mark.filterwarnings(
    "ignore:::oidc_provider_mock._app", "ignore:::authlib.oidc.core.grants.util"
)


@cache
def _parsed(key):
    """Kept, since checking a private key takes longer than a sign-in."""
    return jwk.RSAKey.import_key(key.as_dict(is_private=True))


def changed(settings, **values):
    """Unlike `model_copy`, this checks and converts the values."""
    return Settings(**settings.model_dump() | values)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Provider:
    def __init__(self, redirect_uri):
        app = oidc_provider_mock.app(require_client_registration=True, require_nonce=True)
        # Its debugger would offer a console.
        app.wsgi_app, app.debug = app.wsgi_app.app, False
        app.before_request(self._before)
        app.after_request(self._after)
        self.behave()
        self._server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        self.url = f"http://localhost:{self._server.server_port}"
        self._http = httpx2.Client(base_url=self.url, trust_env=False)
        client = self._http.post("/oauth2/clients", json={"redirect_uris": [redirect_uri]}).json()
        self.settings = {"oidc_issuer": self.url} | {
            f"oidc_{name}": client[name] for name in ("client_id", "client_secret")
        }

    def close(self):
        self._http.close()
        self._server.shutdown()
        self._server.server_close()

    def behave(self):
        # `claims` are changed in the ID token, which is then signed again; None removes one.
        self.claims, self.metadata, self.signing_key, self.forge = {}, {}, None, None
        # By path: an answer to give in place of the provider's, or a function to call first.
        self.faults = {}
        self._challenges = set()
        # Added to the published key.
        self.key_marks = {}

    def rotate_key(self):
        self._storage.jwk = type(self._storage.jwk).generate_key(is_private=True)

    def know(self, subject, **claims):
        self._http.put(f"/users/{subject}", json=claims).raise_for_status()

    def approve(self, reply, subject, **fields):
        """Signs in at the provider, where a reply of the site leads. Gives the address to go back to."""
        url = reply.headers.get("location") or html.unescape(re.search(r'id="provider" href="(.*?)"', reply.text)[1])
        answer = self._http.post(url, data={"sub": subject, **fields})
        assert answer.is_redirect, answer.text
        return answer.headers["location"]

    def sign_in(self, visitor, subject, email=None, *, start="/sign-in/oidc", **claims):
        """Gives the site's answer to the browser's return."""
        if email:
            self.know(subject, **{"email": email, "email_verified": True} | claims)
        back = self.approve(visitor.get(start, follow_redirects=False), subject)
        return visitor.get(back, follow_redirects=False)

    def _before(self):
        request = flask.request
        self._storage = flask.g.oidc_provider_mock_storage
        # The mock leaves PKCE unchecked.
        if request.args.get("code_challenge_method") == "S256":
            self._challenges.add(request.args["code_challenge"])
        if request.path == "/oauth2/token":
            verifier = request.form.get("code_verifier", "")
            if create_s256_code_challenge(verifier) not in self._challenges:
                return {"error": "invalid_grant"}, 400
        fault = self.faults.get(request.path)
        return fault() if callable(fault) else fault

    def _after(self, response):
        body = response.get_json(silent=True) or {}
        if "jwks_uri" in body:
            response.data = flask.json.dumps(body | self.metadata)
        if "keys" in body and self.key_marks:
            [key] = body["keys"]
            # Keycloak publishes a key for encryption too.
            keys = [key | {"kid": "other", "use": "enc", "alg": "RSA-OAEP"}, key | self.key_marks]
            response.data = flask.json.dumps({"keys": keys})
        if "id_token" in body and (self.claims or self.signing_key or self.forge):
            response.data = flask.json.dumps(body | {"id_token": self._altered(body["id_token"])})
        return response

    def _altered(self, token):
        own_key = _parsed(self._storage.jwk)
        claims = flask.json.loads(jws.extract_compact(token.encode()).payload) | self.claims
        claims = {name: value for name, value in claims.items() if value is not None}
        if self.forge:
            return self.forge(claims)
        return jwt.encode({"alg": "RS256", "kid": own_key.kid}, claims, self.signing_key or own_key)


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.settings = {"smtp_url": f"smtp://127.0.0.1:{self.port}", "mail_from": "Subgrader <site@example.org>"}
        self.inbox = queue.Queue()
        # By recipient: the answers to give before taking their mail.
        self.refusals = {}
        self.delay = 0

    @contextmanager
    def running(self, **options):
        controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost", **options)
        controller.start()
        try:
            yield self
        finally:
            controller.stop()

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        delay, self.delay = self.delay, 0
        await asyncio.sleep(delay)
        if self.refusals.get(address):
            return self.refusals[address].pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        self.inbox.put((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
        return "250 OK"

    def next_mail(self, to):
        recipients, message = self.inbox.get(timeout=60)
        assert recipients == [to]
        return message

    def next_link(self, to):
        return link_in(self.next_mail(to))


def link_in(message):
    return re.findall(r"^http\S+", message.get_content(), re.MULTILINE)[-1]
