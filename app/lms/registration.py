"""Dynamic registration: an LMS and this tool exchange their settings, by a link that only an operator can make."""

import json
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field
from sqlmodel import Session

from app.accounts import pending
from app.accounts.identities import Line
from app.errors import Refusal
from app.lms import platforms
from app.lms.protocol import addresses, claims
from app.lms.protocol.calls import CallFailed, call
from app.lms.tables import Platform
from app.storage.database import Database

LIFETIME = timedelta(days=7)
_TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_CANVAS = "https://canvas.instructure.com/lti/"
_SCOPES = (claims.SCORE_SCOPE, claims.LINE_ITEM_SCOPE, claims.ROSTER_SCOPE)
_SPENT = "This registration link has been used or has expired. The site's operator can make another."


class _Invitation(BaseModel):
    """An operator's permission to register one platform."""


class _Product(claims.Part):
    product_family_code: str = ""


class _Configuration(claims.Part):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    registration_endpoint: str
    authorization_server: Line = ""
    scopes_supported: tuple[str, ...] = _SCOPES
    product: _Product = Field(_Product(), alias="https://purl.imsglobal.org/spec/lti-platform-configuration")


class _Installed(claims.Part):
    deployment_id: Line = ""


class _Registered(_Installed):
    client_id: claims.Id
    tool: _Installed = Field(_Installed(), alias=_TOOL_CONFIGURATION)


def invite(session: Session, site_address: str) -> str:
    """The link for an LMS's administrator to paste."""
    return f"{site_address}/lti/register/{pending.store(session, _Invitation(), LIFETIME)}"


def register(database: Database, secret: str, configuration_url: str, token: str, site_address: str) -> Platform:
    """Registers with the platform, and it here. The link is spent only if that works."""
    with database.read() as session:
        if not pending.find(session, _Invitation, secret):
            raise Refusal(404, _SPENT)
    if not configuration_url or not (token.isascii() and token.isprintable()):
        raise Refusal(400, "This link is not for opening. Paste it where the LMS asks for a dynamic registration URL.")
    bearer = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        offered = _configuration(configuration_url, bearer)
        headers = bearer | {"Content-Type": "application/json"}
        reply = call("POST", offered.registration_endpoint, headers, json.dumps(_description(offered, site_address)))
        registered = reply.read(_Registered)
    except CallFailed as failure:
        raise Refusal(502, f"Nothing was registered. {failure}") from None
    is_canvas = offered.product.product_family_code == "canvas"
    new = Platform(
        issuer=offered.issuer,
        client_id=registered.client_id,
        auth_url=offered.authorization_endpoint,
        token_url=offered.token_endpoint,
        jwks_url=offered.jwks_uri,
        token_audience="" if is_canvas else offered.authorization_server,
    )
    # Canvas makes a deployment for each account or course in which the tool is installed, after this.
    deployment_id = "" if is_canvas else registered.tool.deployment_id or registered.deployment_id
    with database.write() as session:
        if pending.redeem(session, _Invitation, secret) is None:
            raise Refusal(404, _SPENT)
        return platforms.add(session, new, filter(None, [deployment_id]))


def _configuration(url: str, headers: dict[str, str]) -> _Configuration:
    offered = call("GET", addresses.checked(url, "LMS's configuration URL"), headers).read(_Configuration)
    for name in ("issuer", "authorization_endpoint", "token_endpoint", "jwks_uri", "registration_endpoint"):
        addresses.checked(getattr(offered, name), f"LMS's {name}", beside=url)
    # An issuer's word signs in its people, so no other site may speak for it.
    if addresses.origin(offered.issuer) != addresses.origin(url):
        raise Refusal(403, f"Nothing was registered: {addresses.origin(url)} claims to be {offered.issuer}.")
    return offered


def _description(offered: _Configuration, site_address: str) -> dict[str, Any]:
    launch = f"{site_address}/lti/launch"
    picking: dict[str, Any] = {"type": "LtiDeepLinkingRequest", "target_link_uri": launch, "label": "Subgrader"}
    messages = [picking]
    if offered.product.product_family_code == "canvas":
        picking["placements"] = [f"{_CANVAS}assignment_selection", f"{_CANVAS}link_selection"]
        messages.append(picking | {"type": "LtiResourceLinkRequest", "placements": [f"{_CANVAS}course_navigation"]})
        messages[-1][f"{_CANVAS}course_navigation/default_enabled"] = False
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": "Subgrader",
        "initiate_login_uri": f"{site_address}/lti/login",
        "redirect_uris": [launch],
        "jwks_uri": f"{site_address}/lti/jwks",
        "scope": " ".join(each for each in _SCOPES if each in offered.scopes_supported),
        _TOOL_CONFIGURATION: {
            "domain": urlsplit(launch).netloc,
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "custom_parameters": claims.CUSTOM_PARAMETERS,
            "messages": messages,
        },
    }
