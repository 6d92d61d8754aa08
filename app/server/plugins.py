"""Plugs the upper layers into the protocols that lower ones declare. Every call that goes up the layers is here."""

from dataclasses import dataclass
from typing import Any

from sqlmodel import Session

from app.accounts.services import OwnData, WorkSummary
from app.accounts.tables import User
from app.authoring.studio import published
from app.courses import access, private_exercises
from app.courses import transfer as course_transfer
from app.courses.assignments import timed_drafts
from app.courses.insight import group_messages
from app.courses.marking import marked_reports
from app.courses.scoring import ledger, policy
from app.library.library import Library
from app.library.published import Publisher
from app.library.sharing import Sharing
from app.practice import transfer as practice_transfer
from app.server import own_data
from app.submissions.services import Coursework


class PublisherPlugin(Publisher):
    publications = staticmethod(published.publications)
    published_text = staticmethod(published.published_text)


class CourseworkPlugin(Coursework):
    policy_for = staticmethod(policy.policy_for)
    record_draft = staticmethod(timed_drafts.keep)
    record_attempt = staticmethod(ledger.record_attempt)
    record_verdict = staticmethod(ledger.record_verdict)
    advised = staticmethod(group_messages.advised)
    report_with_marks = staticmethod(marked_reports.report_with_marks)
    scores_with_marks = staticmethod(marked_reports.scores_with_marks)
    sender = staticmethod(access.sender)


class SharingPlugin(Sharing):
    assigned_ids = staticmethod(private_exercises.assigned_ids)
    any_may_use = staticmethod(private_exercises.any_may_use)
    uses = staticmethod(private_exercises.uses)
    set_sponsor = staticmethod(private_exercises.set_sponsor)


@dataclass(frozen=True)
class OwnDataPlugin(OwnData):
    library: Library

    def summarise(self, session: Session, user: User) -> WorkSummary:
        return practice_transfer.summarise_work(session, user.id)

    def move(self, session: Session, guest: User, account: User) -> None:
        practice_transfer.move_work(session, self.library, guest.id, account.id)

    def export(self, session: Session, user: User) -> dict[str, Any]:
        return own_data.export(session, self.library, user)

    def record_keepers(self, session: Session, user: User) -> list[str]:
        return course_transfer.record_keepers(session, user.id)

    delete_account = staticmethod(own_data.delete_account)
