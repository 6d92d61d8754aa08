"""Reads each linked course's roster and columns again: when staff launch or ask, hourly while in use, else daily."""

import time
from datetime import timedelta
from typing import Any

from sqlmodel import Session, col, select

from app.lms import contexts, rosters
from app.lms.grades import columns, outbox
from app.lms.grades.sending import backoff
from app.lms.protocol.calls import CallFailed
from app.lms.protocol.services import Services
from app.lms.tables import Context, Platform
from app.storage.columns import now
from app.storage.database import Database

_IDLE_INTERVAL = timedelta(days=1)
_IN_USE_FOR = timedelta(days=30)
# However often its staff launch, a large course takes no more than about a tenth of a core.
_REST_FACTOR = 10
_SHARED_LEASE = timedelta(minutes=10)
# So that a fault of our own is not met again at once.
_SOLE_LEASE = timedelta(seconds=10)


def platforms_due(session: Session) -> list[int]:
    return list(session.exec(_due(select(Context.platform_id)).distinct()))


def sync_next(database: Database, platform_id: int) -> bool:
    """Syncs the platform's course that has been due longest. False if there is none."""
    query = _due(select(Context)).where(Context.platform_id == platform_id).order_by(col(Context.sync_due_at))
    with database.write(is_repeatable=True) as session:
        context = session.exec(query.limit(1)).first()
        if context is None:
            return False
        if not contexts.is_live(session, context):
            context.sync_due_at = None
            return True
        context.sync_leased_until = now() + (_SHARED_LEASE if database.is_shared else _SOLE_LEASE)
        services = Services(database, session.get_one(Platform, platform_id))
    started = time.thread_time()
    failure = _sync(services, context)
    rest = max(_REST_FACTOR * (time.thread_time() - started), failure.retry_after if failure else 0)
    with database.write(is_repeatable=True) as session:
        if stored := session.get(Context, context.course_id):
            stored.sync_leased_until = now() + timedelta(seconds=rest)
            _finish(session, stored, failure, was_asked_again=stored.sync_due_at != context.sync_due_at)
    return True


def _due(query: Any) -> Any:
    return query.where(col(Context.sync_due_at) <= now(), Context.sync_leased_until <= now())


def _sync(services: Services, context: Context) -> CallFailed | None:
    """Gives the last failure. A platform may allow one of the two services and not the other."""
    failure = None
    for sync in (rosters.sync, columns.sync):
        try:
            sync(services, context)
        except CallFailed as caught:
            failure = caught
            if caught.is_outage and caught.status != 401:
                break
    return failure


def _finish(session: Session, context: Context, failure: CallFailed | None, *, was_asked_again: bool) -> None:
    wait = contexts.SYNC_INTERVAL
    if failure:
        context.problem = str(failure)
        if failure.is_outage:
            context.failures += 1
            wait = backoff(context.failures, wait.total_seconds(), failure.retry_after)
    else:
        context.failures, context.problem, context.synced_at = 0, "", now()
    if not was_asked_again:
        # People who sign in by another way go on using a course that nobody launches.
        context.sync_due_at = now() + (wait if now() - context.launched_at < _IN_USE_FOR else _IDLE_INTERVAL)
    outbox.retry(session, context.course_id)
