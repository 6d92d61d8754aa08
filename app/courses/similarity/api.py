"""The JSON API for similar submissions."""

from collections.abc import Callable
from typing import TypeVar

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field
from sqlmodel import Session

from app.courses.access import OwnAssignment
from app.courses.people.scope import InScope, Scope
from app.courses.similarity import comparing, findings
from app.courses.tables.assignments import Assignment
from app.site import CurrentSite, Site
from app.web.parameters import RowId

router = APIRouter(prefix="/api/courses/{course_id}/assignments/{assignment_id}/similar")
_Found = TypeVar("_Found")


class LikenessView(BaseModel):
    exercise: str
    learners: list[str] = Field(description="Two addresses, or one where the submission is the solution.")
    score: float = Field(description="From 0 to 1: how much of their own code they share.")
    submissions: list[int]

    @classmethod
    def of(cls, finding: findings.Finding) -> "LikenessView":
        labels = [each.label for each in finding.learners]
        return cls(
            exercise=finding.exercise_id, learners=labels, score=finding.score, submissions=finding.submission_ids
        )


class SideBySideView(LikenessView):
    code: list[str] = Field(description="The two programs. The solution comes second.")
    passages: list[tuple[list[int], list[int]]] = Field(description="Each shared passage's lines, in each program.")


class CrowdView(BaseModel):
    exercise: str
    learners: list[str] = Field(description="The first to send it comes first.")
    submissions: list[int]


def _listed(
    lister: Callable[[Session, Scope, Assignment], list[_Found]],
    site: Site,
    scope: Scope,
    assignment: Assignment,
    response: Response,
) -> list[_Found]:
    if not comparing.bring_up_to_date(site, scope.membership, assignment):
        response.status_code, response.headers["Retry-After"] = 202, "1"
        return []
    with site.database.read() as session:
        return lister(session, scope, assignment)


@router.get("")
def list_pairs(site: CurrentSite, scope: InScope, assignment: OwnAssignment, response: Response) -> list[LikenessView]:
    """The pairs worth a look, the most alike first. It is 202, and empty, while they are worked out."""
    return list(map(LikenessView.of, _listed(findings.pairs, site, scope, assignment, response)))


@router.get("/solutions")
def list_solutions(
    site: CurrentSite, scope: InScope, assignment: OwnAssignment, response: Response
) -> list[LikenessView]:
    """The submissions that are the exercise's solution. It is 202, and empty, while they are worked out."""
    return list(map(LikenessView.of, _listed(findings.solutions, site, scope, assignment, response)))


@router.get("/crowds")
def list_crowds(site: CurrentSite, scope: InScope, assignment: OwnAssignment, response: Response) -> list[CrowdView]:
    """The long programs that many learners have, as after a leak. It is 202, and empty, while they are worked out."""
    return [
        CrowdView(exercise=exercise_id, learners=[each.label for each in learners], submissions=submission_ids)
        for exercise_id, learners, submission_ids in _listed(findings.crowds, site, scope, assignment, response)
    ]


@router.get("/{submission_id}")
def get_passages(
    site: CurrentSite, scope: InScope, assignment: OwnAssignment, submission_id: RowId, other: RowId | None = None
) -> SideBySideView:
    """What a listed pair's first submission shares with the `other`, or else with the solution."""
    shown = findings.side_by_side(site, scope, assignment, submission_id, other)
    code, passages = [each.code for each in shown.sides], [(each.first, each.second) for each in shown.passages]
    return SideBySideView(**dict(LikenessView.of(shown.finding)), code=code, passages=passages)
