"""An LMS at localhost frames the site at 127.0.0.1, which to a browser is another site."""

import httpx2
import pytest
from playwright.sync_api import expect

from tests.app.samples import RIGHT
from tests.browser.audit import faults_on
from tests.browser.conftest import PATIENCE_MS
from tests.lms_platform import INSTRUCTOR, LEARNER, Link, Lms, Person
from tests.servers import run_command
from tests.services import eventually

TEACHER, ADA = Person("lms-teacher", INSTRUCTOR), Person("lms-ada", LEARNER)


@pytest.fixture
def lms(server):
    with Lms(server.url, lambda: httpx2.get(f"{server.url}/lti/jwks").json()) as lms:
        lms.people["c1"] = [TEACHER, ADA]
        yield lms


@pytest.fixture
def open_frame(browser, lms):
    """Opens the LMS's page around an address, in a browser of its own unless one is given. Gives the page and frame."""
    contexts, faults = [], []

    def open_at(address, page=None, *, blocks_cookies=False):
        if page is None:
            contexts.append(browser.new_context(viewport={"width": 1280, "height": 860}))
            contexts[-1].set_default_timeout(PATIENCE_MS)
            contexts[-1].on("weberror", lambda error: faults.append(str(error.error)))
            page = contexts[-1].new_page()
        if blocks_cookies:
            # Chromium always keeps partitioned cookies, so they are thrown away here as an older Safari would.
            page.route("**/lti/login?*", _without_cookies)
        page.goto(str(httpx2.URL(f"{lms.url}/frame", params={"src": address})))
        return page, page.frame_locator("iframe")

    yield open_at
    for context in contexts:
        context.close()
    assert faults == []


def _without_cookies(route):
    reply = httpx2.get(route.request.url, headers={"Sec-Fetch-Dest": "iframe"})
    route.fulfill(status=reply.status_code, headers={"Location": reply.headers["location"]})


def expect_accessible(page, heading):
    """Checks the framed page that has this heading, with the frame as wide as the window."""
    page.frame_locator("iframe").get_by_role("heading", name=heading).first.wait_for()
    page.locator("iframe").evaluate("frame => (frame.style.width = '100%')")
    assert faults_on(page, [heading], page.main_frame.child_frames[0]) == []


def test_a_course_is_set_up_taught_and_graded_from_inside_the_lms(server, lms, open_frame):
    invitation = run_command("lti", "invite", "--data", server.data).stdout.strip()
    offer = {"openid_configuration": f"{lms.url}/openid-configuration", "registration_token": "once"}
    teacher, frame = open_frame(str(httpx2.URL(invitation, params=offer)))
    expect(teacher).to_have_title("org.imsglobal.lti.close")

    open_frame(lms.login_url(TEACHER, Link(picks=True)), teacher)
    expect_accessible(teacher, "Choose an assignment")
    frame.get_by_role("link", name="Make a new assignment").click()
    frame.get_by_label("Title").fill("Week 1")
    frame.locator("details:has([value=doubling])").evaluate("track => (track.open = true)")
    frame.get_by_label("Doubling", exact=True).check()
    frame.get_by_role("button", name="Save the assignment").click()
    expect(frame.get_by_text("Added Week 1")).to_be_visible()
    [link] = lms.links

    ada, work = open_frame(lms.login_url(ADA, link))
    work.get_by_role("textbox", name="Your code").focus()
    ada.keyboard.press("Control+a")
    ada.keyboard.insert_text(RIGHT)
    work.get_by_role("button", name="Submit", exact=True).click()
    expect(work.locator(".verdict h2")).to_have_text("Accepted")
    assert eventually(lambda: lms.points(link, ADA)) == [10]

    work.get_by_role("link", name="Account", exact=True).click()
    expect_accessible(ada, "Open in a new tab")
    with ada.expect_popup() as opened:
        work.get_by_role("button", name="Open the new tab").click()
    expect(opened.value.get_by_text(ADA.email).first).to_be_visible()
    # Signed in both there and in the frame, she is still shown nothing in another site's frame.
    with ada.expect_console_message(lambda message: "frame-ancestors" in message.text):
        ada.goto(f"{lms.url.replace('localhost', '127.0.0.1')}/frame?src={server.url}/exercises/doubling")

    open_frame(lms.login_url(TEACHER, link), teacher)
    frame.get_by_role("link", name="Gradebook").click()
    expect(frame.locator("td .badge")).to_have_text("in the LMS")
    frame.get_by_role("link", name="The link to the LMS").click()
    frame.get_by_role("button", name="Read the roster").click()
    expect(frame.locator("#notice")).to_contain_text("being read")
    expect_accessible(teacher, "Linked to")

    blocked, frame = open_frame(lms.login_url(TEACHER, Link(picks=True)), blocks_cookies=True)
    expect_accessible(blocked, "Open in a new tab")
    with blocked.expect_popup() as opened:
        frame.get_by_role("link", name="Open Subgrader in a new tab").click()
    opened.value.get_by_role("button", name="Choose Week 1").click()
    expect(frame.get_by_text("Added Week 1")).to_be_visible()
