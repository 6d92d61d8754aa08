"""Signs in someone who arrives from a provider, asking first where an account here may or may not be theirs."""

from fastapi import Request, Response
from pydantic import BaseModel

from app.accounts import entering, identities, pending, signing_in
from app.accounts.identities import Profile
from app.accounts.services import AccountServices
from app.accounts.signing_in import SignInRequest
from app.errors import Refusal
from app.web.rendering import redirect


class Arrival(BaseModel):
    profile: Profile
    next: str = "/"
    may_register: bool = True

    def require_registration(self) -> None:
        if not self.may_register:
            raise Refusal(403, signing_in.NO_REGISTRATIONS)


def admit(request: Request, services: AccountServices, visitor: SignInRequest, arrival: Arrival) -> Response:
    """Leads to `arrival.next`, signed in: at once, or by way of the page that asks about an account."""
    profile, work = arrival.profile, entering.guest_work_of(services, visitor.caller)
    with services.database.write() as session:
        user = identities.account_of(session, profile)
        if user is None:
            if identities.address_holder(session, profile):
                return redirect(f"/sign-in/join/{pending.keep(request, session, arrival)}")
            arrival.require_registration()
            user, work = identities.new_account(services, session, profile), None
        courses = identities.join(services, session, user, profile)
        secret = signing_in.begin_session(services, session, visitor, user)
    return entering.enter(request, visitor, secret, arrival.next, work, courses)
