"""The jobs that send mail. Links and invitations are two kinds, so that a large roster delays nobody's password."""

import logging
from collections.abc import Callable

from sqlmodel import Session

from app.accounts import mail, mailed_links
from app.accounts.services import Outbox
from app.courses.people import mailing
from app.settings import Settings
from app.site import Site
from app.submissions import jobs

MAIL_LINK = "mail link"
_log = logging.getLogger(__name__)


class OutboxPlugin(Outbox):
    def add(self, session: Session, link_id: int) -> None:
        jobs.add(session, MAIL_LINK, link_id)


def steps(settings: Settings) -> dict[str, Callable[[Site, int], None]]:
    return {MAIL_LINK: link_step, mailing.MAIL_INVITATION: mailing.invitation_step} if settings.smtp_url else {}


def link_step(site: Site, link_id: int) -> None:
    with site.database.write() as session:
        message = mailed_links.prepare(site, session, link_id)
    if message:
        try:
            mail.send(site.settings, message)
        except mail.Undeliverable as error:
            _log.warning("A link could not be mailed, and is given up: %s", error)
    with site.database.write() as session:
        jobs.finish(session, MAIL_LINK, link_id)
