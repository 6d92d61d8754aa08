"""Whether anyone can still send work to an assignment. Until none can, the class's private results stay with staff."""

from sqlmodel import Session, select

from app.courses.people import members
from app.courses.scoring import work
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Member
from app.storage.columns import now


def is_closed_for_all(session: Session, assignment: Assignment) -> bool:
    learners = session.exec(select(Member.id).where(*members.active(assignment.course_id, teaching=False))).all()
    moment = now()
    has_closed = bool(learners) and all(
        rules.terms.is_excused or rules.has_closed(moment)
        for rules in work.rules_in(session, assignment.id, learners).values()
    )
    # Another assignment with the same challenge may still be open to some of them.
    works = (work.load(session, some, work.FOR_LEARNER, assignment_id=assignment.id) for some in work.batches(learners))
    return has_closed and not any(
        each.is_provisional and not each.rules.terms.is_excused for some in works for each in some
    )
