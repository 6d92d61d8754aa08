"""A learner's work as a whole: moved from a guest to an account, or exported."""

import json
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from sqlmodel import Session, col, select, update

from app.accounts.services import WorkSummary
from app.library.library import Library
from app.practice import drafts, faults, figures
from app.practice.tables import Draft, Unlock
from app.submissions.policy import Policy
from app.submissions.tables import OWNERS_RESULT, Result, Search, Submission, is_withheld


def summarise_work(session: Session, user_id: str) -> WorkSummary:
    sent = session.exec(select(Submission.exercise_id, Submission.created_at).filter_by(user_id=user_id)).all()
    saved = session.exec(select(Draft.exercise_id, Draft.saved_at).filter_by(user_id=user_id)).all()
    helped = session.exec(select(Unlock.exercise_id).filter_by(user_id=user_id)).all()
    newest_first = sorted([*sent, *saved], key=lambda row: row[1], reverse=True)
    exercise_ids = list(dict.fromkeys([*(row[0] for row in newest_first), *helped]))
    return WorkSummary(exercise_ids, len(sent), len(saved), newest_first[0][1] if newest_first else None)


def move_work(session: Session, library: Library, from_id: str, to_id: str) -> None:
    session.exec(update(Submission).where(col(Submission.user_id) == from_id).values(user_id=to_id))
    drafts.hand_over(session, library, from_id, to_id)
    figures.hand_over(session, from_id, to_id)
    for old in session.exec(select(Unlock).where(Unlock.user_id == from_id)).all():
        new = session.get(Unlock, (to_id, old.exercise_id)) or Unlock(user_id=to_id, exercise_id=old.exercise_id)
        new.hints = max(new.hints, old.hints)
        new.gave_up_at = min(filter(None, (new.gave_up_at, old.gave_up_at)), default=None)
        session.add(new)
        session.delete(old)


def export_work(session: Session, user_id: str) -> dict[str, Any]:
    def plain(row: Submission | Draft | Unlock) -> dict[str, Any]:
        return row.model_dump(mode="json", exclude={"user_id"})

    graded = select(Submission, Result.report).outerjoin(Result, OWNERS_RESULT).where(Submission.user_id == user_id)
    return {
        "submissions": [
            {**plain(submission), "report": report and json.loads(report)}
            for submission, report in session.exec(graded.order_by(col(Submission.id)))
        ],
        "drafts": [plain(draft) for draft in session.exec(select(Draft).where(Draft.user_id == user_id))],
        "figures": figures.exported(session, user_id),
        "unlocks": [plain(unlock) for unlock in session.exec(select(Unlock).where(Unlock.user_id == user_id))],
    }


def export_searches(
    session: Session, library: Library, user_id: str, policy_for: Callable[[Session, str, str], Policy]
) -> list[dict[str, Any]]:
    """What the searches of their submissions have found, as far as it is open to them."""
    policy = cache(partial(policy_for, session, user_id))
    searched = select(Submission).filter_by(user_id=user_id).where(col(Submission.id).in_(select(Search.submission_id)))
    return [
        {"submission": stored.id, **found}
        for stored in session.exec(searched.where(~is_withheld(Submission.id)).order_by(col(Submission.id))).all()
        if (entry := library.entries.get(stored.exercise_id))
        and (found := faults.exported(session, stored, entry, policy(entry.id)))
    ]
