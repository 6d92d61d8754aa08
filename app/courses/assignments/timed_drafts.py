"""Hands in what a learner had typed and not submitted when their timer ran out.

They did not choose to send it. So it uses no attempt, and counts only where it earns more than what they did submit.
"""

from collections import defaultdict

from sqlmodel import Session, col, delete, select

from app.courses.scoring import ledger, policy, work
from app.courses.scoring.assigned import assigned_to
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import LogEntry
from app.courses.tables.timed_drafts import TimedDraft
from app.site import Site
from app.storage.columns import now
from app.submissions import backlog
from app.submissions.fair_queue import Lane
from app.submissions.tables import Submission


def keep(session: Session, user_id: str, exercise_id: str, code: str) -> None:
    """Keeps a draft that has just been saved, for each timer of theirs that is running on its exercise."""
    moment = now()
    for each in assigned_to(session, user_id, exercise_id, moment):
        if (ends := each.rules.timer_ends) and moment <= ends:
            draft = TimedDraft(
                assignment_id=each.rules.assignment_id,
                member_id=each.member_id,
                exercise_id=exercise_id,
                user_id=user_id,
                saved_at=moment,
                code=code,
            )
            session.merge(draft)


def sweep(site: Site) -> None:
    """Hands in the drafts of every timer that has run out."""
    waiting: dict[int, list[int]] = defaultdict(list)
    with site.database.read() as session:
        for assignment_id, member_id in session.exec(select(TimedDraft.assignment_id, TimedDraft.member_id).distinct()):
            waiting[assignment_id].append(member_id)
        ended = [
            (member_id, assignment_id)
            for assignment_id, member_ids in waiting.items()
            for member_id, rules in work.rules_in(session, assignment_id, member_ids).items()
            if rules.timer_ends is None or rules.timer_ends < now()
        ]
    for member_id, assignment_id in ended:
        with site.database.write() as session:
            stored = _hand_in(site, session, member_id, assignment_id)
            policies = [policy.policy_for(session, each.user_id, each.exercise_id) for each in stored]
        for submission, its_policy in zip(stored, policies, strict=True):
            backlog.enqueue(site, Lane(submission.user_id, submission.user_id), submission, its_policy)


def _hand_in(site: Site, session: Session, member_id: int, assignment_id: int) -> list[Submission]:
    """Stores one learner's drafts as submissions, dated when they were saved."""
    theirs = {"member_id": member_id, "assignment_id": assignment_id}
    drafts = session.exec(select(TimedDraft).filter_by(**theirs)).all()
    # Another server may have been quicker.
    if not session.exec(delete(TimedDraft).filter_by(**theirs)).rowcount:
        return []
    stored = []
    for draft in filter(lambda each: _is_unsent(session, each), drafts):
        submission = Submission(
            **draft.model_dump(include={"user_id", "exercise_id", "code"}), created_at=draft.saved_at
        )
        backlog.store(site, session, submission)
        ledger.record_attempt(session, submission, is_draft=True)
        assignment = session.get_one(Assignment, assignment_id)
        text = f"“{assignment.title}”, {draft.exercise_id}: handed in the draft when the time was up."
        session.add(LogEntry(course_id=assignment.course_id, member_id=member_id, actor="The timer", text=text))
        stored.append(submission)
    return stored


def _is_unsent(session: Session, draft: TimedDraft) -> bool:
    """Whether it is still wanted, and is newer than and different from the last submission within the time."""
    assigned = assigned_to(session, draft.user_id, draft.exercise_id, now())
    rules = next((each.rules for each in assigned if each.rules.assignment_id == draft.assignment_id), None)
    if not (rules and rules.timer_ends) or rules.terms.archived_at:
        return False
    sent = select(Submission).filter_by(user_id=draft.user_id, exercise_id=draft.exercise_id)
    in_time = sent.where(col(Submission.created_at).between(rules.terms.started_at, rules.timer_ends))
    last = session.exec(in_time.order_by(col(Submission.id).desc()).limit(1)).first()
    return last is None or (last.created_at <= draft.saved_at and last.code != draft.code)
