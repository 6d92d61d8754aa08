"""The catalogue, a track's lesson, and the progress page."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from app.accounts.identity import CurrentCaller
from app.errors import Refusal
from app.library.curriculum import Track
from app.library.entries import ExerciseEntry
from app.practice import history
from app.practice.access import CallersCurriculum
from app.practice.progress import Progress, progress
from app.site import CurrentSite
from app.web import search
from app.web.rendering import render

router = APIRouter(include_in_schema=False)
_RECENT = 12


class Filters(BaseModel):
    """What the catalogue's search box and menus ask for. An empty one asks for everything."""

    q: str = Field("", max_length=200)
    track: str = ""
    difficulty: str = ""
    state: str = ""

    def admit(self, exercise: ExerciseEntry, track: Track, so_far: Progress) -> bool:
        chosen = (
            (self.track, track.id),
            (self.difficulty, exercise.difficulty),
            (self.state, so_far.state(exercise.id)),
        )
        if any(wanted not in ("", actual) for wanted, actual in chosen):
            return False
        return search.matches(self.q, f"{track.lesson.title} {exercise.searchable}")


@router.get("/")
def catalogue(
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    curriculum: CallersCurriculum,
    filters: Annotated[Filters, Query()],
) -> Response:
    so_far = progress(site, caller, curriculum)
    listed = [
        (track, [exercise for exercise in track.exercises if filters.admit(exercise, track, so_far)])
        for track in curriculum.tracks.values()
    ]
    return render(
        request,
        "practice/catalogue.html",
        curriculum=curriculum,
        listed=[(track, exercises) for track, exercises in listed if exercises],
        filters=filters,
        progress=so_far,
    )


@router.get("/tracks/{track_id:path}")
def track_page(
    request: Request, site: CurrentSite, caller: CurrentCaller, curriculum: CallersCurriculum, track_id: str
) -> Response:
    track = curriculum.tracks.get(track_id)
    if track is None:
        raise Refusal(404, "There is no such track.")
    return render(
        request, "practice/track.html", curriculum=curriculum, track=track, progress=progress(site, caller, curriculum)
    )


@router.get("/progress")
def progress_page(
    request: Request, site: CurrentSite, caller: CurrentCaller, curriculum: CallersCurriculum
) -> Response:
    recent = history.entries(site, caller, None, most=_RECENT)
    return render(
        request,
        "practice/progress.html",
        curriculum=curriculum,
        progress=progress(site, caller, curriculum),
        recent=recent,
    )
