import pytest

from tests.app.samples import RIGHT, WRONG


def test_health(guest):
    assert guest.get("/healthz").status_code == 200


def test_the_list_is_whole(guest, site):
    listed = guest.get("/api/exercises").json()
    assert {each["id"] for each in listed} == set(site.library.public.exercises)
    assert {"id": "doubling", "title": "Doubling", "difficulty": "easy", "track": "samples"} in listed


def test_an_exercise_has_its_prompt_starter_and_examples(guest):
    exercise = guest.get("/api/exercises/hinge-loss").json()
    assert r"\max" in exercise["prompt"]
    assert "def hinge_loss" in exercise["starter"]
    assert exercise["examples"][0]["expected"] == "0.2333"


def test_an_unknown_exercise_is_404(guest):
    replies = [guest.get("/api/exercises/none"), guest.run(RIGHT, "none"), guest.submit(RIGHT, "none")]
    assert [reply.status_code for reply in replies] == [404] * 3


def test_a_run_covers_only_the_examples_and_stores_nothing(guest):
    report = guest.run(RIGHT).json()
    assert report["status"] == "accepted"
    assert [case["hidden"] for case in report["cases"]] == [False]
    assert guest.progress()["solved"] == guest.get("/api/exercises/doubling/submissions").json() == []


@pytest.mark.parametrize(("code", "status"), [(RIGHT, "accepted"), (WRONG, "wrong_answer"), ("def f(", "error")])
def test_a_submission_is_graded_and_kept(guest, code, status):
    reply = guest.submit(code)
    report = reply.json()
    assert (reply.status_code, report["status"], report["code"]) == (200, status, code)
    assert (report["score"] == 1) == (status == "accepted") == (guest.progress()["solved"] == ["doubling"])
    assert guest.get(f"/api/submissions/{report['id']}").json() == report


def test_a_submission_is_its_owners_alone(guest, learner):
    number, own = guest.submit(RIGHT).json()["id"], learner.submit(WRONG).json()["id"]
    for path in ("/api/submissions/", "/submissions/", "/exercises/doubling/verdicts/", f"/submissions/{own}?against="):
        assert learner.get(f"{path}{number}").status_code == 404
    assert learner.post(f"/exercises/doubling/restore?submission={number}").status_code == 404
    assert learner.progress()["solved"] == []


def test_a_call_of_ones_own(guest):
    reply = guest.post("/api/exercises/doubling/calls", json={"code": RIGHT, "call": "print('hi'); f([4])[0]"}).json()
    assert (reply["result"], reply["output"]) == ("8", "hi\n")


def test_plots_come_from_both_programs(guest):
    [pair] = guest.post("/api/exercises/doubling/plots", json={"code": WRONG}).json()
    assert (pair["reference"]["curves"][0]["y"], pair["yours"]["curves"][0]["y"]) == ([-2, 0, 2], [2, 0, 2])


def test_the_schema_describes_the_routes(guest):
    routes = {"/healthz", "/api/exercises", "/api/progress", "/api/submissions/{submission_id}"}
    routes |= {f"/api/exercises/{{exercise_id}}{tail}" for tail in ("", "/runs", "/submissions")}
    assert routes <= set(guest.get("/openapi.json").json()["paths"])
