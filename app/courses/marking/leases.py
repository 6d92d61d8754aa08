"""Hands answers out, so that no two markers work on the same one. A lease runs out unless its holder renews it."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from sqlmodel import Session, col, select, update

from app.courses.access import Membership
from app.courses.marking import likeness, names, queue
from app.courses.marking.parts import HandPart
from app.courses.marking.queue import Entry
from app.courses.people.scope import Scope
from app.courses.tables.marking import Answer
from app.courses.tables.people import Member
from app.errors import Refusal
from app.site import Site
from app.storage.columns import now

LEASE = timedelta(minutes=5)
_MOST_SAME, _MOST_ALIKE, _MOST_MARKED = 50, 4, 2


def other_holder(answer: Answer, marker: Member) -> int | None:
    """The id of the colleague who is marking it now, if one is."""
    is_held = answer.held_until is not None and answer.held_until > now()
    return answer.holder_id if is_held and answer.holder_id != marker.id else None


def is_free(answer: Answer, marker: Member) -> bool:
    return answer.share is None and other_holder(answer, marker) is None


def refuse_if_held(session: Session, answer: Answer, marker: Member) -> None:
    if holder_id := other_holder(answer, marker):
        holder = names.of_staff(session, holder_id)
        raise Refusal(
            409, f"{holder} is marking this answer. It is free when they move on, or 5 minutes after they stop."
        )


def beside(session: Session, entries: Sequence[Entry], entry: Entry, marker: Member) -> list[Entry]:
    """The answers to show beside one: those that are the same, the likest of the rest, and a few with marks."""
    others = {each.answer.id: each for each in entries if each.answer.id != entry.answer.id}
    same = [each for each in others.values() if each.answer.digest == entry.answer.digest]
    alike = []
    if entry.kind == "written":
        ranked = likeness.ranked(queue.texts(session, [entry, *others.values()]), entry.answer.id)
        alike = [others[each] for each in ranked if others[each].answer.digest != entry.answer.digest]
    return [
        *[each for each in same if is_free(each.answer, marker)][:_MOST_SAME],
        *[each for each in alike if is_free(each.answer, marker)][:_MOST_ALIKE],
        *[each for each in (*same, *alike) if each.is_marked][:_MOST_MARKED],
    ]


def take_next(site: Site, scope: Scope, part: HandPart, after: str = "") -> Answer | None:
    """Gives up the marker's answers to this part, and leases the next free one, with those that go beside it."""
    marker = scope.membership.member
    with site.database.read() as session:
        entries = queue.of_part(session, scope, part)
    waiting = sorted((each for each in entries if not each.is_marked), key=lambda each: each.answer.id <= after)
    with site.database.write() as session:
        _set_own(session, marker, part, holder_id=None, held_until=None)
        entry = next((each for each in waiting if _take_free(session, marker, [each])), None)
    if entry is None:
        return None
    with site.database.read() as session:
        others = beside(session, entries, entry, marker)
    with site.database.write() as session:
        _take_free(session, marker, others)
    return entry.answer


def hold(site: Site, membership: Membership, part: HandPart, answer_id: str) -> None:
    """Leases one answer, marked or not, and renews the marker's other leases on its part."""
    marker = membership.member
    with site.database.write() as session:
        answer = session.get_one(Answer, answer_id)
        refuse_if_held(session, answer, marker)
        answer.holder_id = marker.id
        _set_own(session, marker, part, held_until=now() + LEASE)


def release(site: Site, membership: Membership, part: HandPart) -> None:
    with site.database.write() as session:
        _set_own(session, membership.member, part, holder_id=None, held_until=None)


def _take_free(session: Session, marker: Member, entries: Iterable[Entry]) -> bool:
    """Leases those that are still free, and says whether any was."""
    answers = session.exec(select(Answer).where(col(Answer.id).in_([each.answer.id for each in entries])))
    free = [each for each in answers if is_free(each, marker)]
    for answer in free:
        answer.holder_id, answer.held_until = marker.id, now() + LEASE
    return bool(free)


def _set_own(session: Session, marker: Member, part: HandPart, **values: object) -> None:
    own = update(Answer).filter_by(holder_id=marker.id, exercise_id=part.exercise_id, variable=part.variable)
    session.exec(own.values(**values))
