"""The marks and comments on one submission, and a learner's list of those that have any.

All that a learner reads here comes from the ledger as it is for them, which leaves out what is withheld.
"""

from typing import Any

from pydantic import BaseModel, Field
from sqlmodel import Session, col, select, update

from app.courses.marking import parts, queue, rubrics, threads, views
from app.courses.marking.parts import HandPart
from app.courses.marking.threads import Sent, ThreadView
from app.courses.marking.views import MarkView
from app.courses.scoring import work
from app.courses.tables.attempts import Attempt
from app.courses.tables.marking import Answer, Comment, Thread
from app.courses.tables.people import Member, who_can
from app.library.library import Library
from app.site import Site
from app.submissions.tables import Submission, is_withheld


class PartFeedback(BaseModel):
    variable: str
    name: str
    answer_id: str
    kind: str
    text: str = Field(description="The answer: Markdown, or a figure's name.")
    mark: MarkView | None
    is_new: bool
    second_look: ThreadView | None


class Feedback(BaseModel):
    exercise: str
    exercise_title: str
    lines: list[str] = Field(description="The code.")
    parts: list[PartFeedback]
    threads: list[ThreadView] = Field(description="Those on lines of the code.")


class Listed(BaseModel):
    """A submission that has marks or comments."""

    course: int
    submission: int
    exercise: str
    exercise_title: str
    marks: int = 0
    comments: int = 0
    is_new: bool = False


def on(session: Session, library: Library, reader: Member, sent: Sent) -> Feedback:
    """For staff, or else for the learner, whose submission must not be withheld."""
    member_id, exercise_id = sent.attempt.member_id, sent.attempt.exercise_id
    attempts = queue.attempts_at(session, member_id, exercise_id, work.Reading({}, for_learner=reader.id == member_id))
    its = session.exec(select(Thread).filter_by(attempt_id=sent.attempt.id).order_by(col(Thread.line))).all()
    shown = [threads.view(session, each, reader) for each in its]
    known, title = parts.of_exercise(session, library, reader.course_id, exercise_id), library.title(exercise_id)
    found = []
    for given in (given for each in attempts if each.id == sent.attempt.id for given in each.by_hand or ()):
        part = known.get(given.variable) or HandPart(reader.course_id, exercise_id, given.variable, title)
        theirs = select(Answer).filter_by(member_id=member_id, exercise_id=exercise_id)
        answer = session.exec(theirs.filter_by(variable=given.variable, digest=given.digest)).one()
        mark = None if given.share is None else views.mark_of(session, rubrics.of(session, part), answer)
        text = queue.text_in(sent.submission.code, given.variable)
        each = PartFeedback(
            variable=given.variable,
            name=part.name,
            answer_id=answer.id,
            kind=views.kind_of(given.kind, text),
            text=text,
            mark=mark,
            is_new=bool(mark and answer.is_new),
            second_look=next((thread for thread in shown if thread.variable == given.variable), None),
        )
        found.append(each)
    on_lines = [each for each in shown if each.line]
    return Feedback(exercise=exercise_id, exercise_title=title, lines=sent.lines, parts=found, threads=on_lines)


def read_by_learner(site: Site, learner: Member, sent: Sent) -> Feedback:
    """Gives a learner their feedback, which is then no longer new."""
    with site.database.read() as session:
        found = on(session, site.library, learner, sent)
        its = select(Comment.id).join(Thread).where(Thread.attempt_id == sent.attempt.id, col(Comment.is_new))
        # A second look at a part that a regrade has removed is not shown, and must not stay new for ever.
        comment_ids = set(session.exec(its.where(col(Thread.variable).not_in([each.variable for each in found.parts]))))
    shown = [*found.threads, *filter(None, (each.second_look for each in found.parts))]
    comment_ids |= {each.id for thread in shown for each in thread.comments if each.is_new}
    marks = [(each.answer_id, each.mark.at) for each in found.parts if each.mark and each.is_new]
    if comment_ids or marks:
        with site.database.write() as session:
            session.exec(update(Comment).where(col(Comment.id).in_(comment_ids)).values(is_new=False))
            for answer_id, at in marks:
                session.exec(update(Answer).filter_by(id=answer_id, marked_at=at).values(is_new=False))
    return found


def listed(session: Session, library: Library, learner: Member, exercise_id: str | None = None) -> list[Listed]:
    """The newest first. A mark is listed under the latest submission that holds its answer."""
    only: dict[str, Any] = {"exercise_id": exercise_id} if exercise_id else {}
    marked = select(Answer).filter_by(member_id=learner.id, **only).where(col(Answer.share).is_not(None))
    answers = {(each.exercise_id, each.variable, each.digest): each for each in session.exec(marked)}
    said = select(Attempt.exercise_id, Thread.submission_id, Comment.is_new).select_from(Attempt)
    said = said.filter_by(member_id=learner.id, **only).join(Thread).join(Comment)
    found: dict[int, Listed] = {}

    def entry(exercise: str, submission_id: int, *, is_new: bool) -> Listed:
        about: dict[str, Any] = {"exercise": exercise, "exercise_title": library.title(exercise)}
        each = found.setdefault(submission_id, Listed(course=learner.course_id, submission=submission_id, **about))
        each.is_new |= is_new
        return each

    for exercise, submission_id, is_new in session.exec(said.where(~is_withheld(Thread.submission_id))):
        entry(exercise, submission_id, is_new=is_new).comments += 1
    exercise_ids = {key[0] for key in answers}
    attempts = work.attempts_of(session, [learner.id], exercise_ids, work.FOR_LEARNER) if answers else {}
    for (_, exercise), theirs in attempts.items():
        for attempt in reversed(theirs):
            for given in (each for each in attempt.by_hand or () if each.share is not None):
                if attempt.submission_id and (answer := answers.pop((exercise, *given.key), None)):
                    entry(exercise, attempt.submission_id, is_new=answer.is_new).marks += 1
    return [found[each] for each in sorted(found, reverse=True)]


def listed_for_user(session: Session, library: Library, user_id: str, exercise_id: str | None) -> list[Listed]:
    places = select(Member).where(Member.user_id == user_id, col(Member.is_active), who_can("learn"))
    return [each for member in session.exec(places).all() for each in listed(session, library, member, exercise_id)]


def exported(session: Session, library: Library, member: Member) -> dict[str, Any]:
    """A member's part in marking, for the export of their own data."""
    received = []
    for each in listed(session, library, member):
        attempt = session.exec(select(Attempt).filter_by(member_id=member.id, submission_id=each.submission)).one()
        found = on(session, library, member, Sent(attempt, session.get_one(Submission, each.submission)))
        received.append({"submission": each.submission, **found.model_dump(mode="json", exclude={"lines"})})
    written = session.exec(select(Comment).filter_by(author_id=member.id).order_by(col(Comment.id)))
    return {
        "feedback": received,
        "comments": [each.model_dump(mode="json", include={"text", "at"}) for each in written],
    }
