"""Named mistakes and a private exercise, as version 0.1 stored them.

Learner `one` wrote the code of three named groups: one in the studio's `exam`, and two in `hinge-loss`. `colleague`
and `rival` each assigned `exam` in a course of their own, and `rival` was then removed from the first course.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.accounts import credentials, users
from app.courses.insight import group_messages
from app.server import own_data
from app.storage.database import FILE_NAME
from tests.app.classroom import SQUARED, SUMMED, SUMMED_MESSAGE, ok, words
from tests.app.courses.insight.test_groups import CUBED, hinge

THEIR_CODE = "written by one"
NAMED = {"You squared.": (SQUARED, "exam"), "You cubed.": (CUBED, "hinge-loss")}
NAMED["Define `nothing`."] = (hinge("nothing"), "hinge-loss")


@pytest.fixture
def settings(settings):
    settings.data.mkdir()
    with closing(sqlite3.connect(settings.data / FILE_NAME)) as database:
        database.executescript(Path(__file__).with_name("released_insight.sql").read_text())
    return settings


@pytest.fixture
def sign_in(site, new_visitor):
    def visitor(name):
        with site.database.write() as session:
            secret = credentials.issue(session, users.by_email(session, f"{name}@example.org"), "session")
        return new_visitor(cookies={"subgrader_session": secret})

    return visitor


def told(learner):
    return [ok(learner.submit(*sent)).json()["feedback"][0] for sent in NAMED.values()]


def test_the_messages_are_still_told_to_their_groups_alone(sign_in):
    two = sign_in("two")
    assert told(two) == list(NAMED)
    assert "Define `nothing`." not in two.submit(hinge("something"), "hinge-loss").json()["feedback"]
    page = words(sign_in("instructor").get("/courses/1/insight/1/hinge-loss"))
    assert (page.count("This group is told"), page.count("No listed mistake")) == (2, 1)


def test_the_code_goes_with_its_authors_account_and_the_messages_stay(site, sign_in):
    group_messages.follow_all(site)
    with site.database.read() as session:
        user = users.by_email(session, "one@example.org")
    own_data.delete_account(site.database, user)
    site.library.refresh()
    with closing(sqlite3.connect(site.settings.data / FILE_NAME)) as database:
        assert [line[:40] for line in database.iterdump() if THEIR_CODE in line] == []
    assert THEIR_CODE not in site.library.required("exam").text
    two = sign_in("two")
    assert told(two) == list(NAMED)
    assert two.submit(SUMMED, "exam").json()["feedback"][0] == SUMMED_MESSAGE


def test_only_the_removed_co_instructor_loses_the_private_exercise(sign_in):
    names = ("instructor", "two", "colleague", "rival")
    assert [sign_in(name).get("/exercises/exam").status_code for name in names] == [200, 200, 200, 404]
