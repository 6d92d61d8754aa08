import pytest

from tests.app.samples import ANSWER_MARK, HIDDEN_MARKS, HINTS, RIGHT, SOLUTION_MARK, WRONG

API = "/api/exercises/doubling"
PRYING = [
    WRONG,
    "def f(x):\n    print(x)\n    return x\n",
    "def f(x):\n    raise ValueError(x)\n",
    "seen = []\ndef f(x):\n    seen.append(x)\n    print(seen)\n    return seen\n",
    "def f(x):\n    if max(map(abs, x)) > 9000:\n        raise type(f'E{x}', (Exception,), {})(x)\n"
    "    return [2 * v for v in x]\n",
]


def everything_shown(visitor, programs):
    replies = []
    for code in programs:
        for path in (f"{API}/runs", f"{API}/plots", "/exercises/doubling/run", "/exercises/doubling/submit"):
            replies.append(visitor.post(path, json={"code": code}))
        for path in (f"{API}/calls", f"{API}/watches", "/exercises/doubling/try"):
            replies.append(visitor.post(path, json={"code": code, "call": "f([1.0])"}))
        replies.append(submitted := visitor.submit(code))
        for path in ("/api/submissions", "/submissions", "/exercises/doubling/verdicts"):
            replies.append(visitor.get(f"{path}/{submitted.json()['id']}"))
    pages = ["/", "/progress", "/tracks/samples", "/account/export", "/api/exercises", "/api/progress"]
    pages += [f"/exercises/doubling{tail}" for tail in ("", "/help", "/history")]
    pages += [f"{API}{tail}" for tail in ("", "/help", "/submissions", "/drafts")]
    replies += map(visitor.get, pages)
    assert {reply.status_code for reply in replies} == {200}
    return "".join(reply.text for reply in replies)


def test_nothing_locked_or_hidden_is_in_any_page_or_reply(guest):
    shown = everything_shown(guest, PRYING)
    assert "a large value" in shown
    assert [mark for mark in (*HINTS, SOLUTION_MARK, ANSWER_MARK, *HIDDEN_MARKS) if mark in shown] == []


def test_solving_opens_the_solution_but_never_the_hidden_tests(guest):
    shown = everything_shown(guest, [RIGHT])
    marks = (*HINTS, SOLUTION_MARK, ANSWER_MARK, *HIDDEN_MARKS)
    assert [mark for mark in marks if mark in shown] == [SOLUTION_MARK, ANSWER_MARK]


@pytest.mark.parametrize("word", [HINTS[0], SOLUTION_MARK, HIDDEN_MARKS[0]])
def test_search_does_not_look_in_what_is_locked(guest, word):
    assert "No exercise matches" in guest.get("/", params={"q": word}).text


def test_hints_come_one_at_a_time_and_are_remembered(guest, learner):
    assert guest.post(f"{API}/hints").json()["hints"] == HINTS[:1]
    page = guest.get("/exercises/doubling").text
    assert [hint in page for hint in HINTS] == [True, False]
    assert guest.post(f"{API}/hints").json()["hints"] == HINTS
    assert guest.post(f"{API}/hints").status_code == 409
    assert learner.get(f"{API}/help").json()["hints"] == []


def test_giving_up_opens_the_solution_and_is_recorded(guest):
    opened = guest.post(f"{API}/give-up").json()
    assert SOLUTION_MARK in opened["solution"]
    assert opened["follow_up_answer"] == ANSWER_MARK
    assert (guest.progress()["gave_up"], guest.progress()["solved"]) == (["doubling"], [])
    assert guest.get("/api/exercises/hinge-loss/help").json()["solution"] is None


def test_giving_up_after_solving_records_nothing(guest):
    guest.submit(RIGHT)
    assert guest.post(f"{API}/give-up").json()["gave_up"] is False


def test_a_hint_asked_for_by_number_is_taken_once_and_in_order(guest):
    taken = [guest.post(f"{API}/hints", params={"number": number}).json()["hints"] for number in (2, 1, 1, 2, 2)]
    assert taken == [[], HINTS[:1], HINTS[:1], HINTS, HINTS]
