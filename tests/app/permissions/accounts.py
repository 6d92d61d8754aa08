"""Who may call each route for accounts. Whatever deletes comes late."""

from tests.app.permissions.vocabulary import ANYONE, SIGNED_IN, Rule, form

RULES = {
    **{
        f"GET {path}": Rule(ANYONE)
        for path in ("/sign-in", "/register", "/link/{secret}", "/account", "/account/export", "/api/me")
    },
    "POST /sign-in": Rule(ANYONE, form(email="not an address"), (422,)),
    "POST /register": Rule(ANYONE, form(email="not an address"), (422,)),
    "POST /link/{secret}": Rule(ANYONE, form(password="short"), (422,)),
    "POST /account/tokens": Rule(SIGNED_IN),
    "POST /account/tokens/revoke": Rule(SIGNED_IN),
    "POST /account/password": Rule(SIGNED_IN, form(new="short"), (422,)),
    "POST /account/credentials/{credential_id}/revoke": Rule(SIGNED_IN),
    "POST /account/delete": Rule(ANYONE, answers=(303, 409)),
    "POST /sign-out": Rule(ANYONE),
}
