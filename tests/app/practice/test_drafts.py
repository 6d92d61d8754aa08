import random
from contextlib import closing
from datetime import timedelta

import pytest
from alembic import command
from sqlalchemy import create_engine, make_url, text
from sqlmodel import col, select

from app.practice.drafts import MOST_KEPT
from app.practice.lineages import MOST_WRITERS
from app.practice.tables import Draft
from app.storage.columns import now
from app.storage.database import FILE_NAME, Database, migration_config
from tests.app.samples import WRONG
from tests.app.web.forms import form_in

URL = "/api/exercises/doubling/drafts"


def starter(visitor):
    return visitor.get("/api/exercises/doubling").json()["starter"]


def test_saves_from_one_tab_replace_each_other(guest, learner):
    receipt = guest.save("two", guest.save("one").json()).json()
    assert (guest.drafts(), receipt["diverged"], learner.drafts()) == (["two"], False, [])


def test_a_save_from_a_stale_tab_erases_nothing(guest):
    start = guest.save("start").json()
    guest.save("first tab", start)
    assert guest.save("second tab", start).json()["diverged"]
    assert guest.drafts() == ["second tab", "first tab"]


def test_a_save_sent_twice_makes_one_draft(guest):
    start = guest.save("start").json()
    assert guest.save("edit", start).json() == guest.save("edit", start).json()
    assert guest.drafts() == ["edit"]


def test_nobody_overwrites_anothers_draft(guest, learner):
    learner.save("theirs", guest.save("mine").json())
    assert (guest.drafts(), learner.drafts()) == (["mine"], ["theirs"])


def test_the_oldest_drafts_make_way(guest):
    for number in range(MOST_KEPT + 2):
        guest.save(str(number))
    assert guest.drafts() == [str(number) for number in range(MOST_KEPT + 1, 1, -1)]


def test_restoring_keeps_the_draft_that_was_current(guest):
    number = guest.submit(WRONG).json()["id"]
    guest.save("work in hand")
    restore = form_in(guest.get("/exercises/doubling/history"), f"submission={number}")
    assert [restore.send(guest).status_code for _ in range(2)] == [303, 303]
    assert guest.drafts() == [WRONG, "work in hand"]


def test_the_last_save_is_current_though_the_clock_steps_back(guest, monkeypatch):
    guest.save("before")
    monkeypatch.setattr("app.practice.drafts.now", lambda: now() - timedelta(hours=1))
    guest.save("after")
    assert guest.drafts() == ["after", "before"]


@pytest.mark.both_databases
def test_an_earlier_draft_leaves_the_current_one_alone(guest):
    current = guest.save("current").json()
    for _ in range(2):
        guest.save("aside", {**current, "earlier": True})
    assert guest.drafts() == ["current", "aside"]


def test_a_late_save_is_told_that_it_is_outdated(guest):
    guest.save("half more", {"lineage": [["a", 9]]})
    assert guest.save("half", {"lineage": [["a", 4]]}).json()["outdated"]
    assert guest.drafts() == ["half more"]


def test_a_page_learns_that_it_forked_even_if_that_reply_was_lost(guest):
    start = guest.save("start").json()
    guest.save("first tab", start)
    guest.save("second", {**start, "lineage": [["b", 1]]})
    assert guest.save("second tab", {**start, "lineage": [["b", 2]]}).json()["diverged"]
    assert guest.drafts() == ["second tab", "first tab"]


def test_a_lineage_is_bounded(guest):
    receipt = None
    for number in range(MOST_WRITERS + 2):
        receipt = guest.save(str(number), receipt).json()
    assert len(guest.get(URL).json()[0]["lineage"]) == MOST_WRITERS
    for lineage in ([["a", 1]] * (MOST_WRITERS + 1), [["a" * 33, 1]], [["a", 0]]):
        assert guest.save("x", {"lineage": lineage}).status_code == 422


@pytest.mark.parametrize("seed", range(8))
def test_saves_that_are_late_repeated_or_unanswered_lose_nothing_and_fork_only_between_tabs(guest, seed):
    chance, in_flight = random.Random(seed), []
    start = guest.save("start").json()
    tabs = {writer: {**start, "code": "start", "lineage": [[writer, 0]]} for writer in "abc"[: 1 + seed % 3]}
    for _ in range(25):
        writer = chance.choice(list(tabs))
        tab = tabs[writer]
        tab.update(code=tab["code"] + writer, lineage=[[writer, tab["lineage"][0][1] + 1]])
        in_flight.append(dict(tab))
        sent = chance.choice(in_flight[-4:])
        receipt = guest.post(URL, json=sent).json()
        if chance.random() < 0.5 and not receipt["outdated"]:
            tabs[sent["lineage"][0][0]].update(id=receipt["id"], revision=receipt["revision"])
    for sent in chance.sample(in_flight, len(in_flight)):
        guest.post(URL, json=sent)
    assert sorted(guest.drafts()) == sorted(tab["code"] for tab in tabs.values())


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("guests", "expected"),
    [(["STARTER"], ["account"]), (["guest", " \n"], ["account", "guest"]), (["guest"], ["guest", "account"])],
)
def test_at_sign_in_a_guests_draft_becomes_current_unless_it_is_untouched(guest, learner, guests, expected):
    learner.save("account")
    for code in guests:
        guest.save(code.replace("STARTER", starter(guest) + "\n"))
    guest.sign_in()
    assert guest.drafts() == expected


def test_a_pages_starter_code_displaces_no_draft_that_it_never_saw(learner):
    learner.save("account")
    learner.save(starter(learner), {"lineage": [["a", 2]]})
    assert learner.drafts()[0] == "account"


@pytest.mark.both_databases
def test_an_upgrade_keeps_every_draft_and_which_is_current(tmp_path, database_url):
    url = (
        make_url(database_url).set(drivername="postgresql+psycopg")
        if database_url
        else f"sqlite:///{tmp_path / FILE_NAME}"
    )
    engine = create_engine(url)
    with engine.begin() as connection:
        command.upgrade(migration_config(connection), "003")
        connection.execute(
            text("INSERT INTO users (id, is_instructor, draft_key, created_at) VALUES ('u', false, '', '2020-01-01')")
        )
        connection.execute(
            text(
                "INSERT INTO drafts (user_id, exercise_id, revision, saved_at, code) VALUES ('u', 'e', 7, :time, :code)"
            ),
            [{"time": f"2020-01-0{day} 00:00:00.000000", "code": day} for day in "231"],
        )
    engine.dispose()
    with closing(Database(tmp_path, database_url)) as database, database.read() as session:
        drafts = session.exec(select(Draft).order_by(col(Draft.position).desc()))
        assert [(each.code, each.revision, each.lineage) for each in drafts] == [(day, 7, []) for day in "321"]
