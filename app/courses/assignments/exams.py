"""Starts a learner's timer, and releases withheld results."""

from collections import Counter

from sqlmodel import Session, col, func, select

from app import numbers
from app.courses.access import Membership
from app.courses.people import members
from app.courses.people.scope import Scope
from app.courses.scoring import ledger, prospects, work
from app.courses.scoring.rules import ScoringRules
from app.courses.tables.assignments import Assignment, Sitting
from app.courses.tables.people import Member, can
from app.errors import Refusal
from app.site import Site
from app.storage.columns import now
from app.submissions.tables import Result, Withholding
from app.web.forms import SentForm


def start(site: Site, membership: Membership, assignment_id: int) -> None:
    """Starts the caller's timer. Starting again, from any tab or device, changes nothing."""
    member = membership.member
    with site.database.write() as session:
        rules = _own_rules(session, member, assignment_id)
        if rules.terms.time_limit is None:
            raise Refusal(409, "This assignment has no timer. Its exercises are open already.")
        if not rules.awaits_start:
            return
        if not rules.credit(now()):
            raise Refusal(409, "This assignment has closed, so you can no longer start it.")
        session.add(
            Sitting(assignment_id=assignment_id, member_id=member.id, started_after=ledger.last_attempt_id(session))
        )
        membership.record(session, f"Started “{session.get_one(Assignment, assignment_id).title}”.", member)


def timers(session: Session, scope: Scope, assignment: Assignment) -> list[tuple[Member, ScoringRules]]:
    """The learners in scope who have started their timer, each with their own rules."""
    query = select(Member).join(Sitting).where(Sitting.assignment_id == assignment.id, *scope.learners)
    started = session.exec(query.order_by(col(Member.email))).all() if assignment.time_limit else []
    rules = work.rules_in(session, assignment.id, [each.id for each in started])
    return [(each, rules[each.id]) for each in started]


def release(site: Site, membership: Membership, assignment_id: int, sent: SentForm | None = None) -> None:
    """Shows learners their results, unless that has been done already."""
    with site.database.write() as session:
        assignment = session.get(Assignment, assignment_id)
        if assignment is None or not assignment.withholds_results:
            raise Refusal(409, "This assignment does not withhold results.")
        if assignment.is_withheld:
            release_in(session, membership, assignment, sent)


def release_in(session: Session, membership: Membership, assignment: Assignment, sent: SentForm | None) -> None:
    """Releases results within a transaction. From a form, it asks first."""
    if sent:
        question = "Release the results? Learners will see their verdicts and scores at once."
        if count := _still_working(session, assignment):
            question += f" It is still open to {numbers.counted(count, 'learner')}, who can then submit again."
        if count := _grader_errors(session, assignment):
            question += f" {numbers.counted(count, 'submission')} could not be graded, which a regrade may mend."
        sent.confirm(question)
    assignment.released_at = now()
    ledger.release(session, assignment.id)
    membership.record(session, f"Released the results of “{assignment.title}”.")


def _still_working(session: Session, assignment: Assignment) -> int:
    """How many learners can still send work that counts, if they have all their slip days."""
    learners = session.exec(select(Member.id).where(*members.active(assignment.course_id, teaching=False))).all()
    return sum(
        not rules.terms.is_excused and prospects.lateness(rules, Counter(), now()).credit > 0
        for rules in work.rules_in(session, assignment.id, learners).values()
    )


def _grader_errors(session: Session, assignment: Assignment) -> int:
    held = select(func.count()).select_from(Withholding).where(Withholding.assignment_id == assignment.id)
    graded = held.join(Result, col(Result.submission_id) == Withholding.submission_id)
    return session.exec(graded.where(Result.status == "grader_error")).one()


def _own_rules(session: Session, member: Member, assignment_id: int) -> ScoringRules:
    rules = work.rules_for(session, [member.id], assignment_id).get((member.id, assignment_id))
    if rules and not can(member, "learn"):
        raise Refusal(403, "Only a learner has a timer. You can open its exercises at any time.")
    if rules is None or not rules.has_opened(now()):
        raise Refusal(404, "This course has no such assignment.")
    return rules
