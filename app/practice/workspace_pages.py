"""The exercise page, and the pieces of it that its script asks for again."""

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from app.accounts.identity import CurrentCaller
from app.practice import drafts, runs, statements, submissions, unlocks
from app.practice.access import CodeBody, GradingLane, OpenExercise, Saver
from app.practice.api import CallBody
from app.site import CurrentSite, Site
from app.storage.columns import now
from app.web.parameters import RowId
from app.web.rendering import render
from graders.spec.exercise import Exercise

router = APIRouter(prefix="/exercises/{exercise_id}", include_in_schema=False)


@router.get("")
def workspace(request: Request, site: CurrentSite, caller: CurrentCaller, exercise: OpenExercise) -> Response:
    library = site.library
    draft = next(iter(drafts.kept(site, caller, exercise)), None)
    return render(
        request,
        "practice/workspace.html",
        exercise=statements.statement(site, exercise),
        plots=[(plot.title, plot.caption) for plot in exercise.spec.plots],
        track=library.tracks[exercise.track].lesson.title,
        related=[
            statements.summary(library.exercises[each]) for each in exercise.spec.related if each in library.exercises
        ],
        following=_following(site, exercise),
        help=unlocks.opened(site, caller, exercise),
        script_data={
            "id": exercise.id,
            "starter": exercise.spec.starter,
            "draft": draft and draft.model_dump(exclude={"saved_at"}),
            "draftAge": draft and (now() - draft.saved_at).total_seconds(),
            "keys": drafts.sealing_keys(site, caller),
        },
    )


@router.post("/run")
async def run(
    request: Request, site: CurrentSite, exercise: OpenExercise, lane: GradingLane, body: CodeBody
) -> Response:
    report = await runs.run_examples(site, lane, exercise, body.code)
    return render(request, "practice/result.html", report=report, is_submission=False, following=None)


@router.post("/try")
async def try_call(
    request: Request, site: CurrentSite, exercise: OpenExercise, lane: GradingLane, body: CallBody
) -> Response:
    tryout = await runs.try_call(site, lane, exercise, body.code, body.call)
    return render(request, "practice/tryout.html", tryout=tryout, call=body.call)


@router.post("/submit")
async def submit(
    request: Request,
    site: CurrentSite,
    caller: Saver,
    exercise: OpenExercise,
    lane: GradingLane,
    body: CodeBody,
) -> Response:
    report = await submissions.submit(site, caller, lane, exercise, body.code)
    return await run_in_threadpool(_verdict, request, site, exercise, report)


@router.get("/verdicts/{submission_id}")
def verdict(
    request: Request, site: CurrentSite, caller: CurrentCaller, exercise: OpenExercise, submission_id: RowId
) -> Response:
    return _verdict(request, site, exercise, submissions.find(site, caller, submission_id))


@router.get("/help")
def opened_help(request: Request, site: CurrentSite, caller: CurrentCaller, exercise: OpenExercise) -> Response:
    return _help(request, exercise, unlocks.opened(site, caller, exercise))


@router.post("/hint")
def take_hint(request: Request, site: CurrentSite, caller: Saver, exercise: OpenExercise) -> Response:
    return _help(request, exercise, unlocks.take_hint(site, caller, exercise))


@router.post("/give-up")
def give_up(request: Request, site: CurrentSite, caller: Saver, exercise: OpenExercise) -> Response:
    return _help(request, exercise, unlocks.give_up(site, caller, exercise))


def _verdict(
    request: Request, site: Site, exercise: Exercise, report: submissions.Graded | submissions.Queued
) -> Response:
    return render(
        request, "practice/result.html", report=report, is_submission=True, following=_following(site, exercise)
    )


def _help(request: Request, exercise: Exercise, opened: unlocks.Help) -> Response:
    follow_up = exercise.spec.follow_up
    return render(request, "practice/help.html", help=opened, follow_up=follow_up and follow_up.question)


def _following(site: Site, exercise: Exercise) -> statements.Summary | None:
    return next(map(statements.summary, site.library.after(exercise.id)), None)
