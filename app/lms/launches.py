"""What follows a launch whose token has been checked: a place in the course, and the page to open."""

from dataclasses import dataclass
from typing import Self

from fastapi import Request
from pydantic import BaseModel
from sqlmodel import Session

from app.accounts import identities, pending
from app.accounts.tables import User
from app.courses.access import refuse_if_archived
from app.courses.assignments import editing
from app.courses.scoring import work
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Course, Member
from app.errors import Refusal
from app.lms import contexts, links, matching, participants
from app.lms.grades import columns
from app.lms.person import Person
from app.lms.protocol.claims import Launch
from app.lms.tables import Context, Platform
from app.storage.columns import now
from app.web import notices


class Checked(BaseModel):
    """A launch that waits, in `app.accounts.pending`, for its person to be signed in."""

    platform_id: int
    launch: Launch

    @classmethod
    def of(cls, earlier: "Checked") -> Self:
        return cls(platform_id=earlier.platform_id, launch=earlier.launch)

    def platform_for(self, session: Session, user: User) -> Platform:
        """The platform, if this account is the one that the launch signs in to."""
        platform = session.get(Platform, self.platform_id)
        identity = identities.find(session, platform.provider, self.launch.sub) if platform else None
        if platform is None or identity is None or identity.user_id != user.id:
            raise Refusal(403, "You are no longer signed in as the person that the LMS sent. Open its link again.")
        return platform


class Linking(Checked):
    """One that waits for an instructor to say which course here it is."""


class Picking(Checked):
    """One that waits for an instructor to choose an assignment."""


@dataclass(frozen=True)
class Visit:
    """A checked launch with its account, within one transaction."""

    request: Request
    session: Session
    step: Checked
    user: User

    def enter(self, context: Context) -> str:
        """Gives the person their place in the linked course. Gives the address to send them to."""
        session, launch = self.session, self.step.launch
        course, person = session.get_one(Course, context.course_id), Person.launching(launch)
        if course.archived_at:
            member = matching.place_of(session, course.id, person.subject)
            if not (member and member.is_active and member.user_id == self.user.id) or launch.is_deep_linking:
                refuse_if_archived(course)
            return f"/courses/{course.id}"
        member = matching.admit(session, course.id, person, self.user)
        contexts.note_launch(context, launch, is_staff=member.role != "learner")
        if launch.is_deep_linking:
            if person.role != "instructor":
                raise Refusal(403, "Only the course's instructors can add an assignment.")
            return self._picker(course)
        if assignment := links.assignment_of(session, course.id, launch):
            tie(session, context, launch, assignment)
            return self._work(course, member, assignment)
        if links.wants_assignment(launch):
            if person.role == "instructor":
                return self._picker(course)
            notices.leave(self.request, "This link opens no assignment yet. An instructor must open it first.")
        return f"/courses/{course.id}"

    def _picker(self, course: Course) -> str:
        return f"/lti/courses/{course.id}/pick/{pending.keep(self.request, self.session, Picking.of(self.step))}"

    def _work(self, course: Course, member: Member, assignment: Assignment) -> str:
        """A learner goes straight to an assignment's only exercise, unless they must first start its clock."""
        if member.role == "learner":
            rules = work.rules_for(self.session, [member.id], assignment.id)[member.id, assignment.id]
            items = editing.items_of(self.session, assignment.id)
            if not rules.has_opened(now()):
                notices.leave(self.request, "That assignment has not opened yet.")
            elif len(items) == 1 and assignment.time_limit is None:
                return f"/exercises/{items[0].exercise_id}"
        return f"/courses/{course.id}#assignment-{assignment.id}"


def tie(session: Session, context: Context, launch: Launch, assignment: Assignment) -> None:
    """Makes the launch's link open the assignment, and its column take the scores."""
    links.tie(session, launch, assignment)
    if launch.grades.lineitem:
        columns.tie(session, assignment, launch.grades.lineitem)
    else:
        columns.ask_for(session, context, assignment)


def presumed_account(session: Session, platform: Platform, launch: Launch) -> str:
    """The address of an account that took this person's place by another way, and so is probably theirs."""
    context = contexts.find(session, platform, launch) if launch.context else None
    return matching.presumed_account(session, context.course_id, launch.sub) if context else ""


def turn_away(session: Session, platform: Platform, launch: Launch) -> None:
    """Ends any place that someone had before the platform made them an observer or the like."""
    context = contexts.find(session, platform, launch)
    place = matching.place_of(session, context.course_id, launch.sub) if context else None
    if context and place and contexts.is_live(session, context):
        participants.remove(session, place)
