"""Platforms, what ties their courses, people and columns to ours, and the outbox of scores."""

from datetime import datetime
from urllib.parse import urlsplit

from sqlmodel import Field, Index, SQLModel

from app.storage.columns import UtcTime, optional_time, part_of, stamped_now


class ToolKey(SQLModel, table=True):
    """The private key that this site signs with. It is in the database so that all servers share it."""

    __tablename__ = "lti_keys"

    kid: str = Field(primary_key=True)
    pem: str


class Platform(SQLModel, table=True):
    """An LMS, as it has registered this tool."""

    __tablename__ = "lti_platforms"
    __table_args__ = (Index("ix_lti_platforms_client", "issuer", "client_id", unique=True),)

    id: int = Field(default=None, primary_key=True)
    issuer: str
    client_id: str
    auth_url: str
    token_url: str
    jwks_url: str
    # What its people's identities are filed under. One LMS's registrations share it.
    provider: str = ""
    # Whom a request for an access token is addressed to, where that is not `token_url`.
    token_audience: str = ""
    # How many calls to it have failed in a row, why the last did, and until when it is left alone.
    failures: int = 0
    problem: str = ""
    paused_until: datetime = stamped_now()

    @property
    def name(self) -> str:
        return urlsplit(self.issuer).hostname or self.issuer


class Deployment(SQLModel, table=True):
    """An installation of the tool that may launch it. A platform that registered itself and named none may use any."""

    __tablename__ = "lti_deployments"

    platform_id: int = part_of("lti_platforms", primary_key=True)
    deployment_id: str = Field(primary_key=True)


class Context(SQLModel, table=True):
    """The course in an LMS that a course here is linked to."""

    __tablename__ = "lti_contexts"
    __table_args__ = (Index("ix_lti_contexts_context", "platform_id", "deployment_id", "context_id", unique=True),)

    course_id: int = part_of("courses", primary_key=True)
    platform_id: int = part_of("lti_platforms")
    deployment_id: str
    context_id: str
    title: str = ""
    # The services that its launches offered, with the scopes of the one for grades.
    memberships_url: str = ""
    line_items_url: str = ""
    scopes: str = ""
    # A resource link for which the platform gives each person's sections, if there is one.
    sections_link_id: str = ""
    launched_at: datetime = stamped_now()
    # When the roster and the columns are next read, when they last were, and how that has failed since.
    sync_due_at: datetime | None = Field(default=None, sa_type=UtcTime, index=True)
    sync_leased_until: datetime = stamped_now()
    synced_at: datetime | None = optional_time()
    failures: int = 0
    problem: str = ""


class Participant(SQLModel, table=True):
    """Who a member is in the LMS. It is part of the course's record, and so outlives their account."""

    __tablename__ = "lti_participants"
    __table_args__ = (Index("ix_lti_participants_subject", "course_id", "subject", unique=True),)

    member_id: int = part_of("members", primary_key=True)
    course_id: int = Field(foreign_key="lti_contexts.course_id", ondelete="CASCADE")
    subject: str
    # A roster leaves out some who can launch, such as administrators. Only those whom one has listed can drop off it.
    was_listed: bool = False
    # A roster that was fetched before this is older news.
    launched_at: datetime | None = optional_time()


class ResourceLink(SQLModel, table=True):
    """An entry in the LMS's course, and the assignment that it opens."""

    __tablename__ = "lti_resource_links"

    course_id: int = Field(primary_key=True, foreign_key="lti_contexts.course_id", ondelete="CASCADE")
    link_id: str = Field(primary_key=True)
    assignment_id: int = part_of("assignments", index=True)
    # The assignment that the entry named when this was settled. In a copied course, that is the original's.
    named_id: int | None = None


class LineItem(SQLModel, table=True):
    """A column of the LMS's gradebook, and the assignment whose scores it takes."""

    __tablename__ = "lti_line_items"

    id: int = Field(default=None, primary_key=True)
    course_id: int = Field(foreign_key="lti_contexts.course_id", ondelete="CASCADE", index=True)
    assignment_id: int = part_of("assignments", index=True)
    # None while it has yet to be found or made.
    url: str | None = None


class Delivery(SQLModel, table=True):
    """One learner's cell in one column: whether it needs sending, and what the platform last took.

    It holds no score to send. That is read at the moment of sending, and so is never stale or withheld.
    """

    __tablename__ = "lti_deliveries"

    line_item_id: int = part_of("lti_line_items", primary_key=True)
    member_id: int = part_of("members", primary_key=True, index=True)
    # None once the platform is known to agree.
    due_at: datetime | None = Field(default=None, sa_type=UtcTime, index=True)
    # False from when the grade may have changed until it has been compared with what arrived.
    is_compared: bool = False
    # When the grade will change with nothing being written, and must be compared again.
    changes_at: datetime | None = Field(default=None, sa_type=UtcTime, index=True)
    # The time that the last sending carried, and until when no other may begin.
    stamp: datetime | None = optional_time()
    leased_until: datetime | None = optional_time()
    # A sending got no answer, so the platform may or may not have taken it.
    is_in_doubt: bool = False
    failures: int = 0
    problem: str = ""
    is_refused: bool = False
    # What arrived. There are no points if nothing has, or the cell was cleared.
    points: float | None = None
    out_of: float | None = None
    submitted_at: datetime | None = optional_time()
    arrived_at: datetime | None = optional_time()
