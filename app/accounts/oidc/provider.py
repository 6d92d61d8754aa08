"""Talks to the provider. Nothing is cached, so a rotated key or a moved endpoint takes effect at once.

It is asynchronous, so that a slow provider holds none of the server's threads.
"""

import asyncio
import logging
import secrets
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field

from app.accounts.oidc import claims as claim_rules
from app.errors import Refusal
from app.settings import Settings, is_private_channel

PATIENCE_SECONDS = 10
_CLOCK_SKEW_SECONDS = 60
_ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512")
_log = logging.getLogger(__name__)


def _private(url: str) -> str:
    if not is_private_channel(url):
        raise ValueError(f"{url} is not https")
    return url


_Endpoint = Annotated[str, AfterValidator(_private)]


class Metadata(BaseModel):
    """The part of the provider's discovery document that is used."""

    issuer: str
    authorization_endpoint: _Endpoint
    token_endpoint: _Endpoint
    jwks_uri: _Endpoint
    userinfo_endpoint: _Endpoint | None = None
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]


class Authorization(BaseModel):
    """One request to the provider, with the secrets that tie its answer to it."""

    metadata: Metadata
    redirect_uri: str
    nonce: str = Field(default_factory=lambda: secrets.token_urlsafe(32))
    code_verifier: str = Field(default_factory=lambda: secrets.token_urlsafe(48))


async def discover(settings: Settings) -> Metadata:
    issuer = (settings.oidc_issuer or "").rstrip("/")
    async with _client(settings) as client:
        metadata = Metadata.model_validate(await _get(client, f"{issuer}/.well-known/openid-configuration"))
        if not claim_rules.describes(metadata.issuer, issuer):
            raise ValueError(f"it calls itself {metadata.issuer}, but SUBGRADER_OIDC_ISSUER is {issuer}")
    return metadata


async def authorization_url(settings: Settings, authorization: Authorization, state: str, prompt: str | None) -> str:
    async with _client(settings) as client:
        url: str = client.create_authorization_url(
            authorization.metadata.authorization_endpoint,
            state=state,
            prompt=prompt,
            **authorization.model_dump(exclude={"metadata"}),
        )[0]
    return url


async def redeem(settings: Settings, authorization: Authorization, code: str) -> dict[str, Any]:
    """Exchanges the code for an ID token, and gives its claims once they are checked."""
    metadata = authorization.metadata
    is_basic = "client_secret_basic" in metadata.token_endpoint_auth_methods_supported
    async with _client(settings, "client_secret_basic" if is_basic else "client_secret_post") as client:
        token = await client.fetch_token(
            metadata.token_endpoint,
            grant_type="authorization_code",
            code=code,
            **authorization.model_dump(include={"redirect_uri", "code_verifier"}),
        )
        claims = _checked(settings, authorization, token, await _get(client, metadata.jwks_uri))
        if metadata.userinfo_endpoint and claim_rules.needs_userinfo(claims):
            userinfo = (await client.get(metadata.userinfo_endpoint)).raise_for_status().json()
            return claim_rules.with_userinfo(claims, dict(userinfo))
    return claims


def _checked(settings: Settings, authorization: Authorization, token: dict[str, Any], keys: Any) -> dict[str, Any]:
    from authlib.oidc.core import CodeIDToken
    from joserfc import jwk, jws, jwt

    registry = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
    decoded = jwt.decode(token["id_token"], jwk.KeySet.import_key_set(keys), registry=registry)
    issuers = claim_rules.issuers(authorization.metadata.issuer, decoded.claims)
    # Left to itself, the library takes any audience from a token whose `azp` is this client.
    audience: Any = {"essential": True, "value": settings.oidc_client_id}
    claims = CodeIDToken(
        decoded.claims,
        decoded.header,
        {"iss": {"essential": True, "values": issuers}, "aud": audience, "sub": {"essential": True}},
        {"nonce": authorization.nonce, "client_id": settings.oidc_client_id, "access_token": token.get("access_token")},
    )
    claims.validate(leeway=_CLOCK_SKEW_SECONDS)
    if not all(claim_rules.may_sign(key, claims) for key in keys["keys"] if key.get("kid") == claims.header.get("kid")):
        raise ValueError("its key is for another tenant")
    return {**claims, "iss": issuers[0]}


async def _get(client: Any, url: str) -> Any:
    return (await client.request("GET", url, withhold_token=True)).raise_for_status().json()


@asynccontextmanager
async def _client(settings: Settings, auth_method: Any = None) -> AsyncIterator[Any]:
    """A client whose faults become refusals. The log has their detail, which is the operator's business."""
    # Imported here, so that a site without single sign-on never loads them.
    import httpx2
    from authlib.common.errors import AuthlibBaseError
    from authlib.integrations.httpx_client import AsyncOAuth2Client
    from joserfc.errors import JoseError

    client = AsyncOAuth2Client(
        settings.oidc_client_id,
        settings.oidc_client_secret and settings.oidc_client_secret.get_secret_value(),
        auth_method,
        scope="openid email profile",
        code_challenge_method="S256",
        # A token is used once, at once, however short its life.
        leeway=0,
        timeout=None,
        verify=_trusted_authorities(),
    )
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), client:
            yield client
    except (httpx2.HTTPError, TimeoutError) as error:
        _log.warning("The sign-in provider is not available: %r", error)
        raise Refusal(503, "The sign-in provider did not answer. Try again shortly.") from None
    except (AuthlibBaseError, JoseError, ValueError, KeyError, TypeError) as error:
        _log.warning("The sign-in provider's answer was refused: %r", error)
        message = "The sign-in provider's answer could not be accepted. If it happens again, tell the site's operator."
        raise Refusal(400, message) from None


@cache
def _trusted_authorities() -> ssl.SSLContext:
    return ssl.create_default_context()
