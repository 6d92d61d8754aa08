from dataclasses import replace

import pytest

from app.accounts import users
from app.courses.people import places, sections
from tests.app.classroom import ok, words
from tests.app.lms.campus import ADA, BEN, TEACHER
from tests.app.samples import RIGHT
from tests.app.web.forms import form_in
from tests.lms_platform import ASSISTANT, INSTRUCTOR, LEARNER, OBSERVER, Person


def sections_of(campus, name):
    member = campus.members()[name]
    with campus.site.database.read() as session:
        return [each.name for each in sections.of_member(session, member.id)]


@pytest.mark.both_databases
def test_people_roles_and_sections_follow_a_paged_roster(campus, lms):
    others = [Person(f"l{number}", LEARNER, ["Lab 2"], email=None) for number in range(5)]
    lms.people["c1"] = [TEACHER, replace(ADA, sections=["Lab 1", "Lab 2"]), BEN, Person("parent", OBSERVER), *others]
    campus.open_course()
    campus.launch(replace(TEACHER, sections=[]), visitor=campus.teacher)
    ada, ben = campus.launch(ADA), campus.launch(BEN)
    campus.launch(Person("administrator", INSTRUCTOR))
    campus.sync()
    staff = {"teacher": "instructor", "administrator": "instructor"}
    assert campus.roles() == staff | {each.name: "learner" for each in (ADA, BEN, *others)}
    assert (sections_of(campus, "ada"), sections_of(campus, "l4")) == (["Lab 1", "Lab 2"], ["Lab 2"])
    ok(campus.teacher.get(f"{campus.home}/people"))

    moved, inactive = replace(others[0], sections=["Lab 1"]), replace(others[1], status="Inactive")
    lms.people["c1"] = [TEACHER, replace(BEN, roles=ASSISTANT), moved, inactive]
    campus.sync()
    assert campus.roles() == staff | {"ben": "ta", "l0": "learner"} and sections_of(campus, "l0") == ["Lab 1"]
    assert (ada.get(campus.home).status_code, ben.get(f"{campus.home}/gradebook").status_code) == (404, 200)

    lms.people["c1"].append(ADA)
    campus.sync()
    ok(ada.get(campus.home))

    # Staff are listed before they launch, and only a launch takes an instructor's place.
    successor, helper = Person("successor", INSTRUCTOR), Person("helper", ASSISTANT)
    lms.people["c1"] = [ADA]
    campus.sync()
    assert campus.roles() == staff | {"ada": "learner"}
    lms.people["c1"] = [TEACHER, successor, helper]
    campus.sync()
    assert campus.roles() == staff | {"successor": "instructor", "helper": "ta"}
    assert "successor@example.org Yet to come" in words(campus.teacher.get(f"{campus.home}/people"))
    assert campus.members()["successor"].invitation_code is None
    lms.people["c1"].remove(TEACHER)
    campus.teacher, former = campus.launch(successor), campus.teacher
    campus.sync()
    assert (former.get(campus.home).status_code, former.get("/studio").status_code) == (404, 403)


def test_learners_who_joined_before_the_link_are_matched_by_a_proven_address(campus, lms, site, new_account):
    campus.open_course()
    link = campus.assign()
    campus.sync()
    names = ("proven", "unproven", "shared", "mistaken")
    accounts = {name: new_account(name) for name in names}
    with site.database.write() as session:
        for name in names:
            user = users.by_email(session, f"{name}@example.org")
            places.enrol(session, places.unlisted(campus.course_id, user), user, is_proven=name != "unproven")
    for each in accounts.values():
        ok(each.submit(RIGHT))
    proven, unproven, shared = (Person(name, LEARNER) for name in names[:3])
    twin, pretender = Person("twin", LEARNER, email=shared.email), Person("p", LEARNER, email="mistaken@example.org")
    lms.people["c1"] = [TEACHER, proven, unproven, shared, twin, pretender]
    campus.sync()
    campus.until(lambda: lms.points(link, proven) == lms.points(link, pretender) == [10])
    assert campus.status()["unknown_learners"] == 2
    vouching = form_in(campus.teacher.get(f"{campus.home}/people"), "/vouch")
    ok(campus.teacher.post(vouching.action, data={"places": dict(vouching.values)["places"]}))
    campus.sync()
    assert campus.until(lambda: lms.points(link, unproven)) == [10]

    # A launch is asked about the account that has its place, whatever its own address, and gets no work without proof.
    stranger = campus.launch(replace(pretender, email="other@example.org"), link)
    assert "mistaken@example.org has your place" in words(stranger.page)
    assert "has sent work in your place" in words(stranger.post(f"{stranger.page.url.path}/separate"))
    # The account's own launch puts the match right, and the score leaves the wrong cell.
    owner = Person("mistaken", LEARNER)
    ok(accounts["mistaken"].post(campus.launch(owner, link, accounts["mistaken"]).page.url.path))
    campus.until(lambda: (lms.points(link, owner), lms.points(link, pretender)) == ([10], [10, None]))
    assert lms.points(link, shared) == lms.points(link, twin) == []


def test_a_roster_that_cannot_be_read_whole_removes_nobody(campus, lms):
    campus.open_course()
    campus.sync()
    before, first_page = campus.roles(), {"members": [{"user_id": TEACHER.id, "roles": INSTRUCTOR}]}
    replies = iter([None, (403, {"errors": {"message": "Access denied"}}, {})])
    faults = {
        "403: Access denied": lambda: next(replies),
        "empty roster": lambda: (200, {"members": []}, {}),
        "cannot be read": lambda: (200, "<p>Sign in</p>", {}),
        "no last page": lambda: (200, first_page, {"Link": '<members>; rel="next"'}),
        "another site": lambda: (
            200,
            first_page,
            {"Link": f'<{lms.url.replace("localhost", "127.0.0.1")}>; rel="next"'},
        ),
        "429": lambda: (429, {}, {"Retry-After": "1"}),
    }
    for reason, lms.faults["members"] in faults.items():
        campus.sync()
        assert reason in campus.status()["sync_problem"] and campus.roles() == before

    lms.people["c1"].remove(BEN)
    del lms.faults["members"]
    campus.until(lambda: "ben" not in campus.roles() and not campus.status()["sync_problem"])
