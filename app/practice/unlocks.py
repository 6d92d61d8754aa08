"""Opens hints and solutions to a learner. Nothing locked leaves this module."""

from pydantic import BaseModel
from sqlmodel import Session, select

from app.accounts.identity import Caller, writer_id
from app.errors import Refusal
from app.practice.tables import Unlock
from app.site import Site
from app.storage.columns import now
from app.submissions.policy import Policy
from app.submissions.tables import OWNERS_RESULT, Result, Submission
from graders.spec import Exercise, full_solution


class Help(BaseModel):
    """What a learner has opened of one exercise."""

    hints: list[str]
    hints_left: int
    solved: bool
    gave_up: bool
    solution: str | None
    follow_up_answer: str | None
    # What an assignment keeps closed: "hints", "solutions".
    locked: list[str] = []


def opened(site: Site, caller: Caller, exercise: Exercise, policy: Policy) -> Help:
    with site.database.read() as session:
        return _help(session, _unlock(session, caller.user.id, exercise), exercise, policy)


def take_hint(site: Site, caller: Caller, exercise: Exercise, policy: Policy, number: int | None = None) -> Help:
    """Opens the next hint. Given a `number`, only if that is the next, so that asking twice takes one."""
    if not policy.allows("hints"):
        raise Refusal(403, "Your assignment keeps the hints closed.")
    with site.database.write() as session:
        unlock = _unlock(session, writer_id(session, caller), exercise)
        if number in (None, unlock.hints + 1):
            if unlock.hints >= len(exercise.spec.hints):
                raise Refusal(409, "There are no more hints.")
            unlock.hints += 1
            session.add(unlock)
        return _help(session, unlock, exercise, policy)


def give_up(site: Site, caller: Caller, exercise: Exercise, policy: Policy) -> Help:
    if not policy.allows("solutions"):
        raise Refusal(403, "Your assignment keeps the solution closed.")
    with site.database.write() as session:
        unlock = _unlock(session, writer_id(session, caller), exercise)
        if unlock.gave_up_at is None and not _is_solved(session, unlock):
            unlock.gave_up_at = now()
            session.add(unlock)
        return _help(session, unlock, exercise, policy)


def is_solution_open(session: Session, user_id: str, exercise: Exercise, policy: Policy) -> bool:
    return _help(session, _unlock(session, user_id, exercise), exercise, policy).solution is not None


def everything(exercise: Exercise) -> Help:
    """All the help there is, for the author's preview."""
    spec = exercise.spec
    answer = spec.follow_up.answer if spec.follow_up else None
    return Help(
        hints=spec.hints,
        hints_left=0,
        solved=True,
        gave_up=False,
        solution=full_solution(spec, with_practice=True),
        follow_up_answer=answer,
    )


def _unlock(session: Session, user_id: str, exercise: Exercise) -> Unlock:
    return session.get(Unlock, (user_id, exercise.id)) or Unlock(user_id=user_id, exercise_id=exercise.id)


def _is_solved(session: Session, unlock: Unlock) -> bool:
    theirs = select(Submission.id).where(
        Submission.user_id == unlock.user_id, Submission.exercise_id == unlock.exercise_id
    )
    accepted = theirs.join(Result, OWNERS_RESULT).where(Result.status == "accepted")
    return session.exec(accepted.limit(1)).first() is not None


def _help(session: Session, unlock: Unlock, exercise: Exercise, policy: Policy) -> Help:
    spec = exercise.spec
    solved = _is_solved(session, unlock)
    is_open = (solved or unlock.gave_up_at is not None) and policy.allows("solutions")
    hints = spec.hints if policy.allows("hints") else []
    return Help(
        hints=hints[: unlock.hints],
        hints_left=len(hints[unlock.hints :]),
        solved=solved,
        gave_up=unlock.gave_up_at is not None,
        solution=full_solution(spec) if is_open else None,
        follow_up_answer=spec.follow_up.answer if is_open and spec.follow_up else None,
        locked=[feature for feature in ("hints", "solutions") if not policy.allows(feature)],
    )
