"""Sends one plain-text message by SMTP. Only background jobs call it, so no reply waits for a mail server."""

import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import cast
from urllib.parse import unquote, urlsplit

from app.accounts.tables import STAND_IN_DOMAIN
from app.errors import Refusal
from app.settings import Settings, is_loopback

PATIENCE_SECONDS = 15
_PERMANENT = 500
_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
# No quotes, comments, routes or encoded words, with which mail would go to an address other than the one written.
_PLAIN_ADDRESS = re.compile(r"(?!.*=\?)[\w#$&'*+/=?^`{|}~.-]+@[\w-]+(\.[\w-]+)*")


class Undeliverable(Exception):
    """The message will never be taken. Any other fault is worth another try."""


@dataclass(frozen=True)
class Message:
    recipient: str
    subject: str
    text: str


def require(settings: Settings) -> None:
    if not settings.smtp_url:
        raise Refusal(404, "This site sends no mail.")


def can_reach(email: str) -> bool:
    return bool(_PLAIN_ADDRESS.fullmatch(email)) and not email.endswith(f"@{STAND_IN_DOMAIN}")


def send(settings: Settings, message: Message) -> None:
    if not can_reach(message.recipient):
        raise Undeliverable("Mail cannot be sent to this address.")
    with _connection(settings) as server:
        try:
            server.send_message(_composed(settings, message), to_addrs=[message.recipient])
            return
        except smtplib.SMTPNotSupportedError:
            raise Undeliverable("The mail server takes only addresses in ASCII.") from None
        except smtplib.SMTPRecipientsRefused as error:
            [(code, reason)] = error.recipients.values()
        except smtplib.SMTPDataError as error:
            code, reason = error.smtp_code, cast(bytes, error.smtp_error)
    fault = Undeliverable if code >= _PERMANENT else OSError
    raise fault(f"The mail server said: {code} {reason.decode(errors='replace')}")


def _composed(settings: Settings, message: Message) -> EmailMessage:
    mail = EmailMessage()
    mail["From"], mail["To"] = settings.mail_from, message.recipient
    # The library decodes an encoded word in a header, which may then hold a line break.
    mail["Subject"] = " ".join(message.subject.replace("=?", "= ?").split())
    mail["Date"], mail["Auto-Submitted"] = formatdate(usegmt=True), "auto-generated"
    mail["Message-ID"] = make_msgid(domain=urlsplit(settings.address()).hostname)
    mail.set_content(message.text, cte="quoted-printable")
    return mail


@contextmanager
def _connection(settings: Settings) -> Iterator[smtplib.SMTP]:
    url = urlsplit(settings.smtp_url.get_secret_value() if settings.smtp_url else "")
    ends = (url.hostname or "", url.port or _PORTS[url.scheme], urlsplit(settings.address()).hostname)
    with closing(
        smtplib.SMTP_SSL(*ends, timeout=PATIENCE_SECONDS, context=ssl.create_default_context())
        if url.scheme == "smtps"
        else smtplib.SMTP(*ends, timeout=PATIENCE_SECONDS)
    ) as server:
        if url.scheme == "smtp" and not is_loopback(url.hostname):
            server.starttls(context=ssl.create_default_context())
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        yield server
        # The message has been taken, and must not be sent again for want of a goodbye.
        with suppress(OSError):
            server.quit()
