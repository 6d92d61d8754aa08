"""A person's own data: all of it to take away, or all of it deleted."""

from typing import Any

from sqlmodel import col, delete, select

from app.accounts.identity import Caller
from app.accounts.tables import Credential, User
from app.authoring.studio import transfer as studio
from app.courses.people.members import refuse_to_orphan_courses
from app.courses.transfer import export_courses
from app.practice.transfer import export_work
from app.site import Site


def export(site: Site, caller: Caller) -> dict[str, Any]:
    with site.database.read() as session:
        held = session.exec(select(Credential).where(Credential.user_id == caller.user.id))
        return {
            "account": caller.user.model_dump(mode="json", include={"email", "is_instructor", "created_at"}),
            "credentials": [each.model_dump(mode="json", exclude={"id", "user_id", "digest"}) for each in held],
            **export_work(session, caller.user.id),
            "exercises": studio.export_exercises(session, caller.user),
            "courses": export_courses(session, site.library, caller.user.id),
        }


def erase(site: Site, caller: Caller) -> None:
    """Every other row of theirs goes with it, by cascade."""
    with site.database.write() as session:
        refuse_to_orphan_courses(session, caller.user.id)
        studio.leave(session, caller.user)
        session.exec(delete(User).where(col(User.id) == caller.user.id))
