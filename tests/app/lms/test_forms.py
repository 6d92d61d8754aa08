"""The forms that need an LMS, put to the same probes as all the others."""

from tests.app.classroom import ok
from tests.app.lms.campus import TEACHER
from tests.app.web import test_every_form as every_form
from tests.app.web.forms import forms_in
from tests.lms_platform import Link


def test_every_form_is_safe_to_send_again_and_keeps_what_was_typed(campus, site, new_visitor):
    campus.open_course()
    teacher = campus.teacher
    ok(teacher.post(f"{campus.api}/assignments", json={"title": "Week 1", "exercises": ["doubling"]}))
    picker = campus.launch(TEACHER, Link(picks=True), teacher).page
    copied = campus.launch(TEACHER, Link(context="c2", custom={"copied_from": "c0,c1"}), teacher).page
    pages = [picker, teacher.get(f"{picker.url.path}/new"), copied, teacher.get(f"{campus.home}/lms")]
    site.scheduler.close()
    forms = reversed([form for page in pages for form in forms_in(page)])
    found = {every_form.route_of(form.action, "POST"): (dict(teacher.cookies), form) for form in forms}
    # That one opens a tab in which nobody is signed in yet, and works once by design.
    assert found.keys() == every_form.LMS_ROUTES - {"/lti/tab"}
    typed = {
        "/lti/link/{secret}": {"starts": "2031-01-06"},
        "/lti/courses/{course_id}/pick/{secret}/new": {"title": "Week 2", "exercise": "doubling"},
    }
    every_form.probe_each(site, new_visitor, found, typed)
