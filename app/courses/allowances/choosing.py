"""Finds the learners that staff mean, from a pasted list or a section."""

import re
from collections import defaultdict
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from sqlmodel import Session, select

from app.courses.access import Membership
from app.courses.people.scope import scope_of
from app.courses.tables.people import Member
from app.errors import Refusal
from app.web.parameters import RowId

_MOST_NAMED, _MOST_QUOTED = 5000, 5


def _split(sent: Any) -> Any:
    """A form sends one text, which may be pasted from a spreadsheet or from an email's list of recipients."""
    texts = [sent] if isinstance(sent, str) else sent
    if isinstance(texts, list) and all(isinstance(each, str) for each in texts):
        return re.findall(r"[^\s,;]+", " ".join(texts))
    return sent


class Chosen(BaseModel):
    model_config = ConfigDict(extra="forbid")

    learners: Annotated[list[str], BeforeValidator(_split)] = Field(
        [], max_length=_MOST_NAMED, description="Email addresses, logins or student ids."
    )
    section: RowId | None = Field(None, description="Everyone who is in this section now, as well.")


def learners(session: Session, membership: Membership, chosen: Chosen) -> list[Member]:
    """All of the chosen learners, or a refusal that names those who are not among the caller's."""
    by_name: dict[str, dict[int, Member]] = defaultdict(dict)
    for member in session.exec(select(Member).where(*scope_of(session, membership).learners)):
        for name in (member.email, member.account_email, member.login, member.student_id):
            by_name[name.casefold()][member.id] = member
    if unknown := [name for name in chosen.learners if len(by_name[name.casefold()]) != 1]:
        quoted = ", ".join(f"“{name[:100]}”" for name in unknown[:_MOST_QUOTED])
        more = f" and {len(unknown) - _MOST_QUOTED} more" if len(unknown) > _MOST_QUOTED else ""
        message = f"Nothing was changed, since no single learner of yours goes by {quoted}{more}."
        raise Refusal(422, message, field="learners")
    found = {id_: member for name in chosen.learners for id_, member in by_name[name.casefold()].items()}
    if chosen.section:
        in_section = select(Member).where(*scope_of(session, membership, chosen.section).learners)
        found |= {member.id: member for member in session.exec(in_section)}
    if not found:
        raise Refusal(422, "Name one learner or more.", field="learners")
    return list(found.values())
