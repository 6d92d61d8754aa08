"""What a member of staff is shown of a comparison: only those pairs of which they may see both learners."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlmodel import Session, and_, col, select

from app.courses import private_exercises
from app.courses.people.scope import Scope
from app.courses.similarity import passages
from app.courses.similarity.fingerprints import Reader
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.people import Member
from app.courses.tables.similarity import CrowdMember, Likeness
from app.errors import Refusal
from app.site import Site
from app.submissions.tables import Submission
from graders import without_answers


class Finding(NamedTuple):
    exercise_id: str
    score: float
    # Two of each, or one where it is the solution.
    learners: list[Member]
    submission_ids: list[int]


class Crowd(NamedTuple):
    """Many learners who have the same long program."""

    exercise_id: str
    # Those in scope, the first to send it first.
    learners: list[Member]
    submission_ids: list[int]


@dataclass(frozen=True)
class Side:
    """One of two programs that are shown together. The solution has no learner and no submission."""

    code: str
    learner: Member | None = None
    submission: Submission | None = None


@dataclass(frozen=True)
class SideBySide:
    finding: Finding
    sides: list[Side]
    passages: list[passages.Passage]


def listed(session: Session, scope: Scope, assignment: Assignment, *conditions: Any) -> list[Finding]:
    """The most alike first. An assistant sees both learners or nothing; a choice of section needs only one in it."""
    visible = {each.id: each for each in session.exec(select(Member).where(*Scope(scope.membership, []).learners))}
    chosen = set(session.exec(select(Member.id).where(*scope.learners)))
    is_assigned = and_(Item.assignment_id == Likeness.assignment_id, Item.exercise_id == Likeness.exercise_id)
    query = select(Likeness).join(Item, is_assigned).where(Likeness.assignment_id == assignment.id, *conditions)
    found = []
    for row in session.connection().execute(query.order_by(col(Likeness.score).desc(), col(Likeness.id))):
        member_ids = [each for each in (row.member_id, row.other_member_id) if each]
        submission_ids = [each for each in (row.submission_id, row.other_submission_id) if each]
        if all(each in visible for each in member_ids) and chosen.intersection(member_ids):
            found.append(Finding(row.exercise_id, row.score, [visible[each] for each in member_ids], submission_ids))
    return found


def pairs(session: Session, scope: Scope, assignment: Assignment) -> list[Finding]:
    return listed(session, scope, assignment, col(Likeness.other_member_id).is_not(None))


def solutions(session: Session, scope: Scope, assignment: Assignment) -> list[Finding]:
    return listed(session, scope, assignment, col(Likeness.other_member_id).is_(None))


def crowds(session: Session, scope: Scope, assignment: Assignment) -> list[Crowd]:
    is_assigned = and_(Item.assignment_id == CrowdMember.assignment_id, Item.exercise_id == CrowdMember.exercise_id)
    query = select(CrowdMember, Member).join(Member).join(Item, is_assigned)
    query = query.where(CrowdMember.assignment_id == assignment.id, *scope.learners)
    found: dict[tuple[str, int], Crowd] = {}
    for row, learner in session.exec(query.order_by(col(CrowdMember.submission_id))):
        crowd = found.setdefault((row.exercise_id, row.crowd), Crowd(row.exercise_id, [], []))
        crowd.learners.append(learner)
        crowd.submission_ids.append(row.submission_id)
    return sorted(found.values(), key=lambda each: -len(each.learners))


def side_by_side(site: Site, scope: Scope, assignment: Assignment, submission_id: int, other: int | None) -> SideBySide:
    """A pair that was found; or, with no `other`, a submission beside the solution."""
    with site.database.read() as session:
        its_row = (Likeness.submission_id == submission_id, Likeness.other_submission_id == other)
        finding = next(iter(listed(session, scope, assignment, *its_row)), None)
        if finding is None:
            raise Refusal(404, "There is no such pair. Newer work may have taken its place in the list.")
        spec = site.library.required(finding.exercise_id).exercise.spec
        sent = [session.get_one(Submission, each) for each in finding.submission_ids]
        sides = [Side(without_answers(each.code), by, each) for each, by in zip(sent, finding.learners, strict=True)]
        if other is None:
            private_exercises.require_use(session, site.library, assignment.course_id, finding.exercise_id)
            sides.append(Side(spec.solution))
    reader = Reader.of(spec)
    return SideBySide(finding, sides, passages.shared(*(reader.pieces(each.code) for each in sides)))
