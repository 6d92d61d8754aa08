"""Joins the marks that staff give to the ledger's attempts.

An attempt records which answers it hands in, and a mark belongs to an answer. So the two meet only when the ledger is
read, and an attempt's score there is the grader's plus the marks of its answers.
"""

import hashlib
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, select
from sqlmodel import Session, col

from app.courses.scoring.rules import AttemptFacts, HandedIn
from app.courses.tables.marking import Answer
from graders import Report

# Attempts by member id and exercise id, in the ledger's order.
Attempts = dict[tuple[int, str], list[AttemptFacts]]

_KEY = (col(Answer.member_id), col(Answer.exercise_id), col(Answer.variable), col(Answer.digest))
_MARKS = select(*_KEY, col(Answer.share), col(Answer.marked_at)).where(
    col(Answer.member_id).in_(bindparam("members")),
    col(Answer.exercise_id).in_(bindparam("exercises")),
    col(Answer.share).is_not(None),
)


def handed_in(report: Report) -> list[HandedIn] | None:
    """The answers in a report that staff are to mark. Two that differ only in their spacing are the same."""
    total = sum(part.points for part in report.parts) or 1
    return [
        HandedIn(part.variable, part.kind, _digest(part.answer[0]), part.points / total)
        for part in report.parts
        if part.variable and part.state == "awaiting_marking"
    ] or None


def enter(session: Session, member_id: int, exercise_id: str, by_hand: Iterable[HandedIn]) -> None:
    """Gives each answer that the member has not handed in before a row, to hold its mark."""
    known = _answers_of(session, member_id, exercise_id=exercise_id)
    session.add_all(
        Answer(member_id=member_id, exercise_id=exercise_id, variable=each.variable, digest=each.digest)
        for each in by_hand
        if (exercise_id, *each.key) not in known
    )


def move(session: Session, from_member_id: int, to_member_id: int) -> None:
    """Hands one member's answers to another. Where both have the same, the one with a mark is kept."""
    own = _answers_of(session, to_member_id)
    for key, answer in _answers_of(session, from_member_id).items():
        if key in own and own[key].share is not None:
            session.delete(answer)
            continue
        if key in own:
            session.delete(own[key])
            session.flush()
        answer.member_id = to_member_id
    session.flush()


def with_marks(session: Session, attempts: Attempts, withheld_ids: Collection[int | None]) -> Attempts:
    """Those of the lists that hand anything in, with the marks added.

    A mark that was given after a withheld submission handed in its answer is withheld too, or it could be read off
    an earlier submission with the same answer.
    """
    wanted = {key: theirs for key, theirs in attempts.items() if any(each.by_hand for each in theirs)}
    if not wanted:
        return {}
    members, exercises = (list(set(column)) for column in zip(*wanted, strict=True))
    rows: Any = session.connection().execute(_MARKS, {"members": members, "exercises": exercises})
    marks: dict[tuple[Any, ...], tuple[float, datetime]] = {tuple(key): (share, at) for *key, share, at in rows}
    for key, theirs in wanted.items():
        for attempt in (each for each in theirs if each.submission_id in withheld_ids):
            for held in ((*key, *each.key) for each in _answers_in(attempt)):
                if held in marks and marks[held][1] >= attempt.received_at:
                    del marks[held]
    shares = {key: share for key, (share, _) in marks.items()}
    return {key: [_marked(each, key, shares) for each in theirs] for key, theirs in wanted.items()}


def _marked(attempt: AttemptFacts, key: tuple[int, str], shares: dict[tuple[Any, ...], float]) -> AttemptFacts:
    by_hand = [each._replace(share=shares.get((*key, *each.key))) for each in _answers_in(attempt)]
    if not by_hand:
        return attempt
    score = attempt.score + sum(each.weight * (each.share or 0) for each in by_hand)
    # The grader's score has four places, and its rounding must not cost full marks.
    return attempt._replace(score=min(round(score + 1e-9, 4), 1.0), by_hand=by_hand)


def _answers_in(attempt: AttemptFacts) -> list[HandedIn]:
    return [HandedIn(*stored) for stored in attempt.by_hand or ()]


def _answers_of(session: Session, member_id: int, **scope: str) -> dict[tuple[str, str, str], Answer]:
    rows = session.scalars(select(Answer).filter_by(member_id=member_id, **scope))
    return {(each.exercise_id, each.variable, each.digest): each for each in rows}


def _digest(answer: str) -> str:
    return hashlib.sha256(" ".join(answer.split()).encode()).hexdigest()[:32]
