"""The exercise page, and the pieces of it that its script asks for again."""

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from app.accounts.identity import Caller, CurrentCaller
from app.library.curriculum import Curriculum
from app.library.entries import ExerciseEntry
from app.practice import drafts, figures, lineages, part_states, runs, statements, submissions, unlocks
from app.practice.access import CallersCurriculum, CodeBody, CurrentPolicy, GradingLane, OpenExercise, Saver
from app.practice.api import CallBody
from app.practice.notebooks import CodeRoute
from app.practice.submissions import Arriving, Readable, SubmissionView
from app.site import CurrentSite, Site
from app.submissions.policy import Policy
from app.web.parameters import RowId
from app.web.rendering import render
from graders.limits import BATCH_TIME_FACTOR, CODE_BYTES, NOTEBOOK_BYTES
from graders.spec import Exercise

router = APIRouter(prefix="/exercises/{exercise_id}", include_in_schema=False, route_class=CodeRoute)
# After this the page shows the learner's place in the queue, and asks again by itself.
PATIENCE_SECONDS = 1.0


@router.get("")
def workspace(
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    curriculum: CallersCurriculum,
    policy: CurrentPolicy,
    exercise: OpenExercise,
) -> Response:
    submitted = part_states.latest(site, caller.user.id, exercise, policy)
    return render(
        request,
        "practice/workspace.html",
        exercise=statements.statement(site, exercise),
        plots=[(plot.title, plot.caption if policy.allows("plots") else "") for plot in exercise.spec.plots],
        plots_solution=policy.allows("plots"),
        can_watch=policy.allows("locating"),
        track=curriculum.tracks[exercise.track].lesson.title,
        related=[curriculum.exercises[each] for each in exercise.spec.related if each in curriculum.exercises],
        following=_following(curriculum, exercise.id),
        help=unlocks.opened(site, caller, exercise, policy),
        prospects=policy.prospects(site.database, caller.user.id, exercise.id),
        variables=exercise.spec.variables,
        may_check=part_states.may_check(policy),
        submitted=submitted,
        script_data=_script_data(site, caller, exercise) | {"submitted": submitted and submitted.code},
    )


@router.post("/run")
async def run(
    request: Request,
    site: CurrentSite,
    exercise: OpenExercise,
    policy: CurrentPolicy,
    lane: GradingLane,
    body: CodeBody,
) -> Response:
    report = await runs.run_examples(site, lane, exercise, body.code, policy)
    return render(request, "practice/result.html", report=report, is_submission=False, following=None)


@router.post("/check")
def check(request: Request, _caller: Saver, exercise: OpenExercise, policy: CurrentPolicy, body: CodeBody) -> Response:
    return render(request, "practice/checked.html", parts=part_states.check(exercise, policy, body.code))


@router.post("/try")
async def own_call(
    request: Request, site: CurrentSite, exercise: OpenExercise, lane: GradingLane, body: CallBody
) -> Response:
    report = await runs.try_call(site, lane, exercise, body.code, body.call)
    return render(request, "practice/own_call.html", report=report)


@router.post("/submit")
async def submit(request: Request, site: CurrentSite, curriculum: CallersCurriculum, arrival: Arriving) -> Response:
    report = await submissions.submit(site, arrival, PATIENCE_SECONDS)
    return await run_in_threadpool(_verdict, request, site, arrival.caller, curriculum, arrival.policy, report)


@router.get("/verdicts/{submission_id}")
def verdict(
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    curriculum: CallersCurriculum,
    policy: CurrentPolicy,
    opened_submission: Readable,
) -> Response:
    report = submissions.opened_view(site, opened_submission, starts_search=False)
    return _verdict(request, site, caller, curriculum, policy, report)


@router.get("/help")
def opened_help(
    request: Request, site: CurrentSite, caller: CurrentCaller, policy: CurrentPolicy, exercise: OpenExercise
) -> Response:
    return _help(request, exercise, unlocks.opened(site, caller, exercise, policy))


@router.post("/hint")
def take_hint(
    request: Request,
    site: CurrentSite,
    caller: Saver,
    policy: CurrentPolicy,
    exercise: OpenExercise,
    number: RowId | None = None,
) -> Response:
    return _help(request, exercise, unlocks.take_hint(site, caller, exercise, policy, number))


@router.post("/give-up")
def give_up(
    request: Request, site: CurrentSite, caller: Saver, policy: CurrentPolicy, exercise: OpenExercise
) -> Response:
    return _help(request, exercise, unlocks.give_up(site, caller, exercise, policy))


def _script_data(site: Site, caller: Caller, exercise: Exercise) -> dict[str, object]:
    spec, kept = exercise.spec, drafts.kept(site, caller, exercise)
    return {
        "id": exercise.id,
        "starter": spec.starter,
        "runSeconds": BATCH_TIME_FACTOR * spec.limits.seconds * max(len(spec.entrypoint), len(spec.parts)),
        "hasCode": bool(spec.entrypoint),
        "hasQuestions": bool(spec.questions),
        "codeBytes": CODE_BYTES,
        "notebookBytes": NOTEBOOK_BYTES,
        "figureBytes": figures.MOST_BYTES,
        "draft": kept[0].model_dump(exclude={"saved_at"}) if kept else None,
        "storedEdits": lineages.combined(draft.lineage for draft in kept),
        "keys": drafts.sealing_keys(site, caller),
    }


def _verdict(
    request: Request, site: Site, caller: Caller, curriculum: Curriculum, policy: Policy, report: SubmissionView
) -> Response:
    return render(
        request,
        "practice/result.html",
        report=report,
        is_submission=True,
        following=_following(curriculum, report.exercise_id),
        prospects=policy.prospects(site.database, caller.user.id, report.exercise_id),
    )


def _help(request: Request, exercise: Exercise, opened: unlocks.Help) -> Response:
    follow_up = exercise.spec.follow_up
    return render(request, "practice/help.html", help=opened, follow_up=follow_up and follow_up.question)


def _following(curriculum: Curriculum, exercise_id: str) -> ExerciseEntry | None:
    return next(iter(curriculum.after(exercise_id)), None)
