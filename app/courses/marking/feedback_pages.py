"""The pages for comments and second looks: a submission with its feedback, and the staff's list of questions."""

from typing import Annotated

from fastapi import Form, Request, Response

from app.courses.access import CanComment, CanSeeWork, InCourse, Membership
from app.courses.marking import feedback, feedback_api, names, questions, threads
from app.courses.marking.feedback_api import BY_ANSWER, BY_ID, THREAD
from app.courses.marking.reaching import (
    AnswersSubmission,
    LearnersSubmission,
    LearnersThread,
    OwnSubmission,
    OwnThread,
)
from app.courses.marking.threads import LineComment, Said, SecondLook, Sent, StaffReply
from app.courses.people.scope import InScope
from app.site import CurrentSite, Site
from app.web import forms
from app.web.parameters import PageNumber, RowId
from app.web.rendering import for_templates, local_address, render

router = forms.page_router("/courses/{course_id}")
_SENT = "It is sent. The course's staff will find it in their list."


@for_templates
def own_feedback(request: Request, exercise_id: str | None = None) -> list[feedback.Listed]:
    """The viewer's submissions that have marks or comments, in any course of theirs."""
    site: Site = request.app.state.site
    if request.state.caller.is_guest:
        return []
    with site.database.read() as session:
        return feedback.listed_for_user(session, site.library, request.state.caller.user.id, exercise_id)


@router.get(BY_ID)
def learners_submission(
    request: Request, site: CurrentSite, membership: CanSeeWork, submitted: LearnersSubmission
) -> Response:
    return _for_staff(request, site, membership, submitted)


@router.get(BY_ANSWER)
def answers_submission(
    request: Request, site: CurrentSite, membership: CanSeeWork, submitted: AnswersSubmission
) -> Response:
    return _for_staff(request, site, membership, submitted)


@router.post(f"{BY_ID}/comments")
def comment(
    request: Request,
    site: CurrentSite,
    membership: CanComment,
    submitted: LearnersSubmission,
    fields: Annotated[LineComment, Form()],
) -> Response:
    thread = threads.comment_on_line(site, membership, submitted, fields)
    return forms.done(request, f"{request.url.path.removesuffix('/comments')}#t{thread.id}", "The comment is saved.")


@router.post(f"{BY_ANSWER}/comments")
def comment_by_answer(
    request: Request,
    site: CurrentSite,
    membership: CanComment,
    submitted: AnswersSubmission,
    fields: Annotated[LineComment, Form()],
) -> Response:
    return comment(request, site, membership, submitted, fields)


@router.get("/marking/threads")
def thread_list(
    request: Request, site: CurrentSite, scope: InScope, settled: bool = False, page: PageNumber = 1
) -> Response:
    found = feedback_api.list_threads(site, scope, settled, page)
    shown = {"questions": found, "settled": settled, "page": page, "has_more": len(found) == questions.PAGE}
    return render(request, "marking/threads.html", course=scope.membership.course, scope=scope, **shown)


@router.post(THREAD)
def reply_as_staff(
    request: Request,
    site: CurrentSite,
    membership: CanComment,
    _submitted: LearnersThread,
    thread_id: str,
    sent: forms.Sent,
) -> Response:
    # The page that refuses it shows the new comment, so the form is then sent without this.
    seen = sent.origin.seen or {}
    fields = StaffReply.model_validate(dict(sent.typed) | {"last_seen": seen.pop("last", None)})
    threads.reply_as_staff(site, membership, thread_id, fields)
    notice = "It is resolved." if fields.resolve else "The reply is sent."
    return forms.done(request, local_address(sent.origin.page), notice)


@router.post(THREAD + "/comments/{comment_id}/delete")
def delete_comment(
    request: Request,
    site: CurrentSite,
    membership: CanComment,
    _submitted: LearnersThread,
    thread_id: str,
    comment_id: RowId,
    sent: forms.Sent,
) -> Response:
    threads.delete_comment(site, membership, thread_id, comment_id)
    return forms.done(request, local_address(sent.origin.page), "The comment is deleted.")


@router.get("/feedback/{submission_id}")
def own_submission(request: Request, site: CurrentSite, membership: InCourse, submitted: OwnSubmission) -> Response:
    found = feedback.read_by_learner(site, membership.member, submitted)
    return render(
        request, "marking/feedback.html", course=membership.course, feedback=found, submission=submitted.submission
    )


@router.post("/feedback/{submission_id}/second-looks")
def ask_second_look(
    request: Request,
    site: CurrentSite,
    membership: InCourse,
    submitted: OwnSubmission,
    fields: Annotated[SecondLook, Form()],
) -> Response:
    threads.ask_second_look(site, membership, submitted, fields)
    return forms.done(request, _own_page(membership, submitted), _SENT)


@router.post("/feedback/threads/{thread_id}")
def reply_as_learner(
    request: Request,
    site: CurrentSite,
    membership: InCourse,
    submitted: OwnThread,
    thread_id: str,
    fields: Annotated[Said, Form()],
) -> Response:
    threads.reply_as_learner(site, membership, thread_id, fields)
    return forms.done(request, _own_page(membership, submitted), _SENT)


def _own_page(membership: Membership, submitted: Sent) -> str:
    return f"/courses/{membership.course.id}/feedback/{submitted.submission.id}"


def _for_staff(request: Request, site: Site, membership: Membership, submitted: Sent) -> Response:
    with site.database.read() as session:
        is_hidden = names.are_hidden(session, membership)
        learner = names.learner(session, submitted.attempt.member_id, submitted.submission.id, is_hidden=is_hidden)
        found = feedback.on(session, site.library, membership.member, submitted)
    return render(request, "marking/submission.html", course=membership.course, feedback=found, learner=learner)
