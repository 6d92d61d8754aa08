"""What the studio's editor asks for as an author types. The text comes with each request, saved or not."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from app.accounts.identity import Instructor
from app.authoring.prose import check_prose
from app.authoring.studio import drafting, publishing
from app.authoring.studio.editors import Editable
from app.authoring.studio.queueing import run_queued
from app.authoring.studio.tables import Authored
from app.errors import Refusal
from app.library.library import parse_authored
from app.practice import history, runs, statements, unlocks
from app.practice.access import GradingLane, TeachersCurriculum, checked_code
from app.site import CurrentSite
from app.web.parameters import RowId
from app.web.rendering import render
from graders import learner_code
from graders.sandbox.pool import retried
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise

router = APIRouter(prefix="/studio/{exercise_id}", include_in_schema=False)


class TextBody(BaseModel):
    text: str


class SaveBody(TextBody):
    revision: RowId


class TryBody(TextBody):
    code: str


class PublishBody(SaveBody):
    public: bool


@router.post("/draft")
def save(
    request: Request, site: CurrentSite, caller: Instructor, authored: Editable, body: SaveBody
) -> dict[str, object]:
    saved = drafting.save(site, caller, authored.id, body.text, body.revision)
    if saved.draft == body.text:
        return {"revision": saved.revision}
    changes = history.around_changes(history.diff(saved.draft, body.text))
    notice = render(request, "studio/conflict.html", authored=saved, changes=changes)
    return {"revision": saved.revision, "theirs": saved.draft, "notice": bytes(notice.body).decode()}


@router.post("/preview")
async def preview(
    request: Request,
    site: CurrentSite,
    authored: Editable,
    curriculum: TeachersCurriculum,
    lane: GradingLane,
    body: TextBody,
) -> Response:
    def build() -> Response:
        try:
            exercise = parse_authored(body.text, authored.id)
            retried(site.grader.prepare(exercise).reference_figures)
        except ExerciseError as error:
            return render(request, "studio/preview.html", exercise=None, problems=[error])
        return render(
            request,
            "studio/preview.html",
            exercise=statements.statement(site, exercise),
            help=unlocks.everything(exercise),
            plots=_captions(exercise),
            problems=list(check_prose(exercise, {authored.id, *curriculum.exercises})),
        )

    return await run_queued(site, lane, build)


@router.post("/plots")
async def draw_plots(site: CurrentSite, authored: Editable, lane: GradingLane, body: TryBody) -> list[runs.PlotPair]:
    """Without code, the solution is drawn on both sides."""

    def draw() -> list[runs.PlotPair]:
        exercise = parse_authored(body.text, authored.id)
        source = learner_code.normalise(checked_code(body.code)) or exercise.spec.solution
        return retried(lambda: runs.plot_pairs(site.grader.prepare(exercise), source, "normal", with_reference=True))

    return await run_queued(site, lane, draw)


@router.post("/try")
async def try_submission(
    request: Request, site: CurrentSite, authored: Editable, lane: GradingLane, body: TryBody
) -> Response:
    def grade() -> Response:
        exercise = parse_authored(body.text, authored.id)
        cases = site.grader.inspect(exercise, checked_code(body.code))
        report = site.grader.grade(exercise, body.code)
        return render(request, "studio/trial.html", report=report, cases=cases, plots=_captions(exercise))

    return await run_queued(site, lane, grade)


@router.post("/check")
async def check(
    request: Request,
    site: CurrentSite,
    authored: Editable,
    curriculum: TeachersCurriculum,
    lane: GradingLane,
    body: TextBody,
) -> Response:
    review = await run_queued(
        site, lane, lambda: publishing.review_text(site, authored.id, body.text, curriculum.exercises)
    )
    return render(request, "studio/review.html", review=review, published=None)


@router.post("/publish")
async def publish(
    request: Request,
    site: CurrentSite,
    caller: Instructor,
    authored: Editable,
    curriculum: TeachersCurriculum,
    lane: GradingLane,
    body: PublishBody,
) -> Response:
    def work() -> Response:
        if drafting.save(site, caller, authored.id, body.text, body.revision).draft != body.text:
            raise Refusal(409, "Another editor has changed the draft. Settle that before you publish.")
        review = publishing.publish(site, caller, authored, body.text, curriculum.exercises, is_public=body.public)
        with site.database.read() as session:
            published = session.get(Authored, authored.id) if review.fit else None
        return render(request, "studio/review.html", review=review, published=published)

    return await run_queued(site, lane, work)


def _captions(exercise: Exercise) -> list[tuple[str, str]]:
    return [(plot.title, plot.caption) for plot in exercise.spec.plots]
