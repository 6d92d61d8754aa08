from dataclasses import replace

import pytest

from app.courses.people import sections
from tests.app.classroom import ok
from tests.app.lms.campus import ADA, BEN, TEACHER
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
