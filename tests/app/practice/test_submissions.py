import time
from concurrent.futures import ThreadPoolExecutor

import httpx2 as httpx

from tests.app.samples import RIGHT, WRONG, write_exercises
from tests.servers import Server

SUBMISSIONS = "/api/exercises/doubling/submissions"


def eventually(read):
    for _ in range(3000):
        if value := read():
            return value
        time.sleep(0.02)
    raise AssertionError("it never happened")


def verdict(client, number):
    return eventually(lambda: client.get(f"/api/submissions/{number}").json()["status"].replace("queued", ""))


def test_a_long_queue_answers_202_with_the_submission_stored(guest, long_queue):
    with long_queue():
        reply = guest.submit(RIGHT)
        number = reply.json()["id"]
        stored = guest.get(f"/api/submissions/{number}").json()
        assert (reply.status_code, stored["status"], stored["code"]) == (202, "queued", RIGHT)
        for path in (f"/submissions/{number}", "/exercises/doubling/history", "/progress"):
            assert "Waiting to be graded" in guest.get(path).text
    assert verdict(guest, number) == "accepted"


def test_one_left_ungraded_by_a_crash_is_graded_at_the_next_start(tmp_path):
    endless = "while True:\n    pass\n"
    with (
        Server(tmp_path / "data", exercises=write_exercises(tmp_path / "exercises"), cores=1) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
        ThreadPoolExecutor() as pool,
    ):
        client.get("/")
        # A learner has one core's share, so the right answer waits behind the endless one.
        pool.submit(client.post, SUBMISSIONS, json={"code": endless})
        eventually(lambda: client.get(SUBMISSIONS).json())
        pool.submit(client.post, SUBMISSIONS, json={"code": RIGHT})
        eventually(lambda: len(client.get(SUBMISSIONS).json()) == 2)
        waiting = client.get(SUBMISSIONS).json()[0]
        server.kill()
        assert waiting["status"] == "queued"
        server.start()
        assert verdict(client, waiting["id"]) == "accepted"
        assert client.get("/api/progress").json()["solved"] == ["doubling"]


def test_deleting_ones_data_while_a_submission_waits_leaves_nothing(guest, learner, long_queue):
    with long_queue():
        gone = guest.submit(RIGHT).json()["id"]
        guest.post("/account/delete")
        later = learner.submit(WRONG).json()["id"]
    assert later != gone
    assert verdict(learner, later) == "wrong_answer"


def test_history_is_newest_first_and_pages(guest):
    numbers = [guest.submit(code).json()["id"] for code in (WRONG, RIGHT, WRONG)]
    assert [each["id"] for each in guest.get(SUBMISSIONS).json()] == numbers[::-1]
    assert [each["id"] for each in guest.get(SUBMISSIONS, params={"before": numbers[1]}).json()] == numbers[:1]
