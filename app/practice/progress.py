"""How a learner stands, derived from their submissions and unlocks."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlmodel import col, func, select

from app.accounts.identity import Caller
from app.library.curriculum import Curriculum
from app.library.entries import ExerciseEntry
from app.practice.tables import Draft, Unlock
from app.site import Site
from app.submissions.tables import Result, Submission

_MANY_TRIES = 5
# Solving it again this much later shows that it has stuck.
_REST = timedelta(hours=12)


@dataclass
class _Standing:
    # Up to and including the first accepted submission.
    tries: int = 0
    first_solved: datetime | None = None
    last_solved: datetime | None = None
    gave_up_at: datetime | None = None
    last_active: datetime | None = None

    def touch(self, time: datetime) -> None:
        self.last_active = max(self.last_active or time, time)


class Tally(BaseModel):
    solved: int
    total: int


class Revisit(BaseModel):
    id: str
    reason: str


class Progress(BaseModel):
    solved: list[str]
    started: list[str]
    gave_up: list[str]
    revisit: list[Revisit]
    next: str | None
    by_track: dict[str, Tally]
    by_difficulty: dict[str, Tally]

    def state(self, exercise_id: str) -> str:
        return "solved" if exercise_id in self.solved else "started" if exercise_id in self.started else "new"


def progress(site: Site, caller: Caller, curriculum: Curriculum) -> Progress:
    found = _standings(site, caller.user.id)
    standings = {exercise_id: found[exercise_id] for exercise_id in curriculum.exercises if exercise_id in found}
    solved = {exercise_id for exercise_id, standing in standings.items() if standing.first_solved}

    def tally(exercises: Iterable[ExerciseEntry]) -> Tally:
        marks = [exercise.id in solved for exercise in exercises]
        return Tally(solved=sum(marks), total=len(marks))

    return Progress(
        solved=[each for each in standings if each in solved],
        started=[each for each in standings if each not in solved],
        gave_up=[each for each, standing in standings.items() if standing.gave_up_at],
        revisit=[
            Revisit(id=each, reason=why) for each, standing in standings.items() if (why := _why_revisit(standing))
        ],
        next=_where_next(curriculum, standings, solved),
        by_track={track.id: tally(track.exercises) for track in curriculum.tracks.values()},
        by_difficulty={
            level: tally(each for each in curriculum.exercises.values() if each.difficulty == level)
            for level in ("easy", "medium", "hard")
        },
    )


def _standings(site: Site, user_id: str) -> dict[str, _Standing]:
    standings: dict[str, _Standing] = defaultdict(_Standing)
    submitted = select(Submission.exercise_id, Submission.created_at, Result.status).outerjoin(Result)
    drafted = select(Draft.exercise_id, func.max(Draft.saved_at)).where(Draft.user_id == user_id)
    with site.database.read() as session:
        for exercise_id, time, status in session.exec(
            submitted.where(Submission.user_id == user_id).order_by(col(Submission.id))
        ):
            standing = standings[exercise_id]
            standing.touch(time)
            standing.tries += standing.first_solved is None and status != "grader_error"
            if status == "accepted":
                standing.first_solved, standing.last_solved = standing.first_solved or time, time
        for exercise_id, time in session.exec(drafted.group_by(Draft.exercise_id)):
            standings[exercise_id].touch(time)
        for unlock in session.exec(select(Unlock).where(Unlock.user_id == user_id)):
            standings[unlock.exercise_id].gave_up_at = unlock.gave_up_at
    return standings


def _why_revisit(standing: _Standing) -> str | None:
    if standing.first_solved is None or standing.last_solved is None:
        return "You opened the solution and have not solved it yet." if standing.gave_up_at else None
    if standing.last_solved - standing.first_solved > _REST:
        return None
    if standing.gave_up_at and standing.gave_up_at < standing.first_solved:
        return "You solved it after opening the solution."
    return f"It took {standing.tries} tries." if standing.tries >= _MANY_TRIES else None


def _where_next(curriculum: Curriculum, standings: dict[str, _Standing], solved: set[str]) -> str | None:
    """The exercise last worked on if it is unsolved, and otherwise the next unsolved one after it."""
    active = {each: standing.last_active for each, standing in standings.items() if standing.last_active}
    latest = max(active, key=active.__getitem__, default="")
    if latest and latest not in solved:
        return latest
    return next((exercise.id for exercise in curriculum.after(latest) if exercise.id not in solved), None)
