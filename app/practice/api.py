"""The JSON API for practice."""

from fastapi import APIRouter, Response

from app.accounts.identity import CurrentCaller
from app.practice import drafts, history, progress, runs, statements, submissions, unlocks
from app.practice.access import CallersCurriculum, CodeBody, CurrentPolicy, GradingLane, OpenExercise, Saver
from app.practice.notebooks import CodeRoute
from app.practice.submissions import Arriving, Readable
from app.site import CurrentSite
from app.web.parameters import RowId
from graders import OwnCallReport, PlotPair, Report, WatchReport

router = APIRouter(prefix="/api", route_class=CodeRoute)
PATIENCE_SECONDS = 15.0


class CallBody(CodeBody):
    call: str


@router.get("/exercises")
def list_exercises(curriculum: CallersCurriculum) -> list[statements.Summary]:
    """Every exercise that the caller may see, in teaching order."""
    return [statements.Summary.model_validate(entry, from_attributes=True) for entry in curriculum.exercises.values()]


@router.get("/exercises/{exercise_id}")
def get_exercise(site: CurrentSite, exercise: OpenExercise) -> statements.Statement:
    """The prompt, starter and examples."""
    return statements.statement(site, exercise)


@router.post("/exercises/{exercise_id}/runs")
async def run_examples(
    site: CurrentSite, exercise: OpenExercise, policy: CurrentPolicy, lane: GradingLane, body: CodeBody
) -> Report:
    """A report on the examples alone. Nothing is stored."""
    return await runs.run_examples(site, lane, exercise, body.code, policy)


@router.post("/exercises/{exercise_id}/calls")
async def try_call(site: CurrentSite, exercise: OpenExercise, lane: GradingLane, body: CallBody) -> OwnCallReport:
    """Runs a call of the caller's own against their code."""
    return await runs.try_call(site, lane, exercise, body.code, body.call)


@router.post("/exercises/{exercise_id}/watches")
async def watch_call(
    site: CurrentSite, exercise: OpenExercise, policy: CurrentPolicy, lane: GradingLane, body: CallBody
) -> WatchReport:
    """The values that each line of the caller's code makes on a call of theirs, or on a case that they were shown."""
    return await runs.watch_call(site, lane, exercise, policy, body.code, body.call)


@router.post("/exercises/{exercise_id}/plots")
async def draw_plots(
    site: CurrentSite, exercise: OpenExercise, policy: CurrentPolicy, lane: GradingLane, body: CodeBody
) -> list[PlotPair]:
    """The numbers of each plot, from the caller's code and from the solution."""
    return await runs.draw_plots(site, lane, exercise, policy, body.code)


@router.post("/exercises/{exercise_id}/submissions", responses={202: {"model": submissions.Queued}})
async def submit(site: CurrentSite, arrival: Arriving, response: Response) -> submissions.SubmissionView:
    """Stores the submission, then answers with its report, or with 202 where the queue is long.

    Where an assignment withholds results, the answer is only `status: received`.
    """
    submitted = await submissions.submit(site, arrival, PATIENCE_SECONDS)
    response.status_code = 202 if submitted.status == "queued" else 200
    return submitted


@router.get("/exercises/{exercise_id}/submissions")
def list_submissions(
    site: CurrentSite, caller: CurrentCaller, exercise: OpenExercise, before: RowId | None = None
) -> list[history.SubmissionSummary]:
    """The caller's submissions, newest first, 50 at a time; `before` takes the last id seen."""
    return history.entries(site, caller, exercise.id, before)


@router.get("/submissions/{submission_id}")
def get_submission(site: CurrentSite, opened_submission: Readable) -> submissions.SubmissionView:
    """The code and the report, for its owner and their instructors. `status` is `queued` until it is graded."""
    return submissions.opened_view(site, opened_submission)


@router.get("/exercises/{exercise_id}/help")
def get_help(site: CurrentSite, caller: CurrentCaller, exercise: OpenExercise, policy: CurrentPolicy) -> unlocks.Help:
    """The hints taken, and the solution if it is open."""
    return unlocks.opened(site, caller, exercise, policy)


@router.post("/exercises/{exercise_id}/hints")
def take_hint(
    site: CurrentSite, caller: Saver, exercise: OpenExercise, policy: CurrentPolicy, number: RowId | None = None
) -> unlocks.Help:
    """Opens the next hint. With its `number`, the request is safe to repeat."""
    return unlocks.take_hint(site, caller, exercise, policy, number)


@router.post("/exercises/{exercise_id}/give-up")
def give_up(site: CurrentSite, caller: Saver, exercise: OpenExercise, policy: CurrentPolicy) -> unlocks.Help:
    """Opens the solution, which progress records."""
    return unlocks.give_up(site, caller, exercise, policy)


@router.get("/exercises/{exercise_id}/drafts")
def list_drafts(site: CurrentSite, caller: CurrentCaller, exercise: OpenExercise) -> list[drafts.SavedDraft]:
    """The caller's drafts, the current one first."""
    return drafts.kept(site, caller, exercise)


@router.post("/exercises/{exercise_id}/drafts")
def save_draft(site: CurrentSite, caller: Saver, exercise: OpenExercise, body: drafts.DraftBody) -> drafts.SaveReceipt:
    """Saves the current draft."""
    return drafts.save(site, caller, exercise, body)


@router.get("/progress")
def get_progress(site: CurrentSite, caller: CurrentCaller, curriculum: CallersCurriculum) -> progress.Progress:
    """What the caller has solved, and where to go on."""
    return progress.progress(site, caller, curriculum)
