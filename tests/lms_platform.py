"""An LMS on loopback.

Its messages, tokens and services are those of the lti1p3platform package. What is here gives that a web server and
storage, the rules that Canvas's and Moodle's source add, and ways to fail.
"""

import html
import json
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from lti1p3platform import service_connector
from lti1p3platform.exceptions import LineItemNotFoundException
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"
# As Canvas sends them. Its students may be teachers elsewhere in the institution.
INSTRUCTOR = [f"{MEMBERSHIP}#Instructor"]
ASSISTANT = [f"{MEMBERSHIP}/Instructor#TeachingAssistant", *INSTRUCTOR]
LEARNER = [f"{MEMBERSHIP}#Learner", "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"]
OBSERVER = [f"{MEMBERSHIP}#Mentor"]
CLIENT_ID, DEPLOYMENT = "10000000000007", "7:d3a2"


@cache
def key_pair(_number):
    private = rsa.generate_private_key(65537, 2048)
    public = private.public_key().public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    return private, public.decode()


@dataclass
class Person:
    name: str
    roles: list
    sections: list | None = None
    status: str = "Active"
    email: str | None = ""

    def __post_init__(self):
        self.id = f"id-{self.name}"
        self.email = self.email if self.email != "" else f"{self.name}@example.org"


@dataclass
class Link:
    """What is launched: a resource link, or with `picks` a request for one."""

    id: str = "menu"
    context: str = "c1"
    title: str = "Subgrader"
    custom: dict = field(default_factory=dict)
    column: str | None = None
    picks: bool = False
    # Laid over the token's claims.
    claims: dict = field(default_factory=dict)
    lifetime: int = 300


class _Registration(Registration):
    def get_kid(self):
        # The package would parse the private key for this, which takes longer than a whole launch.
        return self.get_jwks()[0]["kid"]


class _Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self):
        return self._registration


class _Request(Request):
    def build_metadata(self, request):
        return request


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class _Roster(service_connector.NamesRoleProvisioningService):
    def __init__(self, lms, request, context):
        super().__init__(request, lms.configuration(), f"{lms.url}/courses/{context}/members")
        self._lms, self._context = lms, context

    def get_context_by_id(self):
        return Context(self._context, "ML", "Learning machines")

    def is_resource_link_valid(self, _context, _link):
        return True

    def get_member_data_page(self, page, limit, rlid=None):
        people = self._lms.people[self._context]
        listed = [
            {"user_id": each.id, "roles": each.roles, "status": each.status, "name": each.name, "email": each.email}
            | ({"message": [{CLAIM + "custom": {"sections": json.dumps(each.sections)}}]} if rlid else {})
            for each in people[(page - 1) * limit : page * limit]
        ]
        return {"content": listed, "has_next": page * limit < len(people)}


class _Grades(service_connector.AssignmentsGradesService):
    def __init__(self, lms, request, context):
        super().__init__(request, lms.configuration(), f"{lms.url}/courses/{context}/lineitems")
        self._lms, self._context = lms, context

    def find_lineitems(self, **_filters):
        columns = [each for each in self._lms.columns.values() if f"/courses/{self._context}/" in each["id"]]
        return {"content": columns, "has_next": False}

    def create_lineitem(self, creation_data):
        return self._lms.columns[self._lms.add_column(self._context, creation_data)]

    def update_score(self, line_item_id, score):
        if line_item_id not in self._lms.columns:
            raise LineItemNotFoundException
        taken = self._lms.scores[line_item_id, score["userId"]]
        # Moodle's rule, which goes by whole seconds.
        if taken and _second(taken[-1]) >= _second(score):
            return UpdateScoreStatus.OLD_TIMESTAMP
        taken.append(score)
        return UpdateScoreStatus.SUCCESS

    find_lineitem = update_lineitem = delete_lineitem = get_results = None


def _second(score):
    return int(datetime.fromisoformat(score["timestamp"]).timestamp())


class Lms:
    """It is at localhost, and so another site than a tool at 127.0.0.1."""

    def __init__(self, tool_url, tool_keys):
        self.tool_url, self._tool_keys = tool_url, tool_keys
        self.signing_key = self.published_key = 0
        self.product, self.page_size, self.client_id = "moodle", 2, CLIENT_ID
        self.people, self.columns, self.scores = defaultdict(list), {}, defaultdict(list)
        self.links, self.calls, self.registered, self._hints = [], [], None, []
        # By a path or its last word: a function that gives a status, a body and headers; or None, to answer as usual.
        self.faults = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"lms": self}))
        self.url = f"http://localhost:{self._server.server_port}"
        self.addresses = {f"{name}_url": f"{self.url}/{name}" for name in ("auth", "token", "jwks")}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def configuration(self, key=None):
        private, public = key_pair(self.signing_key if key is None else key)
        registration = _Registration().set_iss(self.url).set_client_id(self.client_id).set_deployment_id(DEPLOYMENT)
        registration.set_oidc_login_url(f"{self.tool_url}/lti/login").set_launch_url(f"{self.tool_url}/lti/launch")
        registration.set_deeplink_launch_url(f"{self.tool_url}/lti/launch")
        registration.set_platform_private_key(private).set_platform_public_key(public)
        return _Configuration(registration=registration)

    def login_url(self, person, link):
        self._hints.append((person, link))
        login = _Login(None, self.configuration())
        login.set_lti_message_hint(str(len(self._hints)))
        return login.initiate_login(person.id)

    def authorise(self, query):
        """The form that answers a tool's authentication request. As in Moodle, each login is answered once."""
        required = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        index = int(query["lti_message_hint"]) - 1
        (person, link), self._hints[index] = self._hints[index], None
        assert query.items() >= (required | {"login_hint": person.id}).items()
        assert query["redirect_uri"] == f"{self.tool_url}/lti/launch"
        course = f"{self.url}/courses/{link.context}"
        launch = _Launch(_Request({"get_data": query}), self.configuration()).set_id_token_expiration(link.lifetime)
        launch.set_user_data(person.id, person.roles, person.name, person.email)
        launch.set_launch_context_claim(link.context, context_title=f"Course {link.context}")
        sections = "$com.instructure.User.sectionNames" if person.sections is None else json.dumps(person.sections)
        launch.set_custom_parameters_claim({"sections": sections} | link.custom)
        launch.set_ags(f"{course}/lineitems", self.columns.get(link.column, {}).get("id")).set_nrps(f"{course}/members")
        if link.picks:
            launch.set_dl(f"{course}/chosen", accept_types={"ltiResourceLink"}, extra_data="opaque")
        else:
            launch.set_resource_link_claim(link.id, title=link.title)
        launch.set_extra_claims(link.claims)
        return launch.lti_launch()

    def add_column(self, context, column):
        number = str(len(self.columns) + 1)
        # Moodle's addresses have a query.
        self.columns[number] = column | {"id": f"{self.url}/courses/{context}/lineitems/{number}?type_id=1"}
        return number

    def take_choice(self, context, form):
        """Makes the link and the column that a deep linking response asks for."""
        [item] = self._knowing_tool().validate_deeplinking_resp(form)
        claims = jwt.decode(form["JWT"], options={"verify_signature": False})
        assert (claims["iss"], claims["aud"], claims[CLAIM + "deployment_id"]) == (CLIENT_ID, self.url, DEPLOYMENT)
        assert claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == "opaque"
        column = self.add_column(context, item["lineItem"])
        self.links.append(Link(f"link{len(self.links)}", context, item["title"], item["custom"], column))
        return self.links[-1]

    def points(self, link, person):
        """Each score that was taken, in order. None cleared the cell."""
        return [each.get("scoreGiven") for each in self.scores[link.column, person.id]]

    def answer(self, method, path, query, headers, body):
        self.calls.append(path[-1])
        fault = self.faults.get(path[-1]) or self.faults.get("/".join(path))
        if failure := fault and fault():
            return failure
        request = {"method": method, "headers": headers, "get_data": query}
        match path:
            case ["jwks"]:
                return 200, self.configuration(self.published_key).get_jwks(), {}
            case ["token"]:
                return 200, self._token(dict(parse_qsl(body))), {}
            case ["courses", context, "members"]:
                query |= {"page": int(query.get("page", 1)), "limit": self.page_size}
                page = _Roster(self, _Request(request), context).handle_get_members().result
                return 200, page, {"Link": f'<{page.pop("next")}>; rel="next"'} if "next" in page else {}
            case ["courses", context, "lineitems", *rest]:
                grades = _Grades(self, _Request(request | {"json": body and json.loads(body)}), context)
                if rest:
                    assert (headers["Content-Type"], query) == (
                        "application/vnd.ims.lis.v1.score+json",
                        {"type_id": "1"},
                    )
                    reply = grades.handle_update_score(rest[0])
                    return reply.code, {"message": reply.message}, {}
                if method == "POST":
                    return 201, grades.handle_create_lineitem().result, {}
                return 200, grades.handle_get_lineitems().result["content"], {}
            case ["openid-configuration"]:
                return 200, self.openid_configuration(), {}
            case ["register"]:
                assert headers["Authorization"] == "Bearer once"
                self.registered = json.loads(body)
                return 201, {"client_id": CLIENT_ID, TOOL_CONFIGURATION: {"deployment_id": DEPLOYMENT}}, {}
        return 200, self._page(path, query, body), {}

    def openid_configuration(self):
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/jwks",
            "registration_endpoint": f"{self.url}/register",
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {"product_family_code": self.product},
        }

    def _knowing_tool(self):
        configuration = self.configuration()
        configuration.get_registration().set_tool_key_set(self._tool_keys())
        return configuration

    def _token(self, form):
        claims = jwt.decode(form["client_assertion"], options={"verify_signature": False})
        # Canvas requires these.
        assert (claims["sub"], claims["aud"]) == (CLIENT_ID, f"{self.url}/token")
        assert {"iss", "iat", "exp", "jti"} <= claims.keys()
        return self._knowing_tool().get_access_token(form)

    def _page(self, path, query, body):
        match path:
            case ["frame"]:
                note = "addEventListener('message', (event) => (document.title = event.data.subject))"
                source = html.escape(query["src"])
                return f'<h1>The LMS</h1><iframe src="{source}" width=1200 height=720></iframe><script>{note}</script>'
            case ["auth"]:
                form = self.authorise(query)
                fields = "".join(
                    f'<input type=hidden name={name} value="{form[name]}">' for name in ("state", "id_token")
                )
                send = "<script>document.forms[0].submit()</script>"
                return f'<form method=post action="{form["launch_url"]}">{fields}</form>{send}'
            case ["courses", context, "chosen"]:
                return f"<p>Added {html.escape(self.take_choice(context, dict(parse_qsl(body))).title)}</p>"
        return ""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        query = dict(parse_qsl(url.query))
        with suppress(ConnectionError):
            status, content, headers = self.lms.answer(self.command, url.path.split("/")[1:], query, self.headers, body)
            is_page = isinstance(content, str)
            self.send_response(status)
            for name, value in (headers | {"Content-Type": "text/html" if is_page else "application/json"}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((content if is_page else json.dumps(content)).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass
