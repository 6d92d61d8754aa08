"""The catalogue, a track's lesson, and the progress page."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from app.accounts.identity import CurrentCaller
from app.errors import Refusal
from app.library.library import Track
from app.practice import history
from app.practice.progress import Progress, progress
from app.site import CurrentSite
from app.web.rendering import render
from graders.spec.exercise import Exercise

router = APIRouter(include_in_schema=False)
_RECENT = 12


class Filters(BaseModel):
    q: str = Field("", max_length=200)
    track: str = ""
    difficulty: str = ""
    state: str = ""

    def admit(self, exercise: Exercise, track: Track, standing: Progress) -> bool:
        chosen = (
            (self.track, track.id),
            (self.difficulty, exercise.spec.difficulty),
            (self.state, standing.state(exercise.id)),
        )
        if any(wanted not in ("", actual) for wanted, actual in chosen):
            return False
        text = f"{exercise.id} {exercise.spec.title} {exercise.spec.prompt}".casefold() if self.q else ""
        return all(word in text for word in self.q.casefold().split())


@router.get("/")
def catalogue(
    request: Request, site: CurrentSite, caller: CurrentCaller, filters: Annotated[Filters, Query()]
) -> Response:
    standing = progress(site, caller)
    listed = [
        (track, [exercise for exercise in track.exercises if filters.admit(exercise, track, standing)])
        for track in site.library.tracks.values()
    ]
    return render(
        request,
        "practice/catalogue.html",
        library=site.library,
        listed=[(track, exercises) for track, exercises in listed if exercises],
        filters=filters,
        progress=standing,
    )


@router.get("/tracks/{track_id:path}")
def track_page(request: Request, site: CurrentSite, caller: CurrentCaller, track_id: str) -> Response:
    track = site.library.tracks.get(track_id)
    if track is None:
        raise Refusal(404, "There is no such track.")
    return render(request, "practice/track.html", library=site.library, track=track, progress=progress(site, caller))


@router.get("/progress")
def progress_page(request: Request, site: CurrentSite, caller: CurrentCaller) -> Response:
    recent = history.entries(site, caller, None, most=_RECENT)
    return render(
        request, "practice/progress.html", library=site.library, progress=progress(site, caller), recent=recent
    )
