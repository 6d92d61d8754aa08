from datetime import timedelta

import jwt
import pytest
from sqlmodel import update

from app.accounts import users
from app.accounts.tables import Credential
from app.lms.protocol import calls, id_tokens, roles
from app.storage.columns import now
from tests.app.classroom import Classroom, ok, words
from tests.app.lms.campus import ADA, BEN, CROSS_SITE, TEACHER
from tests.app.samples import PASSWORD, RIGHT
from tests.app.web.forms import form_in, forms_in
from tests.lms_platform import ASSISTANT, CLAIM, CLIENT_ID, INSTRUCTOR, LEARNER, MEMBERSHIP, OBSERVER, Link, Person


def ancestors(response):
    return response.headers["content-security-policy"].rpartition("frame-ancestors ")[2]


def test_a_wrong_token_is_refused_with_its_reason_and_signs_nobody_in(campus, lms, guest):
    wrong = {
        "another LMS": Link(claims={"iss": "https://elsewhere.example"}),
        "another tool": Link(claims={"aud": "other", "azp": "other"}),
        "meant for another": Link(claims={"aud": [CLIENT_ID, "other"], "azp": "other"}),
        "“other” is not registered": Link(claims={CLAIM + "deployment_id": "other"}),
        "has expired": Link(lifetime=-60),
        "its version": Link(claims={CLAIM + "version": "1.1"}),
        "its message_type": Link(claims={CLAIM + "message_type": "LtiSubmissionReviewRequest"}),
        "its sub": Link(claims={"sub": ""}),
        "what to open": Link(claims={CLAIM + "resource_link": None}),
        "https address": Link(
            picks=True, claims={"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": {"lineitem": "ftp://x"}}
        ),
    }
    forms = {reason: campus.token_for(guest, TEACHER, link) for reason, link in wrong.items()}
    right = campus.token_for(guest, TEACHER)
    claims = jwt.decode(right["id_token"], options={"verify_signature": False})
    forms["another request"] = right | {"id_token": campus.token_for(guest, TEACHER)["id_token"]}
    forms["not signed"] = right | {"id_token": jwt.encode(claims, None, "none")}
    forms["not signed with"] = right | {"id_token": jwt.encode(claims, "s" * 32, "HS256")}
    forms["LMS's keys"] = right | {"id_token": "not.a.token"}
    forms["did not sign you in: login_required"] = {"state": right["state"], "error": "login_required"}
    forms["has been used"] = right | {"state": "made up"}
    lms.signing_key = 1
    forms["one of the LMS's keys"] = campus.token_for(guest, TEACHER)
    for reason, form in forms.items():
        reply = campus.post(guest, form)
        assert 400 <= reply.status_code < 500 and reason in words(reply), reason
    assert guest.email() is None

    assert "another browser" in words(campus.post(campus.new_visitor(), right))
    cookies = dict(guest.cookies)
    ok(campus.post(guest, right))
    assert guest.email() == TEACHER.email
    replayer = campus.new_visitor(cookies=cookies)
    assert "has been used" in words(campus.post(replayer, right)) and replayer.email() is None
    assert "No LMS" in words(guest.get("/lti/login", params={"iss": "https://elsewhere.example", "login_hint": "1"}))


def test_launches_follow_a_change_of_keys_and_outlast_their_absence(campus, lms, guest, monkeypatch):
    form = campus.token_for(guest, TEACHER)
    lms.faults["jwks"] = lambda: (503, {}, {})
    assert campus.post(guest, form).status_code == 503
    del lms.faults["jwks"]
    ok(campus.post(guest, form))
    ok(campus.launch(ADA).page)
    assert lms.calls.count("jwks") == 2

    lms.signing_key = lms.published_key = 1
    ok(campus.launch(ADA).page)
    lms.signing_key = 0
    assert campus.launch(ADA).page.status_code == 403

    lms.signing_key = 1
    monkeypatch.setattr(id_tokens, "FRESH_SECONDS", 0)
    monkeypatch.setattr(calls, "TIMEOUT_SECONDS", 0)
    ok(campus.launch(ADA).page)
    monkeypatch.setattr(calls, "TIMEOUT_SECONDS", 10)
    lms.published_key = 0
    assert campus.launch(ADA).page.status_code == 403, "a withdrawn key still works"


@pytest.mark.parametrize(
    ("sent", "role"),
    [
        (INSTRUCTOR, "instructor"),
        (ASSISTANT, "ta"),
        (LEARNER, "learner"),
        (OBSERVER, None),
        ([f"{MEMBERSHIP}#ContentDeveloper"], None),
        ([f"{MEMBERSHIP}/Learner#Instructor"], "learner"),
        (["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Administrator"], None),
        (["Instructor", "urn:lti:sysrole:ims/lis/Administrator"], "instructor"),
        (["Learner"], "learner"),
        ([], None),
    ],
)
def test_only_a_role_in_the_course_counts(sent, role):
    assert roles.role_of(sent) == role


def test_people_get_their_places_and_their_work(campus, reconfigure):
    reconfigure(registration=False, passwords=False)
    assert "must open Subgrader from the LMS first" in words(campus.launch(ADA).page)
    campus.open_course()
    link = campus.assign()
    ada = campus.launch(ADA, link)
    assert (ada.page.url.path, ada.email()) == ("/exercises/doubling", ADA.email)
    for rules in ({"time_limit": 30}, {"opens": "2099-01-01"}, {"exercises": ["doubling", "hinge-loss"]}):
        assert campus.launch(ADA, campus.assign(str(rules), **rules), ada).page.url.path == campus.home

    helper = campus.launch(Person("helper", ASSISTANT, ["Lab 1"]), Link(custom={"sections_only": "true"}))
    ok(helper.get(f"{campus.home}/gradebook"))
    assert campus.members()["helper"].sections_only and helper.get(f"{campus.home}/settings").status_code == 403
    assert campus.launch(Person("helper", ASSISTANT), Link(picks=True)).page.status_code == 403
    assert campus.launch(Person("nameless", LEARNER, email=None), link).page.url.path == "/exercises/doubling"
    watcher = campus.launch(Person("nameless", OBSERVER))
    assert (watcher.page.status_code, watcher.email()) == (403, None) and "nameless" not in campus.roles()
    blanks = dict.fromkeys(["name", "email", CLAIM + "lis", CLAIM + "launch_presentation"]) | {CLAIM + "custom": []}
    terse = Link(claims=blanks | {"given_name": "Grace", "family_name": "Hopper"})
    assert ok(campus.launch(Person("terse", LEARNER), terse).page) and campus.roles()["Grace Hopper"] == "learner"
    # Even a course's only instructor has their roles, there and on the site, only while the LMS says so.
    for sent, statuses in ((LEARNER, [403, 403]), (INSTRUCTOR, [200, 200])):
        campus.launch(Person("teacher", sent))
        assert [campus.teacher.get(path).status_code for path in (f"{campus.home}/gradebook", "/studio")] == statuses

    ok(ada.submit(RIGHT))
    place = campus.members()["ada"].id
    assert ok(ada.get("/account/export")).json()["lms"][0]["subject"] == ADA.id
    ok(ada.post("/account/delete"))
    assert campus.members()["ada"].user_id is None
    campus.launch(ADA, link)
    assert (campus.members()["ada"].id, campus.members()["ada"].state) == (place, "enrolled")

    ok(campus.teacher.post(f"{campus.api}/archive"))
    ok(campus.launch(ADA, link).page)
    assert "is archived" in words(campus.launch(BEN, link).page)


def test_an_address_alone_opens_no_account_and_takes_no_place(campus, site, new_account, new_visitor):
    owner = new_visitor()
    owner.register(TEACHER.email)
    ada = new_visitor()
    ada.register(ADA.email)
    with site.database.write() as session:
        users.by_email(session, TEACHER.email).is_instructor = True
    course = Classroom(site, owner, new_account)
    course.admit(ada)
    course.assign()
    ok(ada.submit(RIGHT))

    teacher = campus.teacher = campus.launch(TEACHER)
    assert teacher.email() is None
    choices = form_in(teacher.page).send(teacher, follow_redirects=True, password=PASSWORD)
    assert ok(forms_in(choices)[-1].send(teacher, follow_redirects=True)).url.path == course.home
    campus.course_id, campus.api = course.id, course.api
    campus.sync()
    assert campus.roles() == {"teacher": "instructor", "": "learner", "ben": "learner"}
    assert campus.status()["unknown_learners"] == 1

    pretender = campus.launch(Person("pretender", LEARNER, email=ADA.email))
    ok(form_in(pretender.page, "/separate").send(pretender, follow_redirects=True))
    assert pretender.email() != ADA.email and campus.members()["pretender"].id != course.member("ada").id
    ok(form_in(campus.launch(ADA, visitor=ada).page).send(ada, follow_redirects=True, password=PASSWORD))
    assert campus.members()["ada"].id == course.member("ada").id and course.grades("ada") == [100]
    campus.launch(Person("teacher", LEARNER))
    assert owner.get("/api/me").json()["is_instructor"], "the LMS took a role that it did not give"


def test_a_copied_course_has_its_own_assignments_people_and_columns(campus, lms):
    campus.open_course()
    link = campus.assign()
    original = campus.home
    copied = Link("copied", "c2", "Renamed there", link.custom, lms.add_column("c2", lms.columns[link.column]))
    lms.people["c2"] = [TEACHER, BEN]
    teacher = campus.launch(TEACHER, copied)
    assert "Copy “Course c1”" in words(teacher.page)
    copy = ok(form_in(teacher.page).send(teacher, follow_redirects=True, starts="2020-01-06")).url.path
    assert copy != original
    ben = campus.launch(BEN, copied)
    ok(ben.submit(RIGHT))
    assert campus.until(lambda: lms.points(copied, BEN)) == [10]
    assert ben.get(original).status_code == 404 and lms.points(link, BEN) == []

    # Someone who does not teach the original gets nothing of it, and is asked what the link should open.
    strange = Link("strange", "c3", "Week 1", link.custom)
    other = campus.launch(Person("other", INSTRUCTOR), strange)
    assert "opens none yet" in words(other.page) and forms_in(other.page) == []
    assert "opens no assignment yet" in words(campus.launch(ADA, strange).page)
    form = form_in(other.get(f"{other.page.url.path}/new"), "/new")
    ok(form.send(other, follow_redirects=True, title="Mine", exercise="hinge-loss"))
    assert campus.launch(ADA, strange).page.url.path == "/exercises/hinge-loss"
    campus.until(lambda: "Mine" in [each["label"] for each in lms.columns.values()])


def test_a_deleted_or_unlinked_course_can_be_linked_afresh(campus):
    campus.open_course()
    first = campus.home
    ok(campus.teacher.post(f"{first}/lms/remove"))
    assert "Not set up yet" in words(campus.launch(ADA).page)
    choices = campus.launch(TEACHER, visitor=campus.teacher).page
    assert forms_in(choices)[-1].send(campus.teacher, follow_redirects=True).url.path == first
    ok(campus.teacher.post(f"{first}/delete", data={"title": "Course c1"}))
    campus.open_course()
    assert campus.home != first


def test_only_the_lms_that_launched_may_frame_and_only_pages_of_work(campus, lms, guest, site):
    campus.open_course()
    teacher, framed = campus.teacher, {"Sec-Fetch-Dest": "iframe"}
    for path in (campus.home, "/exercises/doubling"):
        assert (ancestors(teacher.get(path)), ancestors(guest.get(path, headers=framed))) == (lms.url, "'none'")
    for path in ("/", "/account", "/studio", "/sign-in", "/courses", "/api/me"):
        assert ancestors(teacher.get(path)) == "'none'"
    for path in ("/lti/tab", f"{campus.home}/lms/sync", "/sign-out", "/lti/launches/x", "/lti/login/../tab"):
        assert teacher.post(path, headers=CROSS_SITE).status_code == 403

    with site.database.write() as session:
        session.exec(update(Credential).values(created_at=now() - timedelta(hours=1)))
    to_tab, tab = form_in(teacher.get("/account", headers=framed), "/lti/tab"), campus.new_visitor()
    assert (to_tab.send(tab, follow_redirects=True).url.path, tab.email()) == ("/account", TEACHER.email)
    assert to_tab.send(guest).status_code == 400 and guest.email() is None
    assert tab.post("/account/password", data={"new": PASSWORD}).status_code == 403, "it passed for a recent sign-in"


def test_over_https_a_launchs_cookie_comes_with_the_lmss_form_and_a_frames_are_partitioned(lms, guest, reconfigure):
    reconfigure(public_url="https://subgrader.example.edu")

    def log_in(**headers):
        return guest.get(lms.login_url(ADA, Link()), headers=headers, follow_redirects=False)

    plain = log_in()
    assert "redirect_uri=https%3A%2F%2Fsubgrader.example.edu%2Flti%2Flaunch" in plain.headers["location"]
    assert plain.headers["set-cookie"].endswith("SameSite=none; Secure")
    framed = log_in(**{"Sec-Fetch-Dest": "iframe", "Cookie": "subgrader_partition=1"})
    assert framed.headers.get_list("set-cookie")[-1].endswith("SameSite=none; Secure; Partitioned")
