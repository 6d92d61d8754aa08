"""Shows what the search for a submission's fault has found, as far as its reader may see it.

Nothing locked leaves this module: the place can be locked, the kind of slip is a hint, and the repair is a solution.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from app.accounts.tables import User
from app.library.entries import ExerciseEntry
from app.practice import access, unlocks
from app.site import Site
from app.submissions import searches
from app.submissions.fair_queue import Lane
from app.submissions.policy import Policy
from app.submissions.tables import OpenedSlip, Result, Submission
from graders import LocatedFault, Report


class SearchView(BaseModel):
    """The search for a wrong submission's fault."""

    state: Literal["under_way", "done", "skipped", "given_up", "locked"]
    message: str | None = Field(None, description="What it has shown, if anything. It is in `feedback` too.")
    has_slip: bool = Field(False, description="Whether the kind of slip can be asked for.")
    slip: str | None = Field(None, description="The kind of slip, once it has been asked for.")
    has_repair: bool = False
    repaired: str | None = Field(None, description="The code with the slip mended, once the solution is open.")


@dataclass(frozen=True)
class _Rights:
    """What one reader gets of a submission's search. The defaults are those of staff."""

    kind: str = searches.FOR_STAFF
    show_lines: bool = True
    allows_hints: bool = True
    is_slip_open: bool = True
    is_solution_open: bool = True


def located(
    site: Site, stored: Submission, result: Result, report: Report, staff: User | None, lane: Lane | None
) -> tuple[Report, SearchView | None]:
    """The report with its fault marked, and the search, for the owner or for one of their `staff`.

    Given a `lane`, it starts a search that is missing.
    """
    entry = site.library.entries.get(stored.exercise_id)
    if entry is None or not report.is_worth_searching(stored.code, entry.exercise.spec.starter):
        return report, None
    with site.database.read() as session:
        reader = staff or session.get(User, stored.user_id)
        policy = Policy() if staff else site.coursework.policy_for(session, stored.user_id, entry.id)
        if reader is None or not access.may_open(site, session, reader, policy, entry):
            return report, None
        if not policy.allows("locating"):
            return report, SearchView(state="locked")
        rights = _Rights() if staff else _owners_rights(session, stored, entry, policy)
        # In this order, a search that ends meanwhile is seen by one of the two.
        is_under_way = searches.is_under_way(session, rights.kind, stored.id)
        search = searches.current(session, entry, result, show_lines=rights.show_lines)
    if search is None:
        is_under_way = is_under_way or (lane is not None and searches.ask(site, lane, rights.kind, stored))
        return report, SearchView(state="under_way" if is_under_way else "skipped")
    if search.fault is None:
        return report, SearchView(state="given_up" if search.gave_up_at else "done")
    fault = LocatedFault.model_validate_json(search.fault)
    return report.with_fault(fault), _view(fault, rights)


def exported(session: Session, stored: Submission, entry: ExerciseEntry, policy: Policy) -> dict[str, Any] | None:
    """As much of a submission's search as its owner can see on its page."""
    result = session.get(Result, stored.id)
    if result is None or not policy.allows("locating") or not (entry.is_public or policy.course_ids):
        return None
    rights = _owners_rights(session, stored, entry, policy)
    search = searches.current(session, entry, result, show_lines=rights.show_lines)
    if search is None or search.fault is None:
        return None
    fault = LocatedFault.model_validate_json(search.fault)
    return fault.model_dump(include={"marks"}) | _view(fault, rights).model_dump(include={"slip", "repaired"})


def count_as_hint(site: Site, stored: Submission) -> None:
    """Opens a submission's kind of slip to its owner. Doing it again changes nothing."""
    with site.database.write() as session:
        if session.get(Submission, stored.id):
            session.merge(OpenedSlip(submission_id=stored.id))


def slips_opened(session: Session, by: Any, *conditions: ColumnElement[bool]) -> Counter[str]:
    """How many slips have been opened, for each value of one of Submission's columns."""
    query = select(by, func.count()).select_from(OpenedSlip).join(Submission).where(*conditions).group_by(col(by))
    return Counter(dict(session.exec(query).all()))


def _owners_rights(session: Session, stored: Submission, entry: ExerciseEntry, policy: Policy) -> _Rights:
    return _Rights(
        kind=searches.FOR_LEARNER,
        show_lines=policy.shows_lines(entry),
        allows_hints=policy.allows("hints"),
        is_slip_open=session.get(OpenedSlip, stored.id) is not None,
        is_solution_open=unlocks.is_solution_open(session, stored.user_id, entry.exercise, policy),
    )


def _view(fault: LocatedFault, rights: _Rights) -> SearchView:
    slip = fault.slip if rights.allows_hints else None
    return SearchView(
        state="done",
        message=fault.marks[0].message,
        has_slip=slip is not None,
        slip=slip if rights.is_slip_open else None,
        has_repair=fault.repaired is not None,
        repaired=fault.repaired if rights.is_solution_open else None,
    )
