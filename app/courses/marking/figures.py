"""The figures that markers see, under the answer's own address."""

from typing import Annotated

from fastapi import Depends

from app.courses.marking import parts, queue
from app.courses.marking.reaching import OwnAnswer
from app.errors import Refusal
from app.practice import figures, runs
from app.practice.access import GradingLane
from app.practice.tables import Figure
from app.site import CurrentSite
from app.submissions.tables import Submission
from graders import WithFigures
from graders.spec import FIGURE, Exercise


def _submission(site: CurrentSite, opened: OwnAnswer) -> Submission:
    with site.database.read() as session:
        return session.get_one(Submission, queue.entry_of(session, opened.answer).submission_id)


_Holding = Annotated[Submission, Depends(_submission)]


def _exercise(site: CurrentSite, opened: OwnAnswer) -> Exercise:
    with site.database.read() as session:
        if exercise := parts.usable_exercise(session, site.library, opened.part.course_id, opened.part.exercise_id):
            return exercise
    raise Refusal(409, "The course no longer has this exercise, so its code cannot be run.")


def _uploaded(site: CurrentSite, opened: OwnAnswer, submission: _Holding) -> Figure:
    named = FIGURE.search(queue.text_in(submission.code, opened.answer.variable))
    return figures.find(site, submission.user_id, named[1] if named else "", submission)


async def _drawn(
    site: CurrentSite, submission: _Holding, exercise: Annotated[Exercise, Depends(_exercise)], lane: GradingLane
) -> WithFigures:
    return await runs.draw_figures(site, lane, exercise, submission.code)


Uploaded = Annotated[Figure, Depends(_uploaded)]
Drawn = Annotated[WithFigures, Depends(_drawn)]
