"""The JSON API for similar submissions."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field
from sqlmodel import Session

from app.courses.access import OwnAssignment
from app.courses.people.scope import InScope, Scope
from app.courses.similarity import comparing, findings
from app.courses.tables.assignments import Assignment
from app.site import CurrentSite
from app.web.parameters import RowId

router = APIRouter(prefix="/api/courses/{course_id}/assignments/{assignment_id}/similar")
_Lister = Callable[[Session, Scope, Assignment], list[findings.Finding]]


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


def _listing(lister: _Lister) -> Callable[..., list[LikenessView]]:
    def listed(site: CurrentSite, scope: InScope, assignment: OwnAssignment, response: Response) -> list[LikenessView]:
        if not comparing.bring_up_to_date(site, scope.membership, assignment):
            response.status_code, response.headers["Retry-After"] = 202, "1"
            return []
        with site.database.read() as session:
            return [LikenessView.of(each) for each in lister(session, scope, assignment)]

    return listed


@router.get("")
def list_pairs(found: Annotated[list[LikenessView], Depends(_listing(findings.pairs))]) -> list[LikenessView]:
    """The pairs worth a look, the most alike first. It is 202, and empty, while they are worked out."""
    return found


@router.get("/solutions")
def list_solutions(found: Annotated[list[LikenessView], Depends(_listing(findings.solutions))]) -> list[LikenessView]:
    """The submissions that are the exercise's solution. It is 202, and empty, while they are worked out."""
    return found


@router.get("/{submission_id}")
def get_passages(
    site: CurrentSite, scope: InScope, assignment: OwnAssignment, submission_id: RowId, other: RowId | None = None
) -> SideBySideView:
    """What a listed pair's first submission shares with the `other`, or else with the solution."""
    shown = findings.side_by_side(site, scope, assignment, submission_id, other)
    code, passages = [each.code for each in shown.sides], [(each.first, each.second) for each in shown.passages]
    return SideBySideView(**dict(LikenessView.of(shown.finding)), code=code, passages=passages)
