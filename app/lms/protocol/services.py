"""Calls a platform's services for rosters (NRPS) and grades (AGS), with the access tokens that they need."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from pydantic import BaseModel, Field

from app.errors import Refusal
from app.lms.protocol import addresses, claims, keys
from app.lms.protocol.calls import CallFailed, Reply, call
from app.lms.protocol.claims import Column, RosterEntry, RosterPage
from app.lms.tables import Platform
from app.storage.database import Database

_MOST_PAGES = 1000
_FORM = "application/x-www-form-urlencoded"
_ROSTER = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_LINE_ITEMS = "application/vnd.ims.lis.v2.lineitemcontainer+json"
_LINE_ITEM = "application/vnd.ims.lis.v2.lineitem+json"
_SCORE = "application/vnd.ims.lis.v1.score+json"
# By token address, client id and scope: an access token, and until when to use it.
_tokens: dict[tuple[str, str, str], tuple[str, float]] = {}


class _Grant(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: float = 3600


@dataclass(frozen=True)
class Services:
    database: Database
    platform: Platform

    def roster(self, url: str, link_id: str = "") -> list[RosterEntry]:
        """Everyone in a context; or those who can open a resource link, with what their launch would hold."""
        if link_id:
            parts = urlsplit(url)
            url = parts._replace(query=urlencode([*parse_qsl(parts.query), ("rlid", link_id)])).geturl()
        pages = self._pages(url, claims.ROSTER_SCOPE, _ROSTER)
        return [entry for page in pages for entry in page.read(RosterPage).members]

    def columns(self, url: str, scope: str) -> list[Column]:
        pages = self._pages(url, scope, _LINE_ITEMS)
        return [self._checked(column) for page in pages for column in page.read(list[Column])]

    def add_column(self, url: str, column: dict[str, Any]) -> Column:
        return self._checked(self._call("POST", url, claims.LINE_ITEM_SCOPE, _LINE_ITEM, column).read(Column))

    def post_score(self, line_item_url: str, score: dict[str, Any]) -> None:
        # Moodle's address has a query, which must stay at its end.
        parts = urlsplit(line_item_url)
        url = parts._replace(path=f"{parts.path.rstrip('/')}/scores").geturl()
        self._call("POST", url, claims.SCORE_SCOPE, _SCORE, score)

    def access_token(self, scope: str) -> str:
        platform = self.platform
        token, until = _tokens.get(self._token_key(scope), ("", 0))
        if time.monotonic() < until:
            return token
        audience = platform.token_audience or platform.token_url
        assertion = keys.sign(self.database, {"iss": platform.client_id, "sub": platform.client_id, "aud": audience})
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": assertion,
            "scope": scope,
        }
        try:
            grant = call("POST", platform.token_url, {"Content-Type": _FORM}, urlencode(form)).read(_Grant)
        except CallFailed as failure:
            if failure.is_outage and failure.status != 401:
                raise
            raise CallFailed(f"The LMS gave this site no access. {failure}", 401) from None
        _tokens[self._token_key(scope)] = (grant.access_token, time.monotonic() + 0.9 * grant.expires_in)
        return grant.access_token

    def _call(self, method: str, url: str, scope: str, media_type: str, body: dict[str, Any] | None = None) -> Reply:
        headers = {"Authorization": f"Bearer {self.access_token(scope)}"}
        headers |= {"Accept": media_type} if body is None else {"Content-Type": media_type, "Accept": "*/*"}
        try:
            return call(method, url, headers, None if body is None else json.dumps(body))
        except CallFailed as failure:
            if failure.status == 401:
                _tokens.pop(self._token_key(scope), None)
            raise

    def _pages(self, url: str, scope: str, media_type: str) -> Iterator[Reply]:
        seen: set[str] = set()
        while url not in seen and len(seen) < _MOST_PAGES:
            seen.add(url)
            reply = self._call("GET", url, scope, media_type)
            yield reply
            if reply.next_page is None:
                return
            following = urljoin(url, reply.next_page)
            if addresses.origin(following) != addresses.origin(url):
                raise CallFailed("The LMS's list goes on at another site, which must not get its access token.", 200)
            url = following
        raise CallFailed("The LMS's list has no last page.", 200)

    def _checked(self, column: Column) -> Column:
        try:
            addresses.checked(column.id, "address of a column in the LMS", beside=self.platform.token_url)
        except Refusal as refusal:
            raise CallFailed(str(refusal), 200) from None
        return column

    def _token_key(self, scope: str) -> tuple[str, str, str]:
        return self.platform.token_url, self.platform.client_id, scope
