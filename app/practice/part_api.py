"""The JSON API for an exercise's questions and figures."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from app.accounts.identity import CurrentCaller
from app.practice import figures, part_states, submissions
from app.practice.access import CodeBody, CurrentPolicy, OpenExercise, Saver
from app.practice.notebooks import CodeRoute
from app.site import CurrentSite
from app.web.parameters import RowId
from graders import PartResult

router = APIRouter(prefix="/api", route_class=CodeRoute)


@router.post("/exercises/{exercise_id}/checks")
def check_answers(_caller: Saver, exercise: OpenExercise, policy: CurrentPolicy, body: CodeBody) -> list[PartResult]:
    """How the answer to each question is read, and the verdict on those for practice. Nothing is stored."""
    return part_states.check(exercise, policy, body.code)


@router.post("/exercises/{exercise_id}/figures")
def store_figure(
    site: CurrentSite, caller: Saver, exercise: OpenExercise, body: figures.FigureBody
) -> figures.StoredFigure:
    """Keeps a picture, for a part that is answered with a figure."""
    return figures.store(site, caller, exercise, body.data)


@router.get("/figures/{digest}", response_class=Response, responses={200: {"content": {"image/*": {}}}})
def get_figure(
    site: CurrentSite,
    caller: CurrentCaller,
    digest: Annotated[str, Path(pattern="^[0-9a-f]{64}$")],
    submission: RowId | None = None,
) -> Response:
    """A figure of the caller's own, or one in a `submission` that they may read."""
    stored = submissions.open_for(site, caller, submission).stored if submission else None
    figure = figures.find(site, caller.user.id, digest, stored)
    return Response(figure.data, media_type=figure.media_type)
