"""The demo's sections and assistants, and an archived course from the term before."""

from app.accounts import users
from app.courses import lifecycle
from app.courses.people import members, sections, staff
from app.courses.tables.people import Course
from app.demo.classroom import as_instructor
from app.site import Site

HEAD_ASSISTANT, LAB_ASSISTANT = "head-assistant@demo.example", "lab-1-assistant@demo.example"
_LABS = ("Lab 1", "Lab 2", "Lab 3")
_TERM_DAYS = 26 * 7


def add_sections(site: Site, course: Course) -> None:
    with site.database.write() as session:
        labs = sections.named(session, course.id, _LABS)
        for number, learner in enumerate(members.everyone(session, course.id, teaching=False)):
            sections.set_sections(session, learner, [labs[number % len(labs)]], is_imported=True)
        for email in (HEAD_ASSISTANT, LAB_ASSISTANT):
            users.create(session, email).is_verified = True
    _, instructor = as_instructor(site, course)
    staff.add(site, instructor, HEAD_ASSISTANT, staff.Post(role="ta"))
    staff.add(site, instructor, LAB_ASSISTANT, staff.Post(role="ta", sections=[labs[0].id]))


def add_last_term(site: Site, course: Course) -> None:
    fields = lifecycle.CopyFields(title="Demo course, last term", days=-_TERM_DAYS)
    earlier, _ = lifecycle.copy(site, *as_instructor(site, course), fields)
    lifecycle.set_archived(site, as_instructor(site, earlier)[1], is_archived=True)
