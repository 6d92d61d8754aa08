"""Asks someone who arrives from a provider whether the account with their address is theirs."""

from fastapi import Request, Response

from app.accounts import arrivals, pending
from app.accounts.identity import CurrentCaller
from app.accounts.services import CurrentServices
from app.web import forms
from app.web.parameters import FormText
from app.web.rendering import render

router = forms.page_router("/sign-in/join")


@router.get("/{secret}")
def question_page(request: Request, services: CurrentServices, caller: CurrentCaller, secret: str) -> Response:
    with services.database.read() as session:
        arrival = pending.read(request, session, arrivals.Question, secret).arrival
    needs_password = caller.email != arrival.asked_address or services.takes_password_of(caller.user)
    return render(request, "accounts/join.html", arrival=arrival, needs_password=needs_password)


@router.post("/{secret}")
def join(
    request: Request, services: CurrentServices, caller: CurrentCaller, secret: str, password: FormText = ""
) -> Response:
    return arrivals.answer(request, services, caller, secret, password)


@router.post("/{secret}/separate")
def keep_separate(request: Request, services: CurrentServices, caller: CurrentCaller, secret: str) -> Response:
    return arrivals.answer(request, services, caller, secret, None)
