"""A campus site, with a provider on another origin and a mail server, from the roster to the operator's page."""

import pytest
from playwright.sync_api import expect

from tests.app.accounts.counterparts import MOCKS_WARNINGS, MailServer, Provider, free_port, link_in
from tests.app.samples import PASSWORD, write_exercises
from tests.browser.audit import faults_on
from tests.browser.steps import code_in, expect_saved, follow, open_exercise, press, write
from tests.servers import Server

pytestmark = MOCKS_WARNINGS
ADA, GRACE = "ada@example.edu", "grace@example.edu"


@pytest.fixture
def campus(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    provider, mailbox = Provider(f"{url}/sign-in/oidc/callback"), MailServer()
    settings = provider.settings | mailbox.settings | {"public_url": url, "oidc_name": "Campus ID"}
    server = Server(tmp_path / "data", exercises=write_exercises(tmp_path / "exercises"), **settings)
    server.port = port
    with mailbox.running(), server:
        yield server, provider, mailbox
    provider.close()


def test_a_campus_signs_in(browser, campus):
    server, provider, mailbox = campus
    with browser.new_context(base_url=server.url) as context:
        # The provider's page would fetch its style sheet from the internet.
        context.route(lambda url: not url.startswith((server.url, provider.url)), lambda route: route.abort())
        page = context.new_page()
        assert faults_on(page, story(page, server, provider, mailbox)) == []


def sign_in_at_provider(page, subject):
    page.goto("/sign-in")
    press(page, "Continue with Campus ID")
    page.locator("input[name=sub]").fill(subject)
    page.keyboard.press("Enter")


def sign_out(page):
    page.goto("/account")
    press(page, "Sign out")
    page.get_by_role("link", name="Sign in", exact=True).first.wait_for()


def story(page, server, provider, mailbox):
    provider.know("ada", email=ADA, email_verified=True, name="Ada")
    token = server.user("add", "operator@example.edu", "--operator", "--token")
    provider.know("operator", email="operator@example.edu", email_verified=True)
    course = page.request.post("/api/courses", data={"title": "ML"}, headers={"Authorization": f"Bearer {token}"})
    sign_in_at_provider(page, "operator")
    page.get_by_role("link", name="Operator").wait_for()
    people = f"/courses/{course.json()['id']}"
    page.request.post(f"{people}/roster", form={"text": f"{ADA}\n{GRACE}"})
    page.goto(f"{people}/mail")
    press(page, "Mail 2 invitations")
    invitations = {to: link_in(mailbox.next_mail(to)) for to in (ADA, GRACE)}
    page.reload()
    expect(page.get_by_role("row", name=ADA)).to_contain_text("Sent")
    yield "mailed invitations"
    sign_out(page)
    for path in ("/sign-in", "/reset", "/sign-in/oidc/callback?state=stale"):
        page.goto(path)
        yield path

    open_exercise(page)
    write(page, "a_guests = 1")
    expect_saved(page)
    sign_in_at_provider(page, "ada")
    expect(page.locator("#notice")).to_contain_text("You are on the roster of “ML”")
    open_exercise(page)
    assert code_in(page) == "a_guests = 1"
    sign_out(page)

    page.goto("/register")
    page.get_by_label("Email address").fill(GRACE)
    press(page, "Mail me a link")
    page.goto(mailbox.next_link(GRACE))
    yield "a mailed link"
    page.get_by_label("New password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.locator("#notice")).to_contain_text("now enrolled")
    page.goto(invitations[GRACE])
    expect(page.get_by_role("link", name="ML")).to_be_visible()
    sign_out(page)

    provider.know("unverified", email=GRACE)
    sign_in_at_provider(page, "unverified")
    page.get_by_label("Its password").fill(PASSWORD)
    yield "whose account"
    press(page, "Connect it")
    follow(page, "Account")
    expect(page.get_by_text(f"Campus ID, as {GRACE}")).to_be_visible()
    yield "an account with a provider"
    sign_out(page)

    sign_in_at_provider(page, "operator")
    follow(page, "Operator")
    page.get_by_label("Name or address").fill("ada")
    press(page, "Find")
    expect(page.get_by_role("heading", name="1 account")).to_be_visible()
    yield "people"
    follow(page, ADA)
    press(page, "Make a link")
    page.locator("#new-link").wait_for()
    yield "a person"
