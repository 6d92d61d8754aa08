"""The list in which staff find what learners have asked: second looks, and replies to comments."""

from pydantic import Field
from sqlmodel import Session, col, func, select

from app.courses.marking import feedback, names, threads
from app.courses.marking.feedback import PartFeedback
from app.courses.marking.names import Learner
from app.courses.marking.threads import Sent, ThreadView
from app.courses.people.scope import Scope
from app.courses.tables.attempts import Attempt
from app.courses.tables.marking import Comment, Thread
from app.courses.tables.people import Member
from app.library.library import Library
from app.submissions.tables import Submission

PAGE = 25
_AROUND = 3


class Question(ThreadView):
    exercise_title: str
    learner: Learner | None = Field(description="Null while you mark with names hidden.")
    code: dict[int, str] = Field(description="The line that it is about and those around it, by number.")
    part: PartFeedback | None = Field(description="The answer that it is about, with its mark.")


def count_open(session: Session, scope: Scope) -> int:
    query = select(func.count()).select_from(Thread).join(Attempt).join(Member)
    return session.exec(query.where(col(Thread.is_open), *scope.learners)).one()


def listed(session: Session, library: Library, scope: Scope, page: int, *, is_open: bool) -> list[Question]:
    """A page of those that wait for staff, the longest wait first; or of the other threads, the latest first."""
    last = select(func.max(Comment.id)).where(Comment.thread_id == Thread.id).scalar_subquery()
    query = select(Thread, Attempt, Submission).select_from(Thread).join(Attempt).join(Member)
    query = query.join(Submission, col(Submission.id) == Thread.submission_id)
    query = query.where(Thread.is_open == is_open, *scope.learners).order_by(last if is_open else last.desc())
    reader, is_hidden, found = scope.membership.member, names.are_hidden(session, scope.membership), []
    for thread, attempt, submission in session.exec(query.offset((page - 1) * PAGE).limit(PAGE)).all():
        sent = Sent(attempt, submission)
        answers = feedback.on(session, library, reader, sent).parts if thread.variable else []
        question = Question(
            **dict(threads.view(session, thread, reader)),
            exercise_title=library.title(attempt.exercise_id),
            learner=names.learner(session, attempt.member_id, submission.id, is_hidden=is_hidden),
            code={
                at: text for at, text in enumerate(sent.lines, 1) if thread.line and abs(at - thread.line) <= _AROUND
            },
            part=next((each for each in answers if each.variable == thread.variable), None),
        )
        found.append(question)
    return found
