"""Mailed links and invitations, through a real mail server."""

import datetime
import ipaddress
import ssl
import time
from dataclasses import replace

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from sqlalchemy import event
from sqlmodel import select, update

from app.accounts import mail
from app.accounts.tables import MailedLink
from app.courses.access import memberships
from app.courses.people import mailing
from app.courses.tables.mail import MailedInvitation
from app.server.startup import open_site
from app.storage.columns import now
from app.submissions.tables import Job
from tests.app.accounts.counterparts import SITE, changed, link_in
from tests.app.classroom import Classroom, ok, words
from tests.app.samples import PASSWORD

ADA = "ada@example.org"


@pytest.fixture
def settings(settings, mail_server):
    return changed(settings, public_url=SITE, **mail_server.settings)


def link_for(visitor, mailbox, email=ADA, path="/reset", **fields):
    ok(visitor.post(path, data={"email": email, **fields}))
    return mailbox.next_link(email)


def wait_until_sent(site):
    for _ in range(1200):
        with site.database.read() as session:
            if not session.exec(select(Job).where(Job.kind.startswith("mail"))).first():
                return
        time.sleep(0.05)
    pytest.fail("Mail is still waiting.")


def test_registering_and_resetting_by_link(site, mailbox, new_visitor):
    ada, scanner, phone = new_visitor(), new_visitor(), new_visitor()
    ada.save("mine = 1")
    ada.post("/register", data={"email": ADA, "next": "/progress"}, headers={"Host": "other.example"})
    link = mailbox.next_link(ADA)
    assert link.startswith(f"{SITE}/link/mail/") and ada.email() is None
    assert scanner.get(link).status_code == 200 and scanner.email() is None
    assert ada.post(link, data={"password": "short"}).status_code == 422
    assert ada.post(link, data={"password": PASSWORD}).url.path == "/progress"
    assert ada.get("/api/me").json()["is_verified"] and ada.drafts() == ["mine = 1"]
    assert scanner.post(link, data={"password": PASSWORD}).status_code == 404

    first, second = link_for(phone, mailbox), link_for(phone, mailbox, path="/register")
    ok(phone.post(first, data={"password": PASSWORD * 2}))
    assert (ada.email(), phone.drafts(), phone.get(second).status_code) == (None, ["mine = 1"], 404)
    expired = link_for(phone, mailbox)
    with site.database.write() as session:
        session.exec(update(MailedLink).values(expires_at=now()))
    assert phone.post(expired, data={"password": PASSWORD}).status_code == 404


def test_asking_does_the_same_for_every_address_and_is_limited(site, guest, new_account):
    new_account("ada")
    site.scheduler.close()
    statements = []
    event.listen(site.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))

    def ask(path, email):
        statements.clear()
        reply = guest.post(path, data={"email": email})
        return reply.status_code, words(reply).replace(email, ""), list(statements)

    for path in ("/reset", "/register"):
        assert ask(path, ADA) == ask(path, "nobody@example.org")
    for email in (ADA, "nobody@example.org"):
        assert [ask("/reset", email)[0] for _ in range(4)] == [200, 200, 200, 429]
    for email in (f"{ADA}\r\nBcc: b", f"(x){ADA}", f"x:{ADA}", "=?utf-8?q?ada?=@example.org", "a@no-address.invalid"):
        assert ask("/reset", email)[0] == 422


def test_a_link_gives_its_reader_no_account_of_a_squatters_and_the_squatter_nothing(mailbox, new_account, new_visitor):
    squatter, owner = new_account("ada"), new_visitor()
    squatter.save("the_squatters = 1")
    confirmation = link_for(squatter, mailbox, path="/account/address")
    assert "sign in to it first" in owner.get(confirmation).text
    assert new_account("other").post(f"{confirmation}/confirm").status_code == 403
    assert owner.post(confirmation, data={"password": PASSWORD, "ownership": "mine"}).status_code == 403

    link = link_for(owner, mailbox)
    ok(squatter.post("/account/password", data={"new": PASSWORD}))
    assert owner.post(link, data={"password": PASSWORD * 2}).status_code == 422
    ok(owner.post(link, data={"password": PASSWORD * 2, "ownership": "other"}))
    assert (owner.email(), owner.drafts()) == (ADA, [])
    assert squatter.email().endswith(".invalid") and squatter.drafts() == ["the_squatters = 1"]

    for email, status in ((ADA, 409), ("own@example.org", 200)):
        link = link_for(squatter, mailbox, email, "/account/address", password=PASSWORD)
        assert squatter.post(f"{link}/confirm").status_code == status
    assert squatter.email() == "own@example.org"

    forgetful = new_account("grace")
    forgetful.save("hers = 1")
    ok(owner.post(link_for(owner, mailbox, "grace@example.org"), data={"password": PASSWORD, "ownership": "mine"}))
    assert (forgetful.email(), owner.drafts()) == (None, ["hers = 1"])


def test_a_link_outlasts_a_restart_and_a_mail_server_that_is_down_slow_or_busy(
    site, grader, mail_server, guest, monkeypatch, caplog
):
    for email in (ADA, "unknown@example.org"):
        ok(guest.post("/reset", data={"email": email}))
    for _ in range(1200):
        if "will be tried again" in caplog.text:
            break
        time.sleep(0.05)
    site.scheduler.close()
    monkeypatch.setattr(mail, "PATIENCE_SECONDS", 1)
    mail_server.delay, mail_server.refusals = 2, {ADA: ["451 Later"] * 2, "unknown@example.org": ["550 No such user"]}
    with mail_server.running(), open_site(site.settings, grader):
        link = mail_server.next_link(ADA)
        wait_until_sent(site)
    assert mail_server.inbox.empty() and guest.get(link).status_code == 200
    assert all(each in caplog.text for each in ("refused", "timed out", "451 Later", "550 No such user"))
    assert link.rpartition("/")[2] not in caplog.text


@pytest.mark.both_databases
def test_invitations_are_mailed_once_and_failures_are_shown(site, mailbox, instructor, new_account):
    course = Classroom(site, instructor, new_account)
    ok(course.post("/settings", title="Größen =?utf-8?q?=0D=0ABcc:_x@example.org?=", timezone="UTC"))
    ok(course.post("/roster", text=f"{ADA}\ngone@example.org\nodd%one@example.org"))
    mailbox.refusals = {"gone@example.org": ["550 No such user"]}

    def states_after(state):
        ok(course.post("/mail", state=state))
        wait_until_sent(site)
        with site.database.read() as session:
            [membership] = memberships(session, course.member("instructor").user_id)
            return [each.state for each in mailing.unanswered(session, membership)]

    assert states_after("new") == states_after("new") == states_after("overdue") == ["sent", "failed", "unreachable"]
    message = mailbox.next_mail(ADA)
    assert mailbox.inbox.empty() and "Größen" in message["Subject"] and "Bcc" not in message
    assert link_in(message) == f"{SITE}/courses?code={course.member('ada').invitation_code}"
    assert "550 No such user" in course.get("/mail").text
    assert states_after("failed") == ["sent", "sent", "unreachable"] and mailbox.next_mail("gone@example.org")

    ok(course.remove("gone"))
    with site.database.write() as session:
        session.exec(update(MailedInvitation).values(sent_at=now() - datetime.timedelta(days=2)))
    assert states_after("overdue") == ["sent", "unreachable"]
    assert mailbox.next_mail(ADA) and mailbox.inbox.empty()

    added = ok(instructor.post(f"{course.api}/staff", json={"email": "helper@example.org", "role": "ta"})).json()
    assert "Mail the invitations" in course.get("/people").text and states_after("new")[0] == "sent"
    message = mailbox.next_mail("helper@example.org")
    assert link_in(message) == added["invitation"] and "as a teaching assistant" in message.get_content()


@pytest.fixture
def certificate(tmp_path):
    """A file with a self-signed certificate for 127.0.0.1, and its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    day = datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now() - day, now() + day)
    host = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    signed, pem = builder.add_extension(host, False).sign(key, hashes.SHA256()), serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "server.pem").write_bytes(signed.public_bytes(pem) + private)
    return tmp_path / "server.pem"


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_mail_and_its_password_go_only_to_a_trusted_certificate(
    settings, mail_server, certificate, monkeypatch, scheme
):
    monkeypatch.setattr(mail, "is_loopback", lambda _: False)
    settings = changed(settings, smtp_url=f"{scheme}://me:p%40ss@127.0.0.1:{mail_server.port}")
    context, message, logins = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), mail.Message(ADA, "Hello", "Text"), []
    context.load_cert_chain(certificate)

    def log_in(*call):
        logins.append(tuple(call[-1]))
        return AuthResult(success=True)

    options = {"authenticator": log_in, "auth_require_tls": False}
    with mail_server.running(**options), pytest.raises(OSError):
        mail.send(settings, message)
    with mail_server.running(**options, **{"tls_context" if scheme == "smtp" else "ssl_context": context}):
        with pytest.raises(ssl.SSLCertVerificationError):
            mail.send(settings, message)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        mail.send(settings, replace(message, recipient="zoë@example.org"))
    assert logins == [(b"me", b"p@ss")] and mail_server.next_mail("zoë@example.org")["Subject"] == "Hello"
