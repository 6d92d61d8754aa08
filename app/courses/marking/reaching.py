"""Who may reach which answer, submission and thread, as dependencies that marking's routes name."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends
from sqlmodel import Session, col, select

from app.courses.access import CanSeeWork, InCourse, Membership
from app.courses.marking import parts
from app.courses.marking.marks import RandomId
from app.courses.marking.parts import HandPart
from app.courses.marking.threads import Sent
from app.courses.tables.attempts import Attempt
from app.courses.tables.marking import Answer, Thread
from app.courses.tables.people import Member
from app.errors import Refusal
from app.site import CurrentSite, Site
from app.submissions.tables import Submission, is_withheld
from app.web.parameters import RowId


@dataclass(frozen=True)
class Opened:
    answer: Answer
    part: HandPart

    @property
    def address(self) -> str:
        return answer_address(self.part.course_id, self.answer.id)


def answer_address(course_id: int, answer_id: str) -> str:
    return f"/courses/{course_id}/marking/answers/{answer_id}"


def _part(site: CurrentSite, membership: CanSeeWork, exercise_id: str, variable: str) -> HandPart:
    with site.database.read() as session:
        return parts.required(session, site.library, membership.course.id, exercise_id, variable)


def _answer(site: CurrentSite, membership: CanSeeWork, answer_id: RandomId) -> Opened:
    with site.database.read() as session:
        answer = session.get(Answer, answer_id)
        if answer is None or not membership.sees(session, answer.member_id):
            raise Refusal(404, "This course has no such answer.")
    return Opened(answer, _part(site, membership, answer.exercise_id, answer.variable))


OwnPart = Annotated[HandPart, Depends(_part)]
OwnAnswer = Annotated[Opened, Depends(_answer)]


def _sent(session: Session, *conditions: Any) -> Sent | None:
    found = session.exec(select(Attempt, Submission).join(Submission).join(Member).where(*conditions)).first()
    return Sent(*found) if found else None


def _for_staff(site: Site, membership: Membership, condition: Any) -> Sent:
    """As for the submission's own page: it is a present learner's, and no secret of another course's."""
    is_present = (Member.role == "learner", col(Member.is_active))
    with site.database.read() as session:
        sent = _sent(session, condition, *membership.visible, *is_present)
        exercise_id = sent and sent.attempt.exercise_id
        if sent and (
            exercise_id in site.library.public.exercises or exercise_id in parts.assigned(session, membership.course.id)
        ):
            return sent
    raise Refusal(404, "This course has no such submission.")


def _for_learner(site: Site, membership: Membership, condition: Any) -> Sent:
    is_theirs = (Attempt.member_id == membership.member.id, Submission.user_id == membership.member.user_id)
    with site.database.read() as session:
        if sent := _sent(session, condition, *is_theirs, ~is_withheld(Submission.id)):
            return sent
    raise Refusal(404, "There is no such feedback of yours. What an assignment withholds appears on its release.")


def _has_thread(thread_id: str) -> Any:
    return col(Attempt.id).in_(select(Thread.attempt_id).where(Thread.id == thread_id))


def _learners_submission(site: CurrentSite, membership: CanSeeWork, submission_id: RowId) -> Sent:
    return _for_staff(site, membership, Submission.id == submission_id)


def _answers_submission(site: CurrentSite, membership: CanSeeWork, opened: OwnAnswer, number: RowId) -> Sent:
    """One of the submissions by an answer's author, under an address that does not tell who that is."""
    theirs = select(Attempt.id).filter_by(member_id=opened.answer.member_id, exercise_id=opened.answer.exercise_id)
    chosen = theirs.order_by(col(Attempt.id)).offset(number - 1).limit(1).correlate(None).scalar_subquery()
    return _for_staff(site, membership, Attempt.id == chosen)


def _learners_thread(site: CurrentSite, membership: CanSeeWork, thread_id: RandomId) -> Sent:
    return _for_staff(site, membership, _has_thread(thread_id))


def _own_submission(site: CurrentSite, membership: InCourse, submission_id: RowId) -> Sent:
    return _for_learner(site, membership, Submission.id == submission_id)


def _own_thread(site: CurrentSite, membership: InCourse, thread_id: RandomId) -> Sent:
    return _for_learner(site, membership, _has_thread(thread_id))


# Each gives a submission: for staff, by its id, by an answer or by a thread; and for its learner.
LearnersSubmission = Annotated[Sent, Depends(_learners_submission)]
AnswersSubmission = Annotated[Sent, Depends(_answers_submission)]
LearnersThread = Annotated[Sent, Depends(_learners_thread)]
OwnSubmission = Annotated[Sent, Depends(_own_submission)]
OwnThread = Annotated[Sent, Depends(_own_thread)]
