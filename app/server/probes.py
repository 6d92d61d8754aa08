"""The routes that monitoring calls."""

import secrets

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app import metrics
from app.errors import Refusal
from app.server import health
from app.site import CurrentSite
from app.submissions import backlog

router = APIRouter()


@router.get("/healthz")
async def healthz(site: CurrentSite) -> dict[str, str]:
    """200 while a submission can be stored and graded."""
    await health.check(site)
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
def scrape(request: Request, site: CurrentSite) -> Response:
    token = site.settings.metrics_token
    given = request.headers.get("authorization", "").encode()
    if token is None or not secrets.compare_digest(given, f"Bearer {token.get_secret_value()}".encode()):
        raise Refusal(404, "There is nothing at this address.")
    for line, count in site.queue.waiting().items():
        metrics.WAITING.labels(line).set(count)
    with site.database.read() as session:
        metrics.PENDING.set(backlog.count(session))
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
