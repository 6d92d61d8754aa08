"""What the studio's editor asks for as an author types. The text comes with each request, saved or not."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from app.accounts.identity import Instructor
from app.authoring.prose import check_prose
from app.authoring.studio import draft_files, drafting, publishing, visibility
from app.authoring.studio.editors import Editable
from app.authoring.studio.queueing import run_queued
from app.authoring.studio.tables import Authored
from app.errors import Refusal
from app.library.pictures import picture_addresses
from app.practice import statements, unlocks
from app.practice.access import GradingLane, InstructorsCurriculum, checked_code
from app.site import CurrentSite, Site
from app.web.parameters import RowId
from app.web.rendering import render
from graders import DrawPlots, Inspect, PlotPair
from graders.spec import Exercise, ExerciseError

router = APIRouter(prefix="/studio/{exercise_id}", include_in_schema=False)
_NOTES = {"conflict": "In conflict with another editor's", "upload": "Replaced by an upload"}


class TextBody(BaseModel):
    text: str


class SaveBody(TextBody):
    revision: RowId
    overrules: bool = False


class AsideBody(TextBody):
    reason: Literal["conflict", "upload"]
    in_place_of: RowId | None = None


class TryBody(TextBody):
    code: str


class PublishBody(SaveBody):
    public: bool
    # As the page showed it. A page that does not say can make nothing public again.
    was_public: bool = True


class DraftState(BaseModel):
    revision: int
    # The draft, where it is not what the page holds, and who saved it.
    theirs: str | None
    saved_by: str
    is_public: bool
    badges: str
    # Changes whenever the draft's files do. Empty while it has none.
    files: str


@router.get("/draft", response_model_exclude_none=True)
def look(request: Request, site: CurrentSite, authored: Editable, revision: int = 0) -> DraftState:
    """Tells an open page what other editors have done since `revision`."""
    return _state(request, site, authored, is_known=authored.revision == revision)


@router.post("/draft", response_model_exclude_none=True)
def save(request: Request, site: CurrentSite, caller: Instructor, authored: Editable, body: SaveBody) -> DraftState:
    saved = drafting.save(site, caller, authored.id, body.text, body.revision, overrules=body.overrules)
    return _state(request, site, saved, is_known=saved.draft == body.text)


@router.post("/aside")
def set_aside(site: CurrentSite, caller: Instructor, authored: Editable, body: AsideBody) -> int:
    return drafting.set_aside(site, caller, authored.id, body.text, _NOTES[body.reason], body.in_place_of)


@router.post("/preview")
async def preview(
    request: Request,
    site: CurrentSite,
    authored: Editable,
    curriculum: InstructorsCurriculum,
    lane: GradingLane,
    body: TextBody,
) -> Response:
    def build() -> Response:
        try:
            exercise = _shown(request, site, authored, body.text)
            site.grader.ask(DrawPlots(exercise, None))
        except ExerciseError as error:
            return render(request, "studio/preview.html", exercise=None, problems=[error])
        return render(
            request,
            "studio/preview.html",
            exercise=statements.statement(site, exercise),
            files_home=f"/studio/{authored.id}",
            help=unlocks.everything(exercise),
            answer_keys=exercise.spec.questions,
            plots=_captions(exercise),
            problems=list(check_prose(exercise, {authored.id, *curriculum.exercises})),
        )

    return await run_queued(site, lane, build)


@router.post("/plots")
async def draw_plots(site: CurrentSite, authored: Editable, lane: GradingLane, body: TryBody) -> list[PlotPair]:
    """Draws the code's plots beside the solution's. Without code, the solution is drawn on both sides."""

    def draw() -> list[PlotPair]:
        exercise = site.library.authored(body.text, authored.id, authored.files)
        return site.grader.ask(DrawPlots(exercise, checked_code(body.code) or None))

    return await run_queued(site, lane, draw)


@router.post("/try")
async def try_submission(
    request: Request, site: CurrentSite, authored: Editable, lane: GradingLane, body: TryBody
) -> Response:
    def grade() -> Response:
        exercise = _shown(request, site, authored, body.text)
        cases = site.grader.ask(Inspect(exercise, checked_code(body.code)))
        report = site.grader.grade(exercise, body.code)
        return render(request, "studio/submission.html", report=report, cases=cases, plots=_captions(exercise))

    return await run_queued(site, lane, grade)


@router.post("/check")
async def check(
    request: Request,
    site: CurrentSite,
    authored: Editable,
    curriculum: InstructorsCurriculum,
    lane: GradingLane,
    body: TextBody,
) -> Response:
    def work() -> Response:
        known_ids = curriculum.exercises
        review = publishing.review_text(
            site, authored.id, body.text, authored.files, known_ids, is_public=authored.is_public
        )
        return render(request, "studio/review.html", review=review, published=None)

    return await run_queued(site, lane, work)


@router.post("/publish")
async def publish(
    request: Request,
    site: CurrentSite,
    caller: Instructor,
    authored: Editable,
    curriculum: InstructorsCurriculum,
    lane: GradingLane,
    body: PublishBody,
) -> Response:
    # Before the wait in the queue, during which the author may type on.
    saved = await run_in_threadpool(drafting.save, site, caller, authored.id, body.text, body.revision)
    if saved.draft != body.text:
        raise Refusal(409, "Another editor changed the draft at this very moment. Look it over, and publish again.")

    def work() -> Response:
        choice = visibility.VisibilityChoice(body.public, body.was_public)
        review = publishing.publish(site, caller, saved, body.text, saved.files, curriculum.exercises, choice)
        with site.database.read() as session:
            published = session.get(Authored, authored.id) if review.fit else None
        return render(request, "studio/review.html", review=review, published=published)

    return await run_queued(site, lane, work)


def _shown(request: Request, site: Site, authored: Authored, text: str) -> Exercise:
    """The text as an exercise, whose pictures the reply takes from the draft."""
    exercise = site.library.authored(text, authored.id, authored.files)
    request.state.pictures = picture_addresses(exercise, "/studio")
    return exercise


def _state(request: Request, site: Site, authored: Authored, *, is_known: bool) -> DraftState:
    with site.database.read() as session:
        changed = publishing.with_unpublished_changes(session, [authored.id])
    return DraftState(
        revision=authored.revision,
        theirs=None if is_known else authored.draft,
        saved_by=authored.saved_by,
        is_public=authored.is_public,
        files=draft_files.stamp(authored.files),
        badges=bytes(render(request, "studio/state.html", authored=authored, changed=changed).body).decode(),
    )


def _captions(exercise: Exercise) -> list[tuple[str, str]]:
    return [(plot.title, plot.caption) for plot in exercise.spec.plots]
