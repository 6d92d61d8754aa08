"""What has arrived in the platform's gradebook, what is waiting, and what failed and why."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, get_args

from pydantic import BaseModel, Field
from sqlmodel import Session, case, col, func, select

from app.courses.access import Membership
from app.courses.assignments import editing
from app.courses.gradebook import passback
from app.courses.gradebook.passback import CellPassback, Passback, State
from app.courses.people import members
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Course, Member
from app.lms.grades import columns
from app.lms.tables import Context, Delivery, LineItem, Participant, Platform
from app.storage.columns import now

PAGE = 500
_STATES: tuple[State, ...] = get_args(State)
_HAS_POINTS = col(Delivery.points).is_not(None)
# NULL where there has never been anything to send.
_STATE = case(
    (col(Delivery.is_refused), "failed"),
    (col(Delivery.due_at).is_not(None) & (col(Delivery.is_compared) | _HAS_POINTS), "waiting"),
    (_HAS_POINTS, "arrived"),
).label("state")


class ScoreStatus(BaseModel):
    assignment: int
    member: int
    learner: str
    state: State
    problem: str = Field(description="Why it failed, or is still waiting.")
    points: float | None = Field(description="What the LMS last took.")
    out_of: float | None
    arrived_at: datetime | None


class AssignmentStatus(BaseModel):
    id: int
    title: str
    has_column: bool
    awaits_column: bool
    counts: dict[State, int]


class LinkStatus(BaseModel):
    platform: str
    context: str = Field(description="The course's title in the LMS.")
    problem: str = Field(description="Why the LMS takes no scores just now.")
    has_roster: bool = Field(description="Whether the LMS lets its roster be read.")
    synced_at: datetime | None = Field(description="When its roster and columns were last read.")
    sync_problem: str
    is_syncing: bool
    unknown_learners: int = Field(description="Learners here who have yet to be matched with someone in the LMS.")
    assignments: list[AssignmentStatus]


def of_link(session: Session, membership: Membership, context: Context) -> LinkStatus:
    platform, counts = session.get_one(Platform, context.platform_id), _counts(session, membership)
    line_items = columns.of_course(session, context.course_id)
    is_known = select(Participant).where(Participant.member_id == Member.id).exists()
    return LinkStatus(
        platform=platform.name,
        context=context.title,
        problem=platform.problem if _total(counts, "waiting") else "",
        has_roster=bool(context.memberships_url),
        synced_at=context.synced_at,
        sync_problem=context.problem,
        is_syncing=context.sync_due_at is not None and context.sync_due_at <= now(),
        unknown_learners=session.exec(select(func.count(col(Member.id))).where(*_seen(membership), ~is_known)).one(),
        assignments=[
            AssignmentStatus(
                id=each.id,
                title=each.title,
                has_column=any(item.url for item in line_items if item.assignment_id == each.id),
                awaits_column=any(not item.url for item in line_items if item.assignment_id == each.id),
                counts={state: counts.get((each.id, state), 0) for state in _STATES},
            )
            for each in editing.listed(session, context.course_id)
        ],
    )


def scores(
    session: Session, membership: Membership, context: Context, states: Collection[State], page: int = 1
) -> list[ScoreStatus]:
    """One page of the cells in these states, failed ones first."""
    outage = session.get_one(Platform, context.platform_id).problem
    query = _cells(membership, LineItem.assignment_id, Member, Delivery, _STATE).where(_STATE.in_(states))
    query = query.order_by(col(Delivery.is_refused).desc(), Delivery.line_item_id, Member.id)
    return [
        ScoreStatus(
            assignment=assignment_id,
            member=member.id,
            learner=member.label,
            state=state,
            problem=_problem(state, delivery.problem, outage),
            **delivery.model_dump(include={"points", "out_of", "arrived_at"}),
        )
        for assignment_id, member, delivery, state in session.exec(query.offset((page - 1) * PAGE).limit(PAGE))
    ]


@passback.supply
def for_gradebook(session: Session, membership: Membership, member_ids: Collection[int]) -> Passback | None:
    context = session.get(Context, membership.course.id)
    if context is None:
        return None
    platform, counts = session.get_one(Platform, context.platform_id), _counts(session, membership)
    query = _cells(membership, Member.id, LineItem.assignment_id, _STATE, Delivery.problem)
    # Where an assignment has two columns, the worse news comes last and stays.
    rows = sorted(session.exec(query.where(col(Member.id).in_(member_ids))), key=lambda row: _STATES.index(row[2]))
    totals = {state: _total(counts, state) for state in _STATES}
    return Passback(
        platform.name,
        totals,
        (platform.problem if totals["waiting"] else "") or context.problem,
        {(row[0], row[1]): CellPassback(row[2], _problem(row[2], row[3], platform.problem)) for row in rows},
    )


def export(session: Session, user_id: str) -> list[dict[str, Any]]:
    """Who a user is in each LMS course, and the scores that it holds from here."""
    places = select(Participant, Course.title).select_from(Participant).join(Member).join(Course)
    arrived = select(Assignment.title, Delivery).select_from(Delivery).join(LineItem).join(Assignment)
    return [
        {
            "course": title,
            "subject": participant.subject,
            # Not the points, which may have been withheld since.
            "sent": [
                {"assignment": assignment, **delivery.model_dump(mode="json", include={"arrived_at"})}
                for assignment, delivery in session.exec(
                    arrived.where(Delivery.member_id == participant.member_id, _HAS_POINTS)
                )
            ],
        }
        for participant, title in session.exec(places.where(Member.user_id == user_id)).all()
    ]


def _seen(membership: Membership) -> list[Any]:
    return [*members.active(membership.course.id, teaching=False), *membership.visible]


def _cells(membership: Membership, *selected: Any) -> Any:
    query = select(*selected).select_from(Delivery).join(LineItem).join(Member, Member.id == Delivery.member_id)
    return query.where(*_seen(membership), _STATE.is_not(None))


def _counts(session: Session, membership: Membership) -> dict[tuple[int, State], int]:
    cells = _cells(membership, LineItem.assignment_id, _STATE).subquery()
    query = select(cells.c.assignment_id, cells.c.state, func.count()).group_by(cells.c.assignment_id, cells.c.state)
    return {(assignment_id, state): count for assignment_id, state, count in session.exec(query)}


def _total(counts: dict[tuple[int, State], int], state: State) -> int:
    return sum(count for (_, each), count in counts.items() if each == state)


def _problem(state: State, own: str, outage: str) -> str:
    return own or (outage if state == "waiting" else "")
