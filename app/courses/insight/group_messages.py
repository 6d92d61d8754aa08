"""What instructors tell a group of wrong submissions.

A message belongs to a signature, and is added whenever a report is read. So grouping and telling cannot disagree,
earlier submissions get it too, an edit shows at once, and no learner's code is kept.
"""

from sqlalchemy import bindparam
from sqlmodel import Session, col, or_, select, update

from app.courses.access import Membership
from app.courses.insight import groups
from app.courses.tables.assignments import Assignment, Item, opened_by
from app.courses.tables.insight import GroupMessage
from app.courses.tables.people import Member, who_can
from app.courses.tables.standings import GroupMember
from app.errors import Refusal
from app.storage.columns import now
from app.submissions.services import GradingServices
from app.submissions.tables import Submission
from app.web.forms import SentForm
from graders import Report, mistake_signature, signature_basis
from graders.spec import Exercise

_IN_USE = (
    select(GroupMessage)
    .where(GroupMessage.exercise_id == bindparam("exercise"), ~col(GroupMessage.is_in_exercise))
    .order_by(col(GroupMessage.id))
)
_OF_COURSE = _IN_USE.where(GroupMessage.course_id == bindparam("course"))
_FOR_LEARNER = _IN_USE.where(
    col(GroupMessage.course_id).in_(
        select(Member.course_id)
        .join(Assignment, col(Assignment.course_id) == Member.course_id)
        .join(Item)
        .where(Member.user_id == bindparam("user"), col(Member.is_active), who_can("learn"))
        .where(Item.exercise_id == bindparam("exercise"), opened_by(bindparam("now")))
    )
)


def advised(services: GradingServices, submission: Submission, report: Report) -> Report:
    entry = services.library.entries.get(submission.exercise_id)
    if report.status == "accepted" or entry is None:
        return report
    with services.database.read() as session:
        messages = session.exec(_FOR_LEARNER, params={"exercise": entry.id, "user": submission.user_id, "now": now()})
        if not (theirs := list(messages)):
            return report
        signature, _ = groups.latest(session, entry.exercise, submission.id)
    matching = (each for each in _followed(services, entry.exercise, theirs) if each.signature == signature)
    told = [each.message for each in matching if is_in_use(entry.exercise, each)]
    if not told:
        return report
    return report.model_copy(update={"feedback": list(dict.fromkeys(told + report.feedback)), "diagnosed": True})


def of_course(services: GradingServices, course_id: int, exercise: Exercise) -> list[GroupMessage]:
    with services.database.read() as session:
        messages = list(session.exec(_OF_COURSE, params={"exercise": exercise.id, "course": course_id}))
    return _followed(services, exercise, messages)


def follow_all(services: GradingServices) -> None:
    """Moves every message to its group's new signature while its sample's author still has an account."""
    with services.database.read() as session:
        messages = session.exec(select(GroupMessage).where(~col(GroupMessage.is_in_exercise))).all()
    for message in messages:
        if (entry := services.library.entries.get(message.exercise_id)) and not services.scheduler.is_stopping:
            _followed(services, entry.exercise, [message])


def is_in_use(exercise: Exercise, message: GroupMessage) -> bool:
    """Whether a submission to the exercise as it now is could still get this message."""
    basis = signature_basis(exercise)
    return message.signature.startswith(basis) and message.signature != basis


def add(services: GradingServices, membership: Membership, item: Item, signature: str, text: str) -> None:
    exercise, course_id = services.library.required(item.exercise_id).exercise, membership.course.id
    message = GroupMessage(course_id=course_id, exercise_id=exercise.id, signature=signature, message=text)
    with services.database.write() as session:
        message.sample_id = sample_id = _newest_member(session, exercise, message)
        if sample_id is None:
            raise Refusal(404, "No submission behaves like this any more.", field="message")
        if not groups.can_be_named(Report.model_validate_json(groups.latest(session, exercise, sample_id)[1])):
            raise Refusal(422, "This code does not load, does not end, or gives right values.", field="message")
        others = session.exec(_OF_COURSE, params={"exercise": exercise.id, "course": course_id})
        if (signature, text) not in {(each.signature, each.message) for each in others}:
            session.add(message)
            membership.record(session, f"Added a message to {exercise.id}: {text}")


def change(
    services: GradingServices, membership: Membership, item: Item, message_id: int, text: str, sent: SentForm
) -> None:
    with services.database.write() as session:
        message = _own(session, membership, item, message_id)
        if message is None:
            raise Refusal(404, "Someone has removed this message.", field="message")
        text = sent.merged({"message": text}, {"message": message.message})["message"]
        if text != message.message:
            message.message = text
            membership.record(session, f"Changed a message on {item.exercise_id} to: {text}")


def remove(services: GradingServices, membership: Membership, item: Item, message_id: int) -> None:
    with services.database.write() as session:
        if message := _own(session, membership, item, message_id):
            session.delete(message)
            membership.record(session, f"Removed a message from {item.exercise_id}: {message.message}")


def take_over(session: Session, withdrawn: list[tuple[str, str]]) -> None:
    """Has courses tell the messages of mistakes that were taken out of exercises, given as exercise id and text."""
    for exercise_id, text in withdrawn:
        was_listed = (col(GroupMessage.exercise_id) == exercise_id, col(GroupMessage.message) == text)
        session.exec(update(GroupMessage).where(*was_listed).values(is_in_exercise=False))


def _own(session: Session, membership: Membership, item: Item, message_id: int) -> GroupMessage | None:
    message = session.get(GroupMessage, message_id)
    is_own = message and (message.course_id, message.exercise_id) == (membership.course.id, item.exercise_id)
    return message if is_own else None


def _followed(services: GradingServices, exercise: Exercise, messages: list[GroupMessage]) -> list[GroupMessage]:
    """Moves each message to its group's new signature, where the exercise's cases have changed."""
    basis = signature_basis(exercise)
    for message in (each for each in messages if not each.signature.startswith(basis)):
        with services.database.read() as session:
            sample_id = message.sample_id or _newest_member(session, exercise, message)
        if sample_id and (report := groups.run_again(services, exercise, sample_id)):
            message.signature = report.signature if groups.can_be_named(report) else basis
            still_there = select(Submission.id).where(Submission.id == sample_id)
            changes = {"signature": message.signature, "sample_id": still_there.scalar_subquery()}
            with services.database.write(is_repeatable=True) as session:
                session.exec(update(GroupMessage).where(col(GroupMessage.id) == message.id).values(changes))
    return messages


def _newest_member(session: Session, exercise: Exercise, message: GroupMessage) -> int | None:
    """The course's newest submission that has or had its signature, or that was told it as a listed mistake."""
    assignments = select(Assignment.id).where(Assignment.course_id == message.course_id)
    member = groups.members(exercise, col(GroupMember.assignment_id).in_(assignments)).c
    was_told = member.stored.endswith(mistake_signature(message.message))
    fits = or_(member.signature == message.signature, member.stored == message.signature, was_told)
    return session.exec(select(member.submission_id).where(fits).order_by(member.submission_id.desc())).first()
