"""What a learner has solved and where to go next, derived from their submissions, drafts and unlocks."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlmodel import col, func, select

from app.accounts.identity import Caller
from app.library.curriculum import Curriculum
from app.library.entries import ExerciseEntry
from app.practice import faults
from app.practice.tables import Draft, Unlock
from app.site import Site
from app.submissions.tables import OWNERS_RESULT, Result, Submission

_MANY_TRIES = 5
# Solving it again this much later shows that it has stuck.
_REST = timedelta(hours=12)


@dataclass
class _Activity:
    """What a learner has done on one exercise."""

    # Up to and including the first accepted submission.
    tries: int = 0
    first_solved: datetime | None = None
    last_solved: datetime | None = None
    gave_up_at: datetime | None = None
    last_active: datetime | None = None
    hints: int = 0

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
    # For each exercise with any: the author's hints taken, and the kinds of slip asked for.
    hints: dict[str, int]
    revisit: list[Revisit]
    next: str | None
    by_track: dict[str, Tally]
    by_difficulty: dict[str, Tally]

    def state(self, exercise_id: str) -> str:
        return "solved" if exercise_id in self.solved else "started" if exercise_id in self.started else "new"


def progress(site: Site, caller: Caller, curriculum: Curriculum) -> Progress:
    found = _activities(site, caller.user.id)
    activities = {exercise_id: found[exercise_id] for exercise_id in curriculum.exercises if exercise_id in found}
    solved = {exercise_id for exercise_id, activity in activities.items() if activity.first_solved}

    def tally(exercises: Iterable[ExerciseEntry]) -> Tally:
        marks = [exercise.id in solved for exercise in exercises]
        return Tally(solved=sum(marks), total=len(marks))

    return Progress(
        solved=[each for each in activities if each in solved],
        started=[each for each in activities if each not in solved],
        gave_up=[each for each, activity in activities.items() if activity.gave_up_at],
        hints={each: activity.hints for each, activity in activities.items() if activity.hints},
        revisit=[
            Revisit(id=each, reason=why) for each, activity in activities.items() if (why := _why_revisit(activity))
        ],
        next=_where_next(curriculum, activities, solved),
        by_track={track.id: tally(track.exercises) for track in curriculum.tracks.values()},
        by_difficulty={
            level: tally(each for each in curriculum.exercises.values() if each.difficulty == level)
            for level in ("easy", "medium", "hard")
        },
    )


def _activities(site: Site, user_id: str) -> dict[str, _Activity]:
    activities: dict[str, _Activity] = defaultdict(_Activity)
    submitted = select(Submission.exercise_id, Submission.created_at, Result.status).outerjoin(Result, OWNERS_RESULT)
    drafted = select(Draft.exercise_id, func.max(Draft.saved_at)).where(Draft.user_id == user_id)
    with site.database.read() as session:
        for exercise_id, time, status in session.exec(
            submitted.where(Submission.user_id == user_id).order_by(col(Submission.id))
        ):
            activity = activities[exercise_id]
            activity.touch(time)
            activity.tries += activity.first_solved is None and status != "grader_error"
            if status == "accepted":
                activity.first_solved, activity.last_solved = activity.first_solved or time, time
        for exercise_id, time in session.exec(drafted.group_by(Draft.exercise_id)):
            activities[exercise_id].touch(time)
        for unlock in session.exec(select(Unlock).where(Unlock.user_id == user_id)):
            activities[unlock.exercise_id].gave_up_at = unlock.gave_up_at
            activities[unlock.exercise_id].hints = unlock.hints
        theirs = col(Submission.user_id) == user_id
        for exercise_id, count in faults.slips_opened(session, Submission.exercise_id, theirs).items():
            activities[exercise_id].hints += count
    return activities


def _why_revisit(activity: _Activity) -> str | None:
    if activity.first_solved is None or activity.last_solved is None:
        return "You opened the solution and have not solved it yet." if activity.gave_up_at else None
    if activity.last_solved - activity.first_solved > _REST:
        return None
    if activity.gave_up_at and activity.gave_up_at < activity.first_solved:
        return "You solved it after opening the solution."
    return f"It took {activity.tries} tries." if activity.tries >= _MANY_TRIES else None


def _where_next(curriculum: Curriculum, activities: dict[str, _Activity], solved: set[str]) -> str | None:
    """The exercise last worked on if it is unsolved, and otherwise the next unsolved one after it."""
    active = {each: activity.last_active for each, activity in activities.items() if activity.last_active}
    latest = max(active, key=active.__getitem__, default="")
    if latest and latest not in solved:
        return latest
    return next((exercise.id for exercise in curriculum.after(latest) if exercise.id not in solved), None)
