"""The page that says how to install the client, and the one on which its code is typed."""

from fastapi import Request, Response

from app.accounts.identity import CurrentCaller, SignedIn
from app.client import distribution, sign_ins
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText
from app.web.rendering import redirect, render
from app.web.site_address import site_address

router = forms.page_router()


@router.get("/client")
def client_page(request: Request, _caller: CurrentCaller) -> Response:
    return render(request, "client/installing.html", address=site_address(request) + distribution.ADDRESS)


@router.get("/connect")
def connect_page(request: Request, caller: CurrentCaller) -> Response:
    return redirect("/sign-in?next=/connect") if caller.is_guest else render(request, "client/connect.html")


@router.post("/connect")
def connect(request: Request, site: CurrentSite, caller: SignedIn, code: FormText = "") -> Response:
    label = sign_ins.approve(site, caller, code)
    notice = f"“{label}” is signed in. Go back to your notebook or terminal. You can revoke its token on this page."
    return forms.done(request, "/account", notice)
