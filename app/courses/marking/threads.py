"""Comments on lines of code and requests for a second look, each with the replies to it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session, col, func, select

from app.courses.access import Membership
from app.courses.marking import names, queue
from app.courses.marking.marks import CommentText
from app.courses.scoring import work
from app.courses.tables.attempts import Attempt
from app.courses.tables.marking import Comment, Thread
from app.courses.tables.people import Member, can
from app.errors import Refusal
from app.site import Site
from app.submissions.tables import Submission
from app.web.parameters import RowId, Title
from graders import normalise_code, without_answers

MOST_COMMENTS = 100


class Said(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: CommentText = Field(min_length=1, description="Markdown with `$math$`.")


class LineComment(Said):
    line: RowId


class SecondLook(Said):
    variable: Title = Field(description="The part whose mark it is about.")


class StaffReply(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: CommentText = ""
    resolve: bool = False
    last_seen: int | None = Field(None, description="The id of the last comment that you read. A later one refuses.")


class CommentView(BaseModel):
    id: int
    author: str | None = Field(description="A member of staff. Null for the learner.")
    text: str
    at: datetime
    is_new: bool = Field(description="The learner has not seen it before.")
    can_delete: bool


class ThreadView(BaseModel):
    id: str
    line: int | None
    variable: str | None = Field(description="Set for a second look at that part's mark.")
    is_open: bool = Field(description="It waits for staff.")
    comments: list[CommentView]


@dataclass(frozen=True)
class Sent:
    """A submission, with a course's record of it."""

    attempt: Attempt
    submission: Submission

    @property
    def lines(self) -> list[str]:
        return without_answers(normalise_code(self.submission.code)).rstrip().split("\n")


def view(session: Session, thread: Thread, reader: Member) -> ThreadView:
    comments = [
        CommentView(
            **each.model_dump(include={"id", "text", "at", "is_new"}),
            author=names.of_staff(session, each.author_id) if each.is_from_staff else None,
            can_delete=_may_delete(reader, each),
        )
        for each in comments_in(session, thread)
    ]
    return ThreadView(**thread.model_dump(include={"id", "line", "variable", "is_open"}), comments=comments)


def comments_in(session: Session, thread: Thread) -> list[Comment]:
    return list(session.exec(select(Comment).filter_by(thread_id=thread.id).order_by(col(Comment.id))))


def comment_on_line(site: Site, membership: Membership, sent: Sent, fields: LineComment) -> ThreadView:
    if fields.line > len(sent.lines):
        raise Refusal(422, f"The code ends at line {len(sent.lines)}.", field="line")
    with site.database.write() as session:
        return _add(session, membership, _thread_at(session, sent, line=fields.line), fields.text, "Commented on")


def ask_second_look(site: Site, membership: Membership, sent: Sent, fields: SecondLook) -> ThreadView:
    with site.database.write() as session:
        attempts = queue.attempts_at(session, sent.attempt.member_id, sent.attempt.exercise_id, work.FOR_LEARNER)
        answers = [given for each in attempts if each.id == sent.attempt.id for given in each.by_hand or ()]
        if not any(each.variable == fields.variable and each.share is not None for each in answers):
            raise Refusal(409, "That part has no mark to look at again.")
        thread = _thread_at(session, sent, variable=fields.variable)
        return _add(session, membership, thread, fields.text, "Asked about")


def reply_as_learner(site: Site, membership: Membership, thread_id: str, fields: Said) -> ThreadView:
    with site.database.write() as session:
        return _add(session, membership, _current(session, thread_id), fields.text, "Replied about")


def reply_as_staff(site: Site, membership: Membership, thread_id: str, fields: StaffReply) -> ThreadView:
    if not (fields.text or fields.resolve):
        raise Refusal(422, "Write the reply first.", field="text")
    with site.database.write() as session:
        thread = _current(session, thread_id)
        if fields.last_seen and comments_in(session, thread)[-1].id > fields.last_seen:
            raise Refusal(409, "There is a new comment here. Read it, and then send yours again.")
        if fields.text:
            _add(session, membership, thread, fields.text, "Replied about")
        if fields.resolve and thread.is_open:
            thread.is_open = False
            # A learner who gets no reply is still told that it is settled.
            comments_in(session, thread)[-1].is_new = True
            _log(session, membership, thread, "Resolved the question about")
        return view(session, thread, membership.member)


def delete_comment(site: Site, membership: Membership, thread_id: str, comment_id: int) -> None:
    with site.database.write() as session:
        thread = _current(session, thread_id)
        comments = {each.id: each for each in comments_in(session, thread)}
        if comment_id not in comments:
            raise Refusal(404, "That comment is no longer here.")
        if not _may_delete(membership.member, comments[comment_id]):
            raise Refusal(403, "A comment by staff can be deleted by its author or an instructor.")
        _log(session, membership, thread, "Deleted a comment on")
        session.delete(comments[comment_id] if len(comments) > 1 else thread)


def _may_delete(member: Member, comment: Comment) -> bool:
    return comment.is_from_staff and (comment.author_id == member.id or can(member, "manage"))


def _current(session: Session, thread_id: str) -> Thread:
    if thread := session.get(Thread, thread_id):
        return thread
    raise Refusal(404, "Those comments are no longer here.")


def _thread_at(session: Session, sent: Sent, **place: int | str) -> Thread:
    """The thread on this line or part, which is begun if there is none."""
    if session.get(Submission, sent.submission.id) is None:
        raise Refusal(404, "The submission has been deleted with its account.")
    key: dict[str, Any] = {"attempt_id": sent.attempt.id, "submission_id": sent.submission.id, **place}
    thread = session.exec(select(Thread).filter_by(**key)).first() or Thread(**key)
    session.add(thread)
    session.flush()
    return thread


def _add(session: Session, membership: Membership, thread: Thread, text: str, act: str) -> ThreadView:
    if session.exec(select(func.count()).where(Comment.thread_id == thread.id)).one() >= MOST_COMMENTS:
        raise Refusal(409, f"A thread can hold {MOST_COMMENTS} comments, and this one is full.", field="text")
    is_staff, author = membership.is_staff, membership.member
    author_id = author.id if is_staff else None
    session.add(Comment(thread_id=thread.id, text=text, is_from_staff=is_staff, is_new=is_staff, author_id=author_id))
    thread.is_open = thread.is_open or not is_staff
    _log(session, membership, thread, act)
    return view(session, thread, author)


def _log(session: Session, membership: Membership, thread: Thread, act: str) -> None:
    attempt = session.get_one(Attempt, thread.attempt_id)
    place = f"line {thread.line}" if thread.line else f"the mark for {thread.variable}"
    said = f"{act} {place} of submission {thread.submission_id}, to {attempt.exercise_id}."
    membership.record(session, said, session.get_one(Member, attempt.member_id))
