import asyncio
from dataclasses import replace

import pytest
from limits import RateLimitItemPerDay

from app.accounts.identity import Caller
from app.accounts.tables import User
from app.practice import access
from app.web import throttle
from tests.app.samples import EMAIL, RIGHT

CLASS_SIZE = 300


@pytest.fixture
def shrink(monkeypatch):
    """A small limit over a long window, which no pause in the test can refill."""
    return lambda name, amount: monkeypatch.setattr(throttle, name, RateLimitItemPerDay(amount, namespace=name))


def test_a_class_behind_one_address_is_not_limited(site, new_visitor, monkeypatch):
    # Hashing is what would take the time, and is no part of the limits.
    monkeypatch.setattr("app.accounts.passwords.hash_new", lambda password: password)
    monkeypatch.setattr("app.accounts.passwords.matches", lambda password, stored: password == stored)
    statuses = set()
    with new_visitor() as visitor:
        for number in range(CLASS_SIZE):
            visitor.cookies.clear()
            email = f"learner{number}@example.org"
            replies = [visitor.submit("def f("), visitor.register(email), visitor.sign_in(email)]
            statuses.add(tuple(reply.status_code for reply in replies))
    assert statuses == {(200, 303, 303)}


def test_a_class_of_guests_may_all_run_their_code_every_few_seconds(site):
    guests = [Caller(User(), "one address", is_stored=False) for _ in range(CLASS_SIZE)]

    async def one_minute():
        return [await access.admit_grading(site, guest) for _ in range(20) for guest in guests]

    assert len(set(asyncio.run(one_minute()))) == CLASS_SIZE


def test_a_flood_limits_only_its_sender(guest, new_visitor, shrink):
    shrink("GRADING_BY_USER", 2)
    replies = [guest.run(RIGHT) for _ in range(4)]
    assert [reply.status_code for reply in replies[:2] + replies[3:]] == [200, 200, 429]
    assert int(replies[-1].headers["retry-after"]) > 0
    assert new_visitor().run(RIGHT).status_code == 200


def test_dropping_cookies_does_not_fill_the_database(new_visitor, learner, shrink):
    shrink("NEW_GUESTS_BY_ADDRESS", 2)
    assert [new_visitor().submit(RIGHT).status_code for _ in range(4)][::3] == [200, 429]
    assert learner.submit(RIGHT).status_code == 200


def test_one_learner_can_queue_only_so_much(guest, new_visitor, long_queue):
    with long_queue():
        assert [guest.submit("").status_code for _ in range(21)] == [202] * 20 + [429]
        assert new_visitor().submit("").status_code == 202


def test_guessing_a_password_locks_out_only_the_guesser(learner, guest, new_visitor, shrink):
    shrink("GUESSES_BY_ACCOUNT_AND_ADDRESS", 2)
    shrink("GUESSES_BY_ACCOUNT", 5)
    assert [guest.sign_in(EMAIL, "a guess").status_code for _ in range(8)][::7] == [401, 429]
    assert guest.sign_in().status_code == 429
    assert new_visitor(client=("another address", 1)).sign_in().status_code == 303


def test_limits_can_be_lifted(web_app, site, guest, shrink):
    shrink("GRADING_BY_USER", 1)
    web_app.state.site = replace(site, throttle=throttle.Throttle(False))
    assert {guest.run(RIGHT).status_code for _ in range(3)} == {200}
