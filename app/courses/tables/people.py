"""A course, who is in it and what they may do, its sections, and its log."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Index, String, exists, or_, text
from sqlmodel import Field, SQLModel, col, select

from app.accounts.tables import User
from app.storage.columns import optional_time, owner, part_of, stamped_now

# A preview is the second row that a member of staff has while they see the course as a learner. It is in no list.
Role = Literal["learner", "preview", "ta", "instructor"]
# A retired row only keeps a record: its person now has another row, or it had been taken by the wrong one.
State = Literal["invited", "declined", "enrolled", "retired"]
# learn: have work counted. see_work: read learners' work and grades. mark: set a score by hand.
# comment: write to learners about their work. extend: give a learner more time or attempts.
# manage: change the course, its assignments and its people, and regrade.
Action = Literal["learn", "see_work", "mark", "comment", "extend", "manage"]

_RIGHTS: dict[Role, set[Action]] = {
    "learner": {"learn"},
    "preview": {"learn"},
    "ta": {"see_work", "mark", "comment", "extend"},
    "instructor": {"see_work", "mark", "comment", "extend", "manage"},
}
_HAS_EMAIL = text("email != ''")


class Course(SQLModel, table=True):
    __tablename__ = "courses"

    id: int = Field(default=None, primary_key=True)
    title: str
    timezone: str
    join_code: str = Field(unique=True)
    # Once a roster has been imported, the join code only asks to join.
    has_roster: bool = False
    created_at: datetime = stamped_now()
    # An archived course can be read, and nothing in it changes.
    archived_at: datetime | None = optional_time()
    # Each learner's bank of late days that cost nothing.
    slip_days: int = 0


class Member(SQLModel, table=True):
    """A person's place in a course. It belongs to the course, and so outlives their account."""

    __tablename__ = "members"
    __table_args__ = (
        Index(
            "ix_members_email", "course_id", "email", unique=True, sqlite_where=_HAS_EMAIL, postgresql_where=_HAS_EMAIL
        ),
        Index("ix_members_course_id", "course_id"),
    )

    id: int = Field(default=None, primary_key=True)
    course_id: int = part_of("courses")
    # Set only when they enrol, so no query through it can reach the work of someone who is merely invited.
    # An enrolled member without one has left, or deleted their account.
    user_id: str | None = Field(default=None, foreign_key="users.id", ondelete="SET NULL", index=True)
    # As the course knows them, which need not be their account's address. Empty if the roster gave none.
    email: str
    # The address of the account that enrolled, by which the course knows them if they register again.
    account_email: str = ""
    role: Role = Field(default="learner", sa_type=String)
    state: State = Field(default="enrolled", sa_type=String)
    # An assistant who sees only their own sections. With none left, they see nobody.
    sections_only: bool = False
    # A removed member keeps their row and its state, so that adding them again brings their grades back.
    is_active: bool = True
    # Someone who came as staff has not agreed to have their work read, and must be asked before they are a learner.
    came_as_staff: bool = False
    # False where the holder gave only the join code, so that nothing shows the address to be theirs.
    is_proven: bool = True
    invitation_code: str | None = Field(default=None, unique=True, index=True)
    name: str = ""
    student_id: str = ""
    login: str = ""
    canvas_id: str = ""
    # False where an old import may have stored Canvas's own id as the student id, until a roster gives one again.
    is_id_confirmed: bool = True
    joined_at: datetime = stamped_now()

    @property
    def label(self) -> str:
        """What to call them on a page: never empty, though a roster may give no address."""
        return self.email or self.login or self.name or self.account_email or f"Member {self.id}"

    @property
    def needs_proof(self) -> bool:
        """A roster lists the address that they joined under. Its name and ids are not theirs until they prove it."""
        return not self.is_proven and self.invitation_code is not None


def can(member: Member, action: Action) -> bool:
    """Whether their role allows it."""
    return action in _RIGHTS[member.role]


def who_can(action: Action) -> ColumnElement[bool]:
    """`can`, as a condition on Member."""
    return or_(*(col(Member.role) == role for role, rights in _RIGHTS.items() if action in rights))


def on_staff() -> ColumnElement[bool]:
    """The condition that Member may act as staff. An instructor may only while the operator keeps them one."""
    is_instructor = exists().where(col(User.id) == Member.user_id, col(User.is_instructor)).correlate_except(User)
    return col(Member.is_active) & who_can("see_work") & (~who_can("manage") | is_instructor)


def needing_proof() -> ColumnElement[bool]:
    """`needs_proof`, as a condition on Member."""
    return ~col(Member.is_proven) & col(Member.invitation_code).is_not(None)


class Section(SQLModel, table=True):
    """A named part of a class."""

    __tablename__ = "sections"
    __table_args__ = (Index("ix_sections_name", "course_id", "name", unique=True),)

    id: int = Field(default=None, primary_key=True)
    course_id: int = part_of("courses")
    name: str


class SectionMember(SQLModel, table=True):
    """A learner or an assistant in a section. Either may be in several."""

    __tablename__ = "section_members"

    member_id: int = part_of("members", primary_key=True)
    section_id: int = part_of("sections", primary_key=True, index=True)
    # A roster or the LMS put them there, so the next may take them out. What staff did by hand stays.
    is_imported: bool = False


def in_sections(section_ids: Any) -> ColumnElement[bool]:
    """The condition that Member is in any of these sections, given as ids or as a query."""
    theirs = select(SectionMember.member_id).where(col(SectionMember.section_id).in_(section_ids))
    return col(Member.id).in_(theirs.correlate(None))


class JoinRequest(SQLModel, table=True):
    """Someone who gave the join code and waits for approval. They are no member until then."""

    __tablename__ = "join_requests"

    course_id: int = part_of("courses", primary_key=True)
    user_id: str = owner(primary_key=True, index=True)
    asked_at: datetime = stamped_now()


class LogEntry(SQLModel, table=True):
    """Who changed what."""

    __tablename__ = "log_entries"

    id: int = Field(default=None, primary_key=True)
    course_id: int = part_of("courses", index=True)
    member_id: int | None = part_of("members", default=None, index=True)
    actor: str
    text: str
    at: datetime = stamped_now()
