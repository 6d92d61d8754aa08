"""Past submissions and drafts: listed, compared and restored."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.identity import CurrentCaller
from app.errors import Refusal
from app.practice import drafts, history, statements, submissions
from app.practice.access import OpenExercise, Saver
from app.site import CurrentSite
from app.web.parameters import RowId
from app.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/exercises/{exercise_id}/history")
def history_page(
    request: Request, site: CurrentSite, caller: CurrentCaller, exercise: OpenExercise, before: RowId | None = None
) -> Response:
    entries = history.entries(site, caller, exercise.id, before, history.PAGE + 1)
    return render(
        request,
        "practice/history.html",
        exercise=statements.summary(exercise),
        entries=entries[: history.PAGE],
        has_older=len(entries) > history.PAGE,
        earlier_drafts=drafts.kept(site, caller, exercise)[1:],
    )


@router.get("/submissions/{submission_id}")
def submission_page(
    request: Request, site: CurrentSite, caller: CurrentCaller, submission_id: RowId, against: RowId | None = None
) -> Response:
    submission = submissions.find(site, caller, submission_id)
    other = submissions.find(site, caller, against) if against else None
    exercise = site.library.exercises.get(submission.exercise_id)
    return render(
        request,
        "practice/submission.html",
        report=submission,
        exercise=exercise and statements.summary(exercise),
        others=[entry for entry in history.entries(site, caller, submission.exercise_id) if entry.id != submission_id],
        other=other,
        changes=history.diff(other.code, submission.code) if other else None,
    )


@router.post("/exercises/{exercise_id}/restore")
def restore(
    site: CurrentSite,
    caller: Saver,
    exercise: OpenExercise,
    submission: RowId | None = None,
    draft: RowId | None = None,
) -> Response:
    """Makes a past text the current draft. The draft that was current is kept."""
    if submission:
        code: str | None = submissions.find(site, caller, submission).code
    else:
        code = next((each.code for each in drafts.kept(site, caller, exercise) if each.id == draft), None)
    if code is None:
        raise Refusal(404, "There is no such draft of yours.")
    drafts.save(site, caller, exercise, drafts.DraftBody(code=code))
    return RedirectResponse(f"/exercises/{exercise.id}", 303)
