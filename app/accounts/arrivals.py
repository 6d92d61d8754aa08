"""Signs in someone who arrives from a provider, asking first where an account here may or may not be theirs."""

from fastapi import Request, Response
from pydantic import BaseModel
from sqlmodel import Session

from app.accounts import entering, identities, pending, signing_in, users
from app.accounts.identities import Profile
from app.accounts.identity import Caller
from app.accounts.services import AccountServices
from app.accounts.signing_in import SignInRequest
from app.accounts.tables import User
from app.errors import Refusal
from app.web.rendering import redirect


class Arrival(BaseModel):
    profile: Profile
    next: str = "/"
    may_register: bool = True
    # The address of an account that is probably theirs, where something other than their own address suggests one.
    presumed_account: str = ""
    # They may have typed any address, and must not learn from what follows whether it has an account.
    hides_accounts: bool = False

    @property
    def asked_address(self) -> str:
        return self.presumed_account or self.profile.email

    def candidate(self, session: Session) -> User | None:
        """The account that they are asked about."""
        return users.by_email(session, self.asked_address) if self.asked_address else None


class Question(BaseModel):
    """An arrival who has yet to say whether the account with their address is theirs."""

    arrival: Arrival
    takes_guest_work: bool


def admit(request: Request, services: AccountServices, visitor: SignInRequest, arrival: Arrival) -> Response:
    """Leads to `arrival.next`, signed in: at once, or by way of the page that asks about an account."""
    with services.database.write() as session:
        user = identities.account_of(session, arrival.profile)
        if user is None and (arrival.hides_accounts or arrival.candidate(session)):
            question = Question(arrival=arrival, takes_guest_work=visitor.takes_guest_work)
            return redirect(f"/sign-in/join/{pending.keep(request, session, question)}")
        entry = _sign_in(services, session, visitor, arrival, user)
    return entering.enter(request, visitor, entry, arrival.next)


def answer(request: Request, services: AccountServices, caller: Caller, key: str, password: str | None) -> Response:
    """Joins the arrival to the account with their address, on proof. With no `password` given, keeps the two apart."""
    proven = None if password is None else _proven_holder(request, services, caller, key, password)
    with services.database.write() as session:
        question = pending.take(request, session, Question, key)
        arrival = question.arrival
        user = identities.account_of(session, arrival.profile)
        if proven and not user:
            user = arrival.candidate(session)
            if user is None or (user.id, user.password_hash) != (proven.id, proven.password_hash):
                raise Refusal(409, "That account has just been changed. Try again.")
        visitor = entering.visitor_at(request, caller, takes_guest_work=question.takes_guest_work)
        entry = _sign_in(services, session, visitor, arrival, user)
    return entering.enter(request, visitor, entry, arrival.next)


def _proven_holder(request: Request, services: AccountServices, caller: Caller, key: str, password: str) -> User:
    with services.database.read() as session:
        arrival = pending.read(request, session, Question, key).arrival
        holder = arrival.candidate(session)
    if holder and holder.id == caller.user.id and not services.takes_password_of(holder):
        signing_in.confirm_owner(services, caller, password)
    # Even where passwords are off, one still shows whose an older account is.
    elif not signing_in.is_password(services, caller, arrival.asked_address, holder, password) or holder is None:
        raise Refusal(401, "That is not this account's password.", field="password")
    return holder


def _sign_in(
    services: AccountServices, session: Session, visitor: SignInRequest, arrival: Arrival, user: User | None
) -> entering.Entry:
    """Signs in to the account, or to a new one."""
    work = entering.guest_work(services, session, visitor.caller) if user else None
    if user is None:
        if not arrival.may_register:
            raise Refusal(403, signing_in.NO_REGISTRATIONS)
        user = identities.new_account(services, session, arrival.profile, takes_address=not arrival.hides_accounts)
    courses = identities.join(services, session, user, arrival.profile)
    return entering.Entry(signing_in.begin_session(services, session, visitor, user), work, courses)
