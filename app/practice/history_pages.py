"""Past submissions and drafts: listed, compared and restored."""

import asyncio

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool

from app.accounts.identity import CurrentCaller
from app.errors import Refusal
from app.practice import drafts, history, runs, statements, submissions
from app.practice.access import CallersCurriculum, GradingLane, OpenExercise, Saver, teachable_curriculum
from app.practice.submissions import Readable
from app.site import CurrentSite
from app.submissions.errors import Postponed
from app.web import diffs, forms
from app.web.parameters import RowId
from app.web.rendering import redirect, render
from graders import Inspect, SandboxError
from graders.spec import ExerciseError

router = forms.page_router()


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
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    curriculum: CallersCurriculum,
    opened_submission: Readable,
    against: RowId | None = None,
) -> Response:
    stored = opened_submission.stored
    other = submissions.open_for(site, caller, against).stored if against else None
    own = [] if opened_submission.learner else history.entries(site, caller, stored.exercise_id)
    return render(
        request,
        "practice/submission.html",
        report=submissions.opened_view(site, opened_submission),
        learner=opened_submission.learner,
        exercise=curriculum.exercises.get(stored.exercise_id),
        others=[entry for entry in own if entry.id != stored.id],
        other=other,
        changes=diffs.diff(other.code, stored.code) if other else None,
    )


@router.get("/submissions/{submission_id}/in-full")
async def in_full(
    request: Request, site: CurrentSite, caller: CurrentCaller, opened_submission: Readable, lane: GradingLane
) -> Response:
    """Shows an instructor the hidden cases too. They are never stored with a report, so the code is run again."""
    if opened_submission.learner is None:
        raise Refusal(403, "Hidden cases are for a learner's instructors.")
    # The course may since have lost a private exercise.
    teachable = await run_in_threadpool(teachable_curriculum, site, caller)
    if (entry := teachable.exercises.get(opened_submission.stored.exercise_id)) is None:
        raise Refusal(404, "There is no such exercise.")
    exercise = entry.exercise
    try:
        cases = await asyncio.wrap_future(
            site.queue.put_slow(lane, lambda: site.grader.ask(Inspect(exercise, opened_submission.stored.code)))
        )
    except (ExerciseError, SandboxError, Postponed) as error:
        raise Refusal(503, f"This cannot be run: {getattr(error, 'cause', error)}") from None
    return render(request, "practice/in_full.html", cases=cases, questions=exercise.spec.questions)


@router.get("/submissions/{submission_id}/drawing")
async def drawing(
    request: Request, site: CurrentSite, curriculum: CallersCurriculum, opened_submission: Readable, lane: GradingLane
) -> Response:
    """What a submission's code draws, for a figure that is handed in as drawn."""
    stored = opened_submission.stored
    if (entry := curriculum.exercises.get(stored.exercise_id)) is None:
        raise Refusal(404, "There is no such exercise.")
    return render(
        request, "practice/drawing.html", drawn=await runs.draw_figures(site, lane, entry.exercise, stored.code)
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
        code: str | None = submissions.open_for(site, caller, submission).stored.code
    else:
        code = next((each.code for each in drafts.kept(site, caller, exercise) if each.id == draft), None)
    if code is None:
        raise Refusal(404, "That draft is no longer kept.")
    drafts.save(site, caller, exercise, drafts.DraftBody(code=code))
    return redirect(f"/exercises/{exercise.id}")
