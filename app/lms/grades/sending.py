"""Sends the outbox's due cells to their platform, one at a time.

Order holds twice over. A cell has one sending at a time, on any number of servers. And each carries a later time than
the last, so that a platform which gets an abandoned request late turns it down.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, col, or_, select, update

from app.lms.grades import outbox
from app.lms.protocol import claims
from app.lms.protocol.calls import CallFailed
from app.lms.protocol.services import Services
from app.lms.tables import Context, Delivery, LineItem, Participant, Platform
from app.storage.columns import now
from app.storage.database import Database

# Moodle compares times by the second, and turns down a score whose time is not the later one.
GAP = timedelta(seconds=1)
# Longer than a sending can take. With one server there is one sender, and a restart need not wait this out.
_SHARED_LEASE = timedelta(seconds=45)
_FIRST_WAIT_SECONDS, _LONGEST_PAUSE_SECONDS, _LONGEST_RETRY_SECONDS = 1, 30, 300
_CONFLICT, _MOST_CONFLICTS = 409, 5


@dataclass(frozen=True)
class _Sending:
    cell: tuple[int, int]
    url: str
    subject: str
    stamp: datetime
    points: float | None
    out_of: float | None
    submitted_at: datetime | None
    is_new_work: bool
    is_excused: bool
    was_in_doubt: bool

    def as_score(self) -> dict[str, Any]:
        score: dict[str, Any] = {
            "userId": self.subject,
            "timestamp": self.stamp.isoformat(timespec="milliseconds"),
            # Otherwise Canvas counts each change of score as another attempt, made just now and so perhaps late.
            "https://canvas.instructure.com/lti/submission": {"new_submission": self.is_new_work},
        }
        if self.points is None:
            score |= {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
            return score | ({"comment": "Excused."} if self.is_excused else {})
        score |= {"activityProgress": "Completed", "gradingProgress": "FullyGraded"}
        score |= {"scoreGiven": self.points, "scoreMaximum": self.out_of}
        if self.submitted_at:
            score["submission"] = {"submittedAt": self.submitted_at.isoformat(timespec="milliseconds")}
        return score


def platforms_due(session: Session) -> list[int]:
    return list(session.exec(_due(select(Platform.id).select_from(Delivery)).distinct()))


def send_next(database: Database, platform_id: int) -> bool:
    """Sends the cell that has been due longest. False if there is none, or the platform must be left alone."""
    query = _due(select(Delivery, Platform)).where(Platform.id == platform_id).order_by(col(Delivery.due_at)).limit(1)
    with database.read() as session:
        found = session.exec(query).first()
    if found is None:
        return False
    services, sending, failure = Services(database, found[1]), None, None
    try:
        # First, so that nothing slow comes between reading a grade and sending it.
        services.access_token(claims.SCORE_SCOPE)
        with database.write() as session:
            found = session.exec(query).first()
            sending = _begin(session, found[0], _SHARED_LEASE if database.is_shared else GAP) if found else None
        if sending is None:
            return True
        services.post_score(sending.url, sending.as_score())
    except CallFailed as caught:
        failure = caught
    with database.write(is_repeatable=True) as session:
        if platform := session.get(Platform, platform_id):
            _record_health(platform, failure)
        delivery = session.get(Delivery, sending.cell) if sending else None
        if sending and delivery and delivery.stamp == sending.stamp:
            _finish(session, delivery, sending, failure)
        if sending and failure and failure.is_outage:
            _send_to_back(session, line_item_id=sending.cell[0])
    return True


def backoff(failures: int, longest_seconds: float, asked_seconds: float = 0) -> timedelta:
    """How long to wait: twice as long after each failure, and at least as long as the platform asked."""
    doubled = _FIRST_WAIT_SECONDS * 2 ** min(failures - 1, 20)
    return timedelta(seconds=max(min(doubled, longest_seconds), asked_seconds))


def _due(query: Any) -> Any:
    moment = now()
    query = query.join(LineItem, LineItem.id == Delivery.line_item_id).join(Context).join(Platform)
    is_free = or_(col(Delivery.leased_until).is_(None), col(Delivery.leased_until) <= moment)
    return query.where(col(Delivery.due_at) <= moment, Delivery.is_compared, is_free, Platform.paused_until <= moment)


def _begin(session: Session, delivery: Delivery, lease: timedelta) -> _Sending | None:
    """Reads the grade and takes the cell's lease, unless there turns out to be nothing to send."""
    line_item = session.get_one(LineItem, delivery.line_item_id)
    grade = outbox.compare(session, line_item, [delivery]).get(delivery.member_id)
    participant = session.get(Participant, delivery.member_id)
    if delivery.due_at is None or participant is None or line_item.url is None:
        delivery.due_at = None
        return None
    points, out_of = outbox.score_of(grade)
    submitted_at = grade.submitted_at if grade else None
    sending = _Sending(
        cell=(line_item.id, delivery.member_id),
        url=line_item.url,
        subject=participant.subject,
        stamp=max(now(), delivery.stamp + GAP) if delivery.stamp else now(),
        points=points,
        out_of=out_of,
        submitted_at=submitted_at,
        is_new_work=submitted_at not in (None, delivery.submitted_at),
        is_excused=bool(grade and grade.is_excused),
        was_in_doubt=delivery.is_in_doubt,
    )
    delivery.stamp, delivery.leased_until, delivery.is_in_doubt = sending.stamp, now() + lease, True
    return sending


def _finish(session: Session, delivery: Delivery, sending: _Sending, failure: CallFailed | None) -> None:
    delivery.leased_until = sending.stamp + GAP
    if failure is None:
        delivery.points, delivery.out_of, delivery.arrived_at = sending.points, sending.out_of, now()
        delivery.submitted_at = sending.submitted_at or delivery.submitted_at
        delivery.is_in_doubt, delivery.failures, delivery.problem, delivery.is_refused = False, 0, "", False
    elif 300 <= failure.status < 500:
        delivery.is_in_doubt = sending.was_in_doubt
    # The grade may have changed meanwhile.
    line_item = session.get_one(LineItem, delivery.line_item_id)
    grade = outbox.compare(session, line_item, [delivery]).get(delivery.member_id)
    if failure and delivery.due_at and outbox.score_of(grade) == (sending.points, sending.out_of):
        delivery.failures, delivery.problem = delivery.failures + 1, str(failure)
        may_pass = failure.is_outage or (failure.status == _CONFLICT and delivery.failures < _MOST_CONFLICTS)
        # A refused one waits for the next reading of the roster, a change of grade, or an instructor.
        delivery.is_refused = not may_pass
        delivery.due_at = now() + backoff(delivery.failures, _LONGEST_RETRY_SECONDS) if may_pass else None


def _send_to_back(session: Session, line_item_id: int) -> None:
    """Lets other columns go first, since the fault may be this one's alone, as where a course has removed the tool."""
    is_waiting = (col(Delivery.line_item_id) == line_item_id, col(Delivery.due_at) < now())
    session.exec(update(Delivery).where(*is_waiting).values(due_at=now()))


def _record_health(platform: Platform, failure: CallFailed | None) -> None:
    if failure and failure.is_outage:
        platform.failures, platform.problem = platform.failures + 1, str(failure)
        platform.paused_until = now() + backoff(platform.failures, _LONGEST_PAUSE_SECONDS, failure.retry_after)
    else:
        platform.failures, platform.problem = 0, ""
