"""Every form on the site, found by following its links: sent twice, sent with bad input, and sent signed out."""

import html
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from fastapi import params

from app.accounts import credentials, users
from app.client.tables import ClientSignIn
from app.server.application import ROUTERS
from app.storage.columns import now
from app.storage.database import FILE_NAME
from app.web.forms.routing import FormRoute
from tests.app.classroom import LAX, SIGNED, SQUARED, STRICT, Classroom, ok, publish, words
from tests.app.courses.waiting import jobs_done
from tests.app.hand_marking import HOMEWORK, RUBRIC, Marker, hand_in
from tests.app.samples import PASSWORD
from tests.app.web.forms import form_in, forms_in, refused_form_in
from tests.challenge_files import FILES, challenge_yaml, scoring

ROUTES = [route for router in ROUTERS for route in router.routes]
FORM_ROUTES = {route.path for route in ROUTES if isinstance(route, FormRoute) and "POST" in route.methods}
# These need a provider, a mail server or an operator. tests/app/accounts/test_forms.py puts them to the same probes.
SIGN_IN_ROUTES = {
    path for path in FORM_ROUTES if re.search("^/(sign-in/|reset|operator|account/(address|identities))|/mail", path)
}
# These need an LMS. tests/app/lms/test_forms.py does the same for them.
LMS_ROUTES = {path for path in FORM_ROUTES if re.search("^/lti/|/lms/", path)}
# It needs a file. tests/app/authoring/importing/test_assignments.py puts it to the same probes.
IMPORT_ROUTE = "/studio/notebook/import"
COURSE, STUDIO = "/courses/{course_id}", "/studio/{exercise_id}"
CELL, GROUPS = COURSE + "/gradebook/{assignment_id}/{member_id}", COURSE + "/insight/{assignment_id}/{exercise_id}"
# What to type, where a form needs more than it comes with.
TYPED = {
    "/sign-in": {"email": "owner@example.org", "password": PASSWORD},
    "/register": {"email": "new@example.org", "password": PASSWORD},
    "/link/{secret}": {"password": PASSWORD},
    "/account/password": {"current": PASSWORD, "new": PASSWORD * 2},
    "/account/tokens": {"label": "A script"},
    "/connect": {"code": "BCDFGHJK"},
    "/account/delete": {"password": PASSWORD},
    "/courses": {"title": "Another", "timezone": "UTC"},
    "/studio": {"id": "another"},
    f"{STUDIO}/editors": {"email": "third@example.org"},
    f"{COURSE}/instructors": {"email": "third@example.org"},
    f"{COURSE}/assistants": {"email": "helper@example.org"},
    f"{COURSE}/sections": {"name": "Lab 2"},
    f"{COURSE}/sections/{{section_id}}": {"name": "Lab A"},
    f"{COURSE}/sections/{{section_id}}/learners": {"learners": "owner@example.org"},
    f"{COURSE}/copy": {"title": "Next term", "starts": "2031-01-06"},
    f"{COURSE}/settings": {"title": "Renamed"},
    f"{COURSE}/delete": {"title": "Learning machines"},
    f"{COURSE}/roster/preview": {"text": "listed@example.org"},
    f"{COURSE}/assignments/new": {"title": "Week 2", "exercise": "doubling"},
    f"{COURSE}/assignments/{{assignment_id}}": {"title": "Renamed"},
    f"{CELL}/override": {"percent": "50", "comment": "Agreed."},
    f"{CELL}/extension": {"extra_attempts": "1"},
    f"{COURSE}/policy": {"slip_days": "2"},
    f"{COURSE}/accommodations": {"learners": "owner@example.org", "extra_days": "2"},
    f"{COURSE}/assignments/{{assignment_id}}/extensions": {"learners": "owner@example.org", "extra_attempts": "1"},
    f"{COURSE}/marking/parts/{{exercise_id}}/{{variable}}/rubric": {"out_of": "5"},
    f"{COURSE}/marking/answers/{{answer_id}}/mark": {"points": "2"},
    f"{COURSE}/marking/answers/{{answer_id}}/attempts/{{number}}/comments": {"line": "1", "text": "Neat."},
    f"{COURSE}/marking/submissions/{{submission_id}}/comments": {"line": "1", "text": "Neat."},
    f"{COURSE}/marking/threads/{{thread_id}}": {"text": "Agreed."},
    f"{COURSE}/feedback/threads/{{thread_id}}": {"text": "Thanks."},
    f"{COURSE}/feedback/{{submission_id}}/second-looks": {"text": "It scales too."},
    f"{COURSE}/assignments/{{assignment_id}}/leaderboard/name": {"name": "Renamed"},
    GROUPS: {"message": "Mind the signs."},
}
IRREVERSIBLE = re.compile("delete|leave|remove|revoke|apply|join-code")
MACHINE_WORDS = re.compile(r"Unprocessable|Conflict|body\.\w|(String|Input|Value) should|Field required")


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"rate_limit": False})


@pytest.fixture
def starts(site, new_visitor, new_account, instructor):
    """A site with something for every form to act on; and who begins browsing where."""
    course = Classroom(site, instructor, new_account)
    owner = new_visitor()
    owner.register("owner@example.org")
    ok(owner.post("/account/tokens", data={"label": "Old"}))
    course.admit(owner)
    colleague, _ = (new_account(name, instructor=True) for name in ("colleague", "third"))
    ok(course.post("/instructors", email="colleague@example.org"))
    form_in(colleague.get("/courses"), "/join").send(colleague)
    publish(site, LAX, "exam")
    publish(site, STRICT, "exam")
    ok(instructor.post("/studio/exam/editors", data={"email": "colleague@example.org"}))
    ok(instructor.post("/studio", data={"id": "unpublished"}))
    ok(colleague.post("/studio/exam/draft", json={"text": STRICT + "\n# A remark.\n", "revision": 1}))
    publish(site, HOMEWORK, "twice")
    course.assign("twice", title="Written")
    assignment = course.assign("exam")
    for code in (SQUARED, SIGNED):
        ok(owner.submit(code, "exam"))
    form_in(course.get(f"/insight/{assignment}/exam"), "/exam").send(instructor, message="You squared them.")
    course.regrade()
    marker, sent = Marker(course), hand_in(owner, "It adds.")["id"]
    ok(marker.set_rubric(RUBRIC))
    marker.mark("It adds.", items=[1])
    hand_in(owner, "It adds and scales.")
    ok(instructor.post(f"{marker.api}/submissions/{sent}/comments", json={"line": 2, "text": "Good."}))
    publish(site, challenge_yaml(), "contest", files=FILES)
    for each in ("twice", "contest"):
        ok(instructor.post(f"/studio/{each}/editors", data={"email": "colleague@example.org"}))
    course.assign("contest", title="Contest", leaderboard=True)
    ok(owner.submit(scoring(80, 80), "contest"))
    ok(owner.put(f"{course.api}/leaderboard-name", json={"name": "Perceptron"}))
    ok(course.post("/sections", name="Lab 1"))
    assistant = new_account("assistant")
    ok(course.post("/assistants", email="assistant@example.org"))
    ok(assistant.post(f"{course.home}/learner-view"))
    course.assign(title="Midterm", opens="2020-01-01", time_limit=60, results=False)
    ok(course.post("/accommodations", learners="owner@example.org", time_factor=1.5))
    archived = Classroom(site, colleague, new_account, title="Last term")
    ok(archived.post("/archive"))
    course.enrol("removed")
    ok(course.remove("removed"))
    invited, waiting = new_account("invited"), new_account("waiting")
    ok(course.post("/roster", text="invited@example.org\nabsent@example.org\nowner@example.org"))
    waiting.post("/courses/join", data={"code": course.code})
    with site.database.write() as session:
        link = credentials.issue(session, users.create(session, "linked@example.org"), "link")
        session.add(ClientSignIn(code="BCDFGHJK", token_digest="a", label="Client", expires_at=now() + timedelta(1)))
    return [
        (new_visitor(), ["/sign-in", "/register", f"/link/{link}"]),
        (invited, [f"/courses?code={course.member('invited').invitation_code}"]),
        (waiting, ["/courses", "/connect"]),
        (owner, ["/account?changed", "/exercises/exam/history", course.home]),
        (instructor, [f"{course.home}/insight/{assignment}/exam", "/courses", "/studio"]),
        (assistant, [course.home]),
        (colleague, [f"{archived.home}/settings"]),
    ]


def route_of(address, method):
    path = address.partition("?")[0]
    return next((route.path for route in ROUTES if method in route.methods and route.path_regex.match(path)), None)


def crawl(starts):
    """The first form of each route, with the cookies of someone who was shown it."""
    found = {}
    for visitor, addresses in starts:
        seen = set(addresses)
        for address in addresses:
            page = visitor.get(address, headers={"Accept": "text/html"})
            pages = [page]
            if "/roster/preview" in page.text:
                pages.append(form_in(page, "/roster/preview").send(visitor, text="listed@example.org", form_id="1"))
            for form in (form for each in pages for form in forms_in(each)):
                found.setdefault(route_of(form.action, "POST"), (dict(visitor.cookies), form))
            links = {html.unescape(each) for each in re.findall(r'href="(/(?:courses|studio)/[^"#?]*)"', page.text)}
            addresses += sorted(link for link in links - seen if "/manual/" not in link)
            seen |= links
    return found


class Checkpoint:
    """Puts the database back, so that every form meets the same site."""

    def __init__(self, site):
        self._site, self._path = site, site.settings.data / FILE_NAME
        self._copy = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self._path)) as live:
            live.backup(self._copy)

    def restore(self):
        with closing(sqlite3.connect(self._path, timeout=60)) as live:
            self._copy.backup(live)
        self._site.library.refresh()

    def contents(self):
        """Once the jobs that a form started are done, and without what background work goes on to change."""
        if not self._site.scheduler.is_stopping:
            jobs_done(self._site)
        with closing(sqlite3.connect(self._path, timeout=60)) as live:
            rows = [line for line in live.iterdump() if line.startswith("INSERT")]
        return [
            row for row in rows if not re.match(r'INSERT INTO "(form_receipts|jobs|re(grades|runs)|standings)"', row)
        ]


def send_twice(visit, form, typed, checkpoint):
    first = form.send(visit(), **typed)
    if asked := re.search(r'name="form_confirmed" value="(\w+)"', first.text):
        form, typed = refused_form_in(first), typed | {"form_confirmed": asked[1]}
        first = form.send(visit(), **typed)
    after_first = checkpoint.contents()
    second = form.send(visit(), **typed)
    if first.status_code >= 400:
        yield f"is refused: {words(first)[-300:]}"
    elif (second.status_code, second.headers.get("location")) != (first.status_code, first.headers.get("location")):
        yield f"answers {second.status_code} the second time"
    elif checkpoint.contents() != after_first:
        yield "does it twice"


def send_bad_input(visit, form, typed, checkpoint):
    texts = [name for name, kind in form.inputs.items() if kind not in ("checkbox", "radio", "file", "password")]
    for name in [each for each in texts if " " not in each]:
        checkpoint.restore()
        sent = typed | {name: "<x> " * 600, "form_id": name}
        reply = form.send(visit(), **sent)
        if reply.status_code < 400:
            continue
        again = [each for each in forms_in(reply) if each.problem]
        if not again or MACHINE_WORDS.search(words(reply)):
            yield f"does not refuse {name} in plain words on its form"
        elif again[0].invalid != name:
            yield f"does not refuse {name} beside it: {again[0].problem[:100]}"
        elif lost := [
            each for each in texts if each in sent and form.inputs[each] != "select" and again[0][each] != sent[each]
        ]:
            yield f"loses {lost}"


def send_signed_out(visit, form, typed, checkpoint):
    before = checkpoint.contents()
    reply = form.send(visit(signed_in=False), **typed)
    kept = [value in reply.text for name, value in typed.items() if PASSWORD not in value]
    if form["form_owner"] and (reply.status_code != 401 or not all(kept) or checkpoint.contents() != before):
        yield f"answers {reply.status_code} to an ended login, or loses what was typed"


def asks_first(_visit, form, _typed, _checkpoint):
    needs_typing = {"password", "title"} & form.inputs.keys()
    if IRREVERSIBLE.search(form.action) and not ("data-confirm" in form.attributes or needs_typing):
        yield "does not ask first"


def test_every_form_is_safe_to_send_again_and_keeps_what_was_typed(site, starts, new_visitor):
    found = crawl(starts)
    del found[IMPORT_ROUTE]
    assert found.keys() == FORM_ROUTES - SIGN_IN_ROUTES - LMS_ROUTES - {IMPORT_ROUTE}
    probe_each(site, new_visitor, found, TYPED)


def probe_each(site, new_visitor, found, typed_by_route):
    checkpoint, faults = Checkpoint(site), []
    for route, (cookies, form) in found.items():

        def visit(signed_in=True, cookies=cookies):
            return new_visitor(cookies=cookies if signed_in else {})

        typed = typed_by_route.get(route, {})
        for probe in (asks_first, send_signed_out, send_bad_input, send_twice):
            checkpoint.restore()
            faults += [f"{route} {fault}" for fault in probe(visit, form, typed, checkpoint)]
    assert not faults, "\n".join(faults)


def test_every_form_that_edits_stored_values_says_which_it_saw(starts):
    edits = {route: form for route, (_, form) in crawl(starts).items() if route in TYPED or "messages" in route}
    prefilled = {
        route: "form_seen" in dict(form.values)
        for route, form in edits.items()
        if any(
            value and form.inputs.get(name) in ("text", "input", "textarea", "number") for name, value in form.values
        )
    }
    del prefilled[f"{COURSE}/assignments/new"]  # Its values are defaults.
    assert prefilled == dict.fromkeys(prefilled, True) != {}


def test_no_other_route_reads_a_form():
    others = [route for route in ROUTES if not isinstance(route, FormRoute) and route.body_field]
    assert [route.path for route in others if isinstance(route.body_field.field_info, params.Form)] == []
