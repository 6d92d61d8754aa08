"""Checks a launch's id token against its platform's published keys. Import it only when there is one to check."""

import asyncio
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from joserfc import errors, jwt
from joserfc.jwk import KeySet
from joserfc.jws import JWSRegistry
from pydantic import ValidationError

from app.accounts.identities import one_line
from app.errors import Refusal
from app.lms.protocol import addresses, calls
from app.lms.protocol.claims import Launch
from app.lms.tables import Platform

_REGISTRY = JWSRegistry(algorithms=["RS256", "RS384", "RS512"], strict_check_header=False)
_CLOCK_SKEW_SECONDS = 30
# A key that the platform has withdrawn works for this long; and for the longer time while the platform cannot say.
FRESH_SECONDS, _USABLE_SECONDS = 60, 3600
_WRONG_CLAIMS = {
    "iss": "it names another LMS as its issuer",
    "aud": "it is meant for another tool",
    "azp": "it is meant for another tool",
    "nonce": "it answers another request than this one",
    "iat": "it was issued in the future, so the LMS's clock or this server's is wrong",
}


@dataclass
class _PublishedKeys:
    """A platform's keys as last fetched. Launches that need them at one time share a fetch."""

    url: str
    keys: KeySet | None = None
    fetched_at: float = -_USABLE_SECONDS
    tried_at: float = -_USABLE_SECONDS
    problem: str = ""
    # Its own, so that a class which waits for a slow platform takes none of the threads that serve pages.
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "LMS keys"))

    def decode(self, token: str, began: float) -> dict[str, Any]:
        if began - self.tried_at > FRESH_SECONDS:
            self._fetch(since=began)
        try:
            return self._decode(token)
        except (errors.InvalidKeyIdError, errors.BadSignatureError):
            # The platform may have changed its keys.
            self._fetch(since=began)
        if self.problem:
            raise Refusal(503, f"The LMS's keys cannot be fetched. {self.problem} Try again shortly.")
        return self._decode(token)

    def _decode(self, token: str) -> dict[str, Any]:
        if self.keys is None or time.monotonic() - self.fetched_at > _USABLE_SECONDS:
            raise errors.InvalidKeyIdError
        return jwt.decode(token, self.keys, registry=_REGISTRY).claims

    def _fetch(self, since: float) -> None:
        if self.tried_at > since:
            return
        try:
            published: Any = calls.call("GET", self.url).read(dict[str, Any])
            self.keys, self.fetched_at, self.problem = KeySet.import_key_set(published), time.monotonic(), ""
        except calls.CallFailed as failure:
            self.problem = str(failure)
        except (errors.JoseError, KeyError, TypeError, ValueError):
            self.problem = "Its address gives no keys."
        self.tried_at = time.monotonic()


_published: dict[str, _PublishedKeys] = {}


async def verify(token: str, platform: Platform, deployment_ids: Collection[str], nonce: str) -> Launch:
    """The launch that a token holds. With no `deployment_ids`, any deployment will do."""
    keys = _published.setdefault(platform.jwks_url, _PublishedKeys(platform.jwks_url))
    expected = jwt.JWTClaimsRegistry(
        leeway=_CLOCK_SKEW_SECONDS,
        iss={"essential": True, "value": platform.issuer},
        aud={"essential": True, "value": platform.client_id},
        azp={"value": platform.client_id},
        nonce={"essential": True, "value": nonce},
        exp={"essential": True},
        iat={"essential": True},
    )
    try:
        claims = await asyncio.get_running_loop().run_in_executor(keys.thread, keys.decode, token, time.monotonic())
        expected.validate(claims)
    except errors.ExpiredTokenError:
        raise _refusal("it has expired") from None
    except errors.ClaimError as error:
        raise _refusal(_WRONG_CLAIMS.get(error.claim, f"its `{error.claim}` is missing or wrong")) from None
    except (errors.JoseError, ValueError, TypeError):
        raise _refusal("it is not signed with one of the LMS's keys") from None
    if claims["aud"] not in (platform.client_id, [platform.client_id]) and "azp" not in claims:
        raise _refusal(_WRONG_CLAIMS["aud"])
    launch = _read(claims, platform)
    if deployment_ids and launch.deployment_id not in deployment_ids:
        advice = "This site's operator can add it with `subgrader lti add`."
        raise Refusal(403, f"The LMS's deployment “{launch.deployment_id}” is not registered here. {advice}")
    return launch


def _read(claims: dict[str, Any], platform: Platform) -> Launch:
    try:
        launch = Launch.model_validate(claims, by_name=False)
    except ValidationError as error:
        claim = one_line(str(error.errors()[0]["loc"][0]).rpartition("/")[2])
        raise _refusal(f"its `{claim}` is missing, or not one that this tool takes", 400) from None
    if (launch.deep_linking if launch.is_deep_linking else launch.resource_link) is None:
        raise _refusal("it does not say what to open", 400)
    if launch.is_deep_linking and launch.context is None:
        raise _refusal("an assignment can be chosen only in a course", 400)
    if launch.deep_linking:
        addresses.checked(launch.deep_linking.deep_link_return_url, "LMS's address for the chosen assignment")
    for url in filter(None, (launch.grades.lineitem, launch.grades.lineitems, launch.roster.context_memberships_url)):
        addresses.checked(url, "address of a service of the LMS", beside=platform.token_url)
    return launch


def _refusal(reason: str, status: int = 403) -> Refusal:
    return Refusal(status, f"The LMS's message was refused: {reason}. Open the link in the LMS again.")
