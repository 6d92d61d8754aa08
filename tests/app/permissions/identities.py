"""Who may call each route for single sign-on, mail and the operator, on a site with no provider and no mail server."""

from tests.app.permissions.vocabulary import ANYONE, COURSE, NOBODY, SIGNED_IN, TEACHERS, Rule, form

# None of the callers is one. tests/app/accounts/test_operator.py has those who are.
OPERATORS = (401, 403, 403, 403, 403, 403)
RULES = {
    **dict.fromkeys(("GET /sign-in/oidc", "POST /sign-in/oidc", "GET /sign-in/oidc/callback"), Rule(NOBODY)),
    **dict.fromkeys(("GET /reset", "POST /reset", "GET /link/mail/{secret}"), Rule(NOBODY)),
    "GET /sign-in/join/{secret}": Rule(ANYONE, answers=(400,)),
    "POST /sign-in/join/{secret}": Rule(ANYONE, answers=(400,)),
    "POST /sign-in/join/{secret}/separate": Rule(ANYONE, answers=(400,)),
    "POST /link/mail/{secret}": Rule(ANYONE, form(password="short"), (422,)),
    "POST /link/mail/{secret}/confirm": Rule(SIGNED_IN, answers=(404,)),
    "POST /account/address": Rule(SIGNED_IN, answers=(404, 409)),
    "POST /account/identities": Rule(SIGNED_IN, answers=(404,)),
    "POST /account/identities/{identity_id}/remove": Rule(SIGNED_IN),
    f"GET {COURSE}/mail": Rule(TEACHERS, answers=(404,)),
    f"POST {COURSE}/mail": Rule(TEACHERS, answers=(404,)),
    "GET /operator": Rule(OPERATORS),
    "GET /operator/people/{user_id}": Rule(OPERATORS),
    "POST /operator/people/{user_id}/role": Rule(OPERATORS, form(role="operator")),
    "POST /operator/people/{user_id}/link": Rule(OPERATORS),
}
