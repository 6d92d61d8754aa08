"""An instructor looks for similar work, and reads a pair side by side."""

from playwright.sync_api import expect

from app.demo.similarity import COPY, ORIGINAL
from tests.browser.audit import faults_on
from tests.browser.steps import follow, register
from tests.browser.teaching import sign_in_as_instructor, start_course


def story(page, new_page, server):
    sign_in_as_instructor(page, server)
    home, code = start_course(page, "Spring")
    page.request.post(f"/api{home}/assignments", data={"title": "Week 1", "exercises": ["dbscan-clusters"]})
    for program in (ORIGINAL, COPY):
        learner = new_page()
        register(learner)
        learner.request.post("/api/courses/join", data={"join_code": code})
        assert learner.request.post("/api/exercises/dbscan-clusters/submissions", data={"code": program}).ok
    page.reload()
    follow(page, "Similar work in Week 1")
    page.get_by_role("heading", name="1 pair worth a look").wait_for()
    yield "the pairs"
    follow(page, "Side by side")
    follow(page, "Passage 1 on the other side")
    expect(page.locator(":target")).to_contain_text("dist = numpy.sqrt")
    yield "side by side"


def test_a_disguised_copy_is_shown_beside_its_original(page, new_page, server):
    assert faults_on(page, story(page, new_page, server)) == []
