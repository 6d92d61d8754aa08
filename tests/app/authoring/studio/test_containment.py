import re

from app.authoring.studio import pages, panels
from tests.app.authoring.studio.desk import SOLUTION, TEXT
from tests.support import exercise_yaml


def test_every_route_is_for_the_exercises_editors_only(desk, guest, new_account):
    desk.publish()
    learner, stranger = new_account("learner"), new_account("stranger", instructor=True)
    for route in [*pages.router.routes, *panels.router.routes]:
        path = re.sub(r"\{\w+\}", "1", route.path.replace("{exercise_id}", "mine"))
        for visitor in [guest, learner, *[stranger] * ("mine" in path)]:
            body = {"text": "", "code": "", "revision": 1, "public": False}
            reply = visitor.request(*route.methods, path, json=body, follow_redirects=False)
            assert reply.status_code in (401, 403, 404) or "/sign-in" in reply.headers["location"], path
    assert desk.draft == TEXT


def test_an_authors_code_runs_only_in_the_sandbox(desk, guest, tmp_path):
    canary = tmp_path / "canary"
    write = f"try:\n    open({str(canary)!r}, 'w').close()\nexcept OSError:\n    pass\n"
    text = exercise_yaml(
        SOLUTION,
        [{"setup": write, "call": "f(3)", "check": f"{write}assert result == 4"}],
        starter=f"{write}def f(x): ...\n",
        alternatives=[write + SOLUTION],
        mistakes=[{"message": "No.", "code": f"{write}def f(x):\n    return 0\n"}],
        plots=[{"title": "A line", "setup": write, "curves": [{"x": "[1]", "y": "[f(1)]"}]}],
    )
    in_solution = exercise_yaml(write + SOLUTION, ["f(3)"])
    for each in (text, in_solution):
        assert [desk.ask(path, each).status_code for path in ("preview", "plots", "try")] == [200] * 3
        assert "Published as" in desk.publish(each).text
        assert guest.submit(SOLUTION, "mine").json()["status"] == "accepted"
    for expect in (f"!!python/object/apply:open [{canary}, w]", f"open('{canary}', 'w')"):
        assert "Not fit" in desk.ask("check", f"{TEXT}examples:\n- call: f(1)\n  expect: {expect}\n").text
    assert not canary.exists()


def test_an_authors_text_cannot_run_script(desk, site):
    text = site.library.entries["marked-up"].text
    desk.publish()
    desk.save(text)
    aside = desk.ask("aside", "", reason="upload").json()
    shown = [desk.ask(path, text).text for path in ("preview", "check", "try")]
    shown += [desk.get("versions").text, desk.visitor.get("/studio/mine").text]
    shown += [
        desk.get(f"drafts?show={aside}").text,
        desk.ask("preview", TEXT.replace("x + 1", "{}['<img src=x>']")).text,
    ]
    for page in shown:
        assert re.search(r"(&lt;|\\u003c)img", page)
        assert not re.search(r'<img src=x|<script>|href="javascript', page)
