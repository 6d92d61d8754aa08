import pytest

from tests.app.authoring.studio.desk import SECOND, SOLUTION, TEXT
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
    desk.publish(SECOND, public=False)
    assert not is_known_to(guest)
    assert site.library.has_public_solution("mine")


def test_a_draft_does_not_displace_a_file_that_took_its_id(desk, site, exercise_folder):
    (exercise_folder / "mine.yaml").write_text(SECOND)
    site.library.refresh()
    assert desk.publish().status_code == 409
    assert site.library.title("mine") == "Second"
