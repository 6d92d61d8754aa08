"""The JSON API for comments and second looks, and for learners to read their marks."""

from fastapi import APIRouter

from app.courses.access import CanComment, CanSeeWork, InCourse
from app.courses.marking import feedback, questions, threads
from app.courses.marking.reaching import (
    AnswersSubmission,
    LearnersSubmission,
    LearnersThread,
    OwnSubmission,
    OwnThread,
)
from app.courses.marking.threads import LineComment, Said, SecondLook, StaffReply, ThreadView
from app.courses.people.scope import InScope
from app.site import CurrentSite
from app.web.parameters import PageNumber, RowId

router = APIRouter(prefix="/api/courses/{course_id}")
BY_ID, BY_ANSWER = "/marking/submissions/{submission_id}", "/marking/answers/{answer_id}/attempts/{number}"
THREAD = "/marking/threads/{thread_id}"


@router.get(BY_ID)
def get_learners_feedback(site: CurrentSite, membership: CanSeeWork, sent: LearnersSubmission) -> feedback.Feedback:
    """A submission's code, marks and comments, for staff."""
    with site.database.read() as session:
        return feedback.on(session, site.library, membership.member, sent)


@router.get(BY_ANSWER)
def get_feedback_by_answer(site: CurrentSite, membership: CanSeeWork, sent: AnswersSubmission) -> feedback.Feedback:
    """The same, without knowing whose it is. `number` is an answer's `attempt`."""
    return get_learners_feedback(site, membership, sent)


@router.post(f"{BY_ID}/comments")
def comment(site: CurrentSite, membership: CanComment, sent: LearnersSubmission, body: LineComment) -> ThreadView:
    return threads.comment_on_line(site, membership, sent, body)


@router.post(f"{BY_ANSWER}/comments")
def comment_by_answer(
    site: CurrentSite, membership: CanComment, sent: AnswersSubmission, body: LineComment
) -> ThreadView:
    return threads.comment_on_line(site, membership, sent, body)


@router.get("/marking/threads")
def list_threads(
    site: CurrentSite, scope: InScope, settled: bool = False, page: PageNumber = 1
) -> list[questions.Question]:
    """The second looks and replies that wait for staff, 25 to a page; or, with `settled`, the other threads."""
    with site.database.read() as session:
        return questions.listed(session, site.library, scope, page, is_open=not settled)


@router.post(THREAD)
def reply_as_staff(
    site: CurrentSite, membership: CanComment, _sent: LearnersThread, thread_id: str, body: StaffReply
) -> ThreadView:
    """Replies, resolves, or both."""
    return threads.reply_as_staff(site, membership, thread_id, body)


@router.delete(THREAD + "/comments/{comment_id}", status_code=204)
def delete_comment(
    site: CurrentSite, membership: CanComment, _sent: LearnersThread, thread_id: str, comment_id: RowId
) -> None:
    threads.delete_comment(site, membership, thread_id, comment_id)


@router.get("/feedback")
def list_feedback(site: CurrentSite, membership: InCourse) -> list[feedback.Listed]:
    """The caller's submissions that have marks or comments."""
    with site.database.read() as session:
        return feedback.listed(session, site.library, membership.member)


@router.get("/feedback/{submission_id}")
def get_feedback(site: CurrentSite, membership: InCourse, sent: OwnSubmission) -> feedback.Feedback:
    """The marks and comments on one of the caller's submissions, which are then no longer new."""
    return feedback.read_by_learner(site, membership.member, sent)


@router.post("/feedback/{submission_id}/second-looks")
def ask_second_look(site: CurrentSite, membership: InCourse, sent: OwnSubmission, body: SecondLook) -> ThreadView:
    return threads.ask_second_look(site, membership, sent, body)


@router.post("/feedback/threads/{thread_id}")
def reply_as_learner(
    site: CurrentSite, membership: InCourse, _sent: OwnThread, thread_id: str, body: Said
) -> ThreadView:
    return threads.reply_as_learner(site, membership, thread_id, body)
