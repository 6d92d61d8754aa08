"""Choosing, giving up and clearing a name on the leaderboards. A learner with no name is on none."""

import unicodedata

from sqlmodel import Session, col, delete, select

from app.courses.access import Membership
from app.courses.tables.challenges import Nickname
from app.courses.tables.people import Member
from app.errors import Refusal
from app.site import Site
from app.web.forms import SentForm

LONGEST = 30
# These count as printable, but show nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\u034f"


def of_course(session: Session, course_id: int) -> dict[int, Nickname]:
    """By member id. A name is its chooser's, so it does not pass to another account with their place."""
    query = select(Nickname).join(Member).where(Member.course_id == course_id, Member.user_id == Nickname.user_id)
    return {each.member_id: each for each in session.exec(query)}


def choose(site: Site, membership: Membership, typed: str, sent: SentForm | None = None) -> str:
    member, name = membership.member, _checked(typed)
    if member.role != "learner" or member.user_id is None:
        raise Refusal(403, "Only the course's learners are on its leaderboards.", field="name")
    with site.database.write() as session:
        taken = of_course(session, member.course_id)
        if sent and (own := taken.get(member.id)) and not own.is_cleared:
            name = sent.merged({"name": name}, {"name": own.name})["name"]
        for other in taken.values():
            if _folded(other.name) == _folded(name) and (other.is_cleared or other.member_id != member.id):
                raise Refusal(409, f"“{name}” is not free in this course. Choose another name.", field="name")
        session.merge(Nickname(member_id=member.id, user_id=member.user_id, name=name))
    return name


def give_up(site: Site, membership: Membership) -> None:
    with site.database.write() as session:
        session.exec(delete(Nickname).where(col(Nickname.member_id) == membership.member.id, ~col(Nickname.is_cleared)))


def clear(site: Site, membership: Membership, member: Member, seen: str | None = None) -> None:
    """Takes a learner's name off the leaderboards, unless it is no longer the one that staff have `seen`."""
    with site.database.write() as session:
        nickname = session.get(Nickname, member.id)
        if nickname is None or nickname.is_cleared:
            return
        if seen not in (None, nickname.name):
            raise Refusal(409, f"They have since changed their name to “{nickname.name}”, so it was not cleared.")
        nickname.is_cleared = True
        membership.record(session, f"Cleared the name “{nickname.name}” from the leaderboards.", member)


def _checked(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", typed).split())
    if not 1 <= len(name) <= LONGEST:
        raise Refusal(422, f"A name has from 1 to {LONGEST} characters.", field="name")
    if not name.isprintable() or set(name) & set(_BLANKS) or not _folded(name):
        raise Refusal(422, "A name needs a letter or a digit, and cannot have invisible characters.", field="name")
    return name


def _folded(name: str) -> str:
    """The form in which two names count as the same: their letters and digits, in any case."""
    return "".join(filter(str.isalnum, name.casefold()))
