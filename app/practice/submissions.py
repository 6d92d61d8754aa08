"""Takes submissions in, and reads them back."""

import asyncio
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import Depends, Request
from pydantic import BaseModel, Field
from sqlalchemy import bindparam
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, select
from starlette.concurrency import run_in_threadpool

from app.accounts.identity import Caller, CurrentCaller, writer_id
from app.accounts.tables import User
from app.errors import Refusal
from app.practice import faults, figures
from app.practice.access import CodeBody, admit_grading, admit_save, checked_code, lane_of, policy_on
from app.site import CurrentSite, Site
from app.submissions import backlog, missing_packages, searches
from app.submissions.fair_queue import Lane
from app.submissions.policy import Policy
from app.submissions.services import Sender
from app.submissions.tables import Result, Submission, is_withheld
from app.web.parameters import RowId
from graders import Report
from graders.spec import Exercise

_SAME_REQUEST = ("user_id", "exercise_id", "request_key", "code")
_SENT_BEFORE = select(Submission.id).filter_by(**{name: bindparam(name) for name in _SAME_REQUEST})
_IS_WITHHELD = select(is_withheld(bindparam("submission")))


class SubmissionBody(CodeBody):
    key: str | None = Field(
        None, pattern=r"^[ -~]{1,64}$", description="The same key and code, sent again, give the same submission."
    )


class _Stored(BaseModel):
    id: int
    exercise_id: str
    created_at: datetime
    code: str


class Queued(_Stored):
    status: Literal["queued"] = "queued"
    place: int = Field(description="Among the submissions that wait, by arrival.")
    is_exercise_missing: bool = Field(False, description="It is graded once the site has its exercise again.")


class Received(_Stored):
    """All that its owner is told of a submission while an assignment withholds its result."""

    status: Literal["received"] = "received"


class Graded(Report, _Stored):
    search: faults.SearchView | None = Field(None, description="Null where there is no fault to search for.")


SubmissionView = Graded | Queued | Received


@dataclass(frozen=True)
class Arrival:
    """A submission that has passed its checks, and has yet to be stored."""

    caller: Caller
    lane: Lane
    policy: Policy
    exercise: Exercise
    code: str
    key: str | None
    at: datetime


async def _arrival(
    request: Request, site: CurrentSite, caller: CurrentCaller, exercise_id: str, body: SubmissionBody
) -> Arrival:
    # Called, and not named as dependencies: FastAPI would walk each one's own again, for every submission.
    await admit_save(site, caller)
    policy = await policy_on(request, site, caller, exercise_id)
    lane = await admit_grading(site, caller)
    exercise = site.library.required(exercise_id).exercise
    await missing_packages.refuse_if_missing(site.grader, exercise)
    return Arrival(caller, lane, policy, exercise, checked_code(body.code), body.key, request.state.received_at)


Arriving = Annotated[Arrival, Depends(_arrival)]


async def submit(site: Site, arrival: Arrival, patience: float) -> SubmissionView:
    """Stores a submission, and waits `patience` seconds for its verdict.

    The submission is on disk before grading starts, and is graded whether or not the caller waits. One whose
    result is withheld is answered at once, since the time that grading takes would tell something.
    """
    stored, future, is_held = await run_in_threadpool(_store_and_queue, site, arrival)
    if is_held:
        return Received(**_fields(stored))
    if future:
        done, _ = await asyncio.wait([asyncio.wrap_future(future)], timeout=patience)
        report = future.result() if done else None
        # The usual two outcomes need not be read back, unless an answer may have its mark already.
        if report and report.points_awaiting_marking and arrival.policy.course_ids:
            report = None
        if report and report.status == "accepted":
            return Graded.model_construct(**_fields(stored), **vars(report))
        if report and (searches.FOR_LEARNER, stored.id) in site.searches_in_hand:
            if arrival.policy.course_ids:
                report = await run_in_threadpool(site.coursework.advised, site, stored, report)
            search = faults.SearchView(state="under_way")
            return Graded.model_construct(**_fields(stored), **vars(report), search=search)
    try:
        return await run_in_threadpool(view, site, stored)
    except SQLAlchemyError:  # It is stored, and an error now would tell its sender otherwise.
        return Queued(**_fields(stored), place=1)


def view(site: Site, stored: Submission, staff: User | None = None, lane: Lane | None = None) -> SubmissionView:
    """A submission as its owner sees it, or one of their `staff`. Given a `lane`, it starts a missing search."""
    with site.database.read() as session:
        if not staff and session.exec(_IS_WITHHELD, params={"submission": stored.id}).one():
            return Received(**_fields(stored))
        if (result := session.get(Result, stored.id)) is None:
            place, is_missing = backlog.place(site, session, stored.id), stored.exercise_id not in site.library.entries
            return Queued(**_fields(stored), place=place, is_exercise_missing=is_missing)
        report = Report.model_validate_json(result.report)
        report = site.coursework.report_with_marks(session, stored.id, report, for_staff=staff is not None)
    report, search = faults.located(site, stored, result, report, staff, lane)
    return Graded(**_fields(stored), **dict(site.coursework.advised(site, stored, report)), search=search)


@dataclass(frozen=True)
class OpenedSubmission:
    stored: Submission
    # Its owner, where the reader is their instructor.
    learner: Sender | None
    caller: Caller


def opened_view(site: Site, opened: OpenedSubmission, *, starts_search: bool = True) -> SubmissionView:
    staff = opened.caller.user if opened.learner else None
    return view(site, opened.stored, staff, lane_of(opened.caller) if starts_search else None)


def open_for(site: Site, caller: Caller, submission_id: int) -> OpenedSubmission:
    with site.database.read() as session:
        if stored := session.get(Submission, submission_id):
            if stored.user_id == caller.user.id:
                return OpenedSubmission(stored, None, caller)
            is_public = stored.exercise_id in site.library.public.exercises
            if not caller.is_guest and (
                learner := site.coursework.sender(session, caller.user.id, stored, is_public=is_public)
            ):
                return OpenedSubmission(stored, learner, caller)
    raise Refusal(404, "There is no such submission of yours.")


def _readable(site: CurrentSite, caller: CurrentCaller, submission_id: RowId) -> OpenedSubmission:
    return open_for(site, caller, submission_id)


Readable = Annotated[OpenedSubmission, Depends(_readable)]


def _store_and_queue(site: Site, arrival: Arrival) -> tuple[Submission, Future[Report | None] | None, bool]:
    """Stores and queues a submission, and says whether its result is withheld.

    One transaction also charges its attempt, so that two cannot share one.
    """
    with site.database.write() as session:
        stored = Submission(
            user_id=writer_id(session, arrival.caller),
            exercise_id=arrival.exercise.id,
            code=arrival.code,
            request_key=arrival.key,
            created_at=arrival.at,
        )
        if arrival.key and (earlier := _sent_before(session, stored)):
            return earlier, None, False
        figures.require_stored(session, arrival.exercise, stored.user_id, stored.code)
        backlog.store(site, session, stored)
        # A guest's work never counts, even if they have signed in while it was on its way.
        is_held = not arrival.caller.is_guest and site.coursework.record_attempt(session, stored)
    return stored, backlog.enqueue(site, arrival.lane, stored, arrival.policy), is_held


def _sent_before(session: Session, new: Submission) -> Submission | None:
    found = session.connection().scalar(_SENT_BEFORE, new.model_dump(include=set(_SAME_REQUEST)))
    return session.get(Submission, found) if found else None


def _fields(stored: Submission) -> dict[str, Any]:
    return {name: getattr(stored, name) for name in _Stored.model_fields}
