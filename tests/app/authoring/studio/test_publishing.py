from concurrent.futures import ThreadPoolExecutor

import pytest

from app.authoring.studio import publishing
from tests.app.authoring.studio.desk import SECOND, SOLUTION, TEXT
from tests.app.classroom import publish
from tests.app.samples import write_exercises
from tests.support import exercise_yaml


@pytest.fixture
def exercise_folder(tmp_path):
    return write_exercises(tmp_path / "exercises")


def verdict(visitor):
    return visitor.submit(SOLUTION, "mine").json()["status"]


def test_only_what_passes_its_check_is_published(desk, guest):
    weak = exercise_yaml("def f(x):\n    return x if x < 10 else -2 * x\n", ["f(3)"])
    assert "no test notices this change" in desk.publish(weak).text
    assert guest.get("/exercises/mine").status_code == 404
    assert "Published as version 1" in desk.publish().text
    assert "Not fit to publish" in desk.publish("title: [", public=False).text
    assert verdict(guest) == "accepted"
    assert desk.form("delete").status_code == 409


@pytest.mark.both_databases
def test_versions_diffs_and_rollback(desk, guest):
    desk.publish()
    assert "Published as version 1" in desk.publish().text
    assert desk.save(SECOND)
    assert "<ins>+ title: Second</ins>" in desk.get("versions").text
    assert verdict(guest) == "accepted"
    desk.publish(SECOND)
    assert verdict(guest) == "wrong_answer"
    assert "<del>- title: First</del>" in desk.get("versions?show=2").text
    assert "Rolled back to version 1." in desk.form("versions/1/roll-back").text
    assert (verdict(guest), desk.draft) == ("accepted", TEXT)
    assert [desk.get(f"download?version={number}").text for number in (1, 2, 3)] == [TEXT, SECOND, TEXT]
    assert not desk.save(f"{SECOND}# typed before the rollback\n")
    assert desk.form("versions/9/roll-back").status_code == desk.get("versions?show=9").status_code == 404


def test_a_rollback_keeps_unpublished_work_and_is_checked(desk, site, exercise_folder):
    desk.publish(f"{TEXT}related: [doubling]\n")
    desk.publish()
    desk.publish(SECOND)
    desk.save("# half done")
    desk.form("versions/2/roll-back")
    assert (site.library.title("mine"), desk.draft) == ("First", "# half done")
    (exercise_folder / "samples/doubling.yaml").unlink()
    site.library.refresh()
    assert "no longer passes its check" in desk.form("versions/1/roll-back").text


@pytest.mark.both_databases
def test_a_private_exercise_exists_only_for_its_editors(desk, guest, new_account, site):
    stranger = new_account("stranger", instructor=True)

    def is_known_to(visitor):
        signs = [visitor.get(path).is_success for path in ("/exercises/mine", "/api/exercises/mine")]
        signs += [visitor.run(SOLUTION, "mine").is_success, '"mine"' in visitor.get("/api/exercises").text]
        assert len(set(signs)) == 1
        return signs[0]

    desk.publish(public=False)
    assert [is_known_to(each) for each in (desk.visitor, stranger, guest)] == [True, False, False]
    assert stranger.post("/studio", data={"id": "copy", "original": "mine"}).status_code == 404
    assert not site.library.has_public_solution("mine")
    desk.form("visibility", public="True")
    assert is_known_to(guest)
    desk.reload()
    desk.publish(SECOND, public=False)
    assert not is_known_to(guest)
    assert site.library.has_public_solution("mine")


def test_a_draft_does_not_displace_a_file_that_took_its_id(desk, site, exercise_folder):
    (exercise_folder / "mine.yaml").write_text(SECOND)
    site.library.refresh()
    assert desk.publish().status_code == 409
    assert site.library.title("mine") == "Second"


def test_a_page_that_is_behind_on_who_can_see_it_exposes_nothing(desk, second_desk, guest):
    desk.publish()
    second_desk.form("visibility", public="False")
    assert "It is private" in desk.publish(SECOND).text
    assert guest.get("/exercises/mine").status_code == 404
    second_desk.form("visibility", public="True")
    assert desk.publish(TEXT, public=False).status_code == 409
    assert guest.get("/api/exercises/mine").json()["title"] == "Second"


def test_making_it_private_during_a_review_holds(desk, second_desk, site, monkeypatch):
    desk.publish()
    review = publishing.review

    def interrupted(*arguments):
        second_desk.form("visibility", public="False")
        return review(*arguments)

    monkeypatch.setattr(publishing, "review", interrupted)
    assert "Published as version 2" in desk.publish(SECOND).text
    assert site.library.private_ids == {"mine"}


def test_two_rollbacks_at_once_make_one_version(desk, second_desk):
    desk.publish()
    desk.publish(SECOND)
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda each: each.form("versions/1/roll-back"), (desk, second_desk)))
    assert [each.status_code for each in replies] == [200, 200]
    assert "Public, version 3" in desk.get("versions").text


def test_the_studio_says_what_is_not_published_yet(desk):
    def pages_that_say_so():
        pages = ("/studio", "/studio/mine", "/studio/mine/versions", "/studio/mine/draft")
        return sum("Unpublished changes</span>" in desk.visitor.get(page).text for page in pages)

    desk.publish()
    assert pages_that_say_so() == 0
    desk.save(SECOND)
    assert pages_that_say_so() == 4


def test_a_public_exercise_shows_no_link_to_a_private_one(desk, site, guest):
    prompt = "See [this](/exercises/exam-2), [that](exam-2#top), [more][1] and [doubling](doubling).\n\n[1]: ./exam-2\n"
    linking = exercise_yaml(
        SOLUTION,
        ["f(3)"],
        prompt=prompt,
        hints=["Or <https://example.org/exercises/exam-2>."],
        examples=[{"call": "f(1)", "explain": "As in [it](../exercises/exam-2)."}],
        related=["exam-2"],
    )
    publish(site, TEXT, "exam-2")
    assert desk.publish(linking).text.count("which is private") == 4
    assert "Published as version 1" in desk.publish(linking, public=False).text
    assert "which is private" in desk.form("visibility", public="True").text
    desk.visitor.post("/studio/exam-2/visibility", data={"public": "True"})
    desk.form("visibility", public="True")
    assert "exam-2" in guest.get("/exercises/mine").text
    desk.visitor.post("/studio/exam-2/visibility", data={"public": "False"})
    shown = [guest.get("/exercises/mine"), guest.get("/api/exercises/mine"), guest.post("/api/exercises/mine/hints")]
    assert [(each.status_code, "exam-2" in each.text) for each in shown] == [(200, False)] * 3
    assert shown[1].json()["prompt"].startswith("See this, that, [more][1] and [doubling](doubling).")
