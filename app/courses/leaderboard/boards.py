"""Works out an assignment's leaderboards, from the submission that counts for each learner."""

from collections.abc import Sequence

from pydantic import BaseModel, Field
from sqlmodel import Session

from app.courses.access import Membership
from app.courses.assignments import closing, editing
from app.courses.leaderboard import nicknames
from app.courses.people import members
from app.courses.people.scope import Scope
from app.courses.scoring import standings, work
from app.courses.tables.assignments import Assignment
from app.courses.tables.challenges import HeldOut, Nickname
from app.courses.tables.people import Member
from app.errors import Refusal
from app.library.library import Library
from app.site import Site
from app.storage.columns import now
from graders.spec import Challenge


class Row(BaseModel):
    rank: int = Field(description="Equal values share one.")
    name: str | None = Field(description="Null for a learner who has none. Only staff see their row.")
    public: float
    private: float | None = Field(description="For staff, and for everyone once the leaderboard is final.")
    is_you: bool
    member: int | None = Field(description="For staff.")
    email: str | None = Field(description="For staff.")


class Board(BaseModel):
    exercise: str
    title: str
    part: str = Field(description="The challenge's letter, if it is a part.")
    metric: str
    baseline: float
    target: float
    rows: list[Row]


class Leaderboard(BaseModel):
    title: str
    is_shown: bool = Field(description="Whether learners can see it.")
    is_withheld: bool = Field(description="While results are withheld, learners get no rows.")
    is_final: bool = Field(description="The assignment has closed for everyone, so it ranks by the private rows.")
    your_name: str | None
    was_cleared: bool = Field(description="Staff have cleared the caller's name.")
    boards: list[Board]


def leaderboard(site: Site, membership: Membership, assignment_id: int, scope: Scope | None) -> Leaderboard:
    """For a learner, it has those who have a name. For staff, it has everyone in their `scope`."""
    course_id, is_staff = membership.course.id, membership.is_staff
    with site.database.read() as session:
        assignment = _assignment(session, membership, assignment_id)
        names = nicknames.of_course(session, course_id)
        own = names.get(membership.member.id)
        shown = {member_id: each for member_id, each in names.items() if not each.is_cleared}
        among = scope.learners if scope else members.active(course_id, teaching=False)
        listed = {each.id: each for each in members.listed(session, among) if is_staff or each.id in shown}
        results = _results(session, assignment, list(listed), for_learner=not is_staff)
        is_final = closing.is_closed_for_all(session, assignment)
        ranker = _Ranker(membership, listed, shown, is_final)
        boards = [
            Board(
                exercise=item.exercise_id,
                title=site.library.title(item.exercise_id),
                part=letter,
                metric=challenge.name,
                baseline=challenge.baseline,
                target=challenge.target,
                rows=ranker.rows(results.get(item.exercise_id, {}), at, challenge),
            )
            for item in editing.items_of(session, assignment.id)
            for at, (letter, challenge) in enumerate(challenges_of(site.library, item.exercise_id))
        ]
    return Leaderboard(
        title=assignment.title,
        is_shown=assignment.leaderboard,
        is_withheld=assignment.is_withheld,
        is_final=is_final,
        your_name=own.name if own and not own.is_cleared else None,
        was_cleared=bool(own and own.is_cleared),
        boards=boards,
    )


def require(site: Site, membership: Membership, assignment_id: int) -> None:
    """Refuses a caller who cannot see this leaderboard."""
    with site.database.read() as session:
        _assignment(session, membership, assignment_id)


def challenges_of(library: Library, exercise_id: str) -> list[tuple[str, Challenge]]:
    entry = library.entries.get(exercise_id)
    return [(each.letter, each.challenge) for each in entry.exercise.spec.challenges] if entry else []


def _assignment(session: Session, membership: Membership, assignment_id: int) -> Assignment:
    member_id, assignment = membership.member.id, session.get(Assignment, assignment_id)
    rules = work.rules_for(session, [member_id], assignment_id).get((member_id, assignment_id))
    if not (assignment and rules and (membership.is_staff or (assignment.leaderboard and rules.is_readable(now())))):
        raise Refusal(404, "This course has no such leaderboard.")
    return assignment


def _results(
    session: Session, assignment: Assignment, member_ids: Sequence[int], *, for_learner: bool
) -> dict[str, dict[int, HeldOut]]:
    """By exercise id and member id. For a learner, they are what each of these learners may know of their own."""
    found: dict[str, dict[int, HeldOut]] = {}
    unsettled = standings.unsettled(session, assignment.course_id)
    for some in () if for_learner and assignment.is_withheld else work.batches(member_ids):
        reading = work.Reading(unsettled.verdicts(session, some), for_learner)
        for each in work.load(session, some, reading, assignment_id=assignment.id):
            if each.scoring and each.scoring.held_out:
                found.setdefault(each.exercise_id, {})[each.member_id] = each.scoring.held_out
    return found


class _Ranker:
    def __init__(
        self, viewer: Membership, learners: dict[int, Member], names: dict[int, Nickname], is_final: bool
    ) -> None:
        self._viewer, self._learners, self._names, self._is_final = viewer, learners, names, is_final

    def rows(self, results: dict[int, HeldOut], at: int, challenge: Challenge) -> list[Row]:
        rows = [row for member_id, held_out in results.items() if (row := self._row(member_id, held_out, at))]
        sign = -1 if challenge.is_higher_better else 1

        def place(row: Row) -> float:
            value = row.private if self._is_final else row.public
            return float("inf") if value is None else sign * value

        rows.sort(key=lambda row: (place(row), row.name or ""))
        for position, row in enumerate(rows):
            is_tied = position and place(row) == place(rows[position - 1])
            row.rank = rows[position - 1].rank if is_tied else position + 1
        return rows

    def _row(self, member_id: int, held_out: HeldOut, at: int) -> Row | None:
        # The exercise may have gained a challenge since this was graded.
        if at >= len(held_out.public) or (public := held_out.public[at]) is None:
            return None
        is_staff, nickname = self._viewer.is_staff, self._names.get(member_id)
        return Row(
            rank=0,
            name=nickname.name if nickname else None,
            public=public,
            private=held_out.private[at] if held_out.private and (is_staff or self._is_final) else None,
            is_you=member_id == self._viewer.member.id,
            member=member_id if is_staff else None,
            email=self._learners[member_id].label if is_staff else None,
        )
