import json

from tests.servers import run_command


def test_every_built_in_exercise_is_fit_and_catches_95_percent_of_its_mutants(built_in):
    done = run_command("check", "--json")
    reviews = {review["id"]: review for review in map(json.loads, done.stdout.splitlines())}
    assert reviews.keys() == built_in.keys()
    assert [(name, each) for name, review in reviews.items() for each in review["problems"] + review["notes"]] == []
    assert [name for name, review in reviews.items() if review["strength"]["share"] < 0.95] == []
    assert done.returncode == 0


def test_every_built_in_exercise_has_all_its_parts(built_in):
    for name, exercise in built_in.items():
        spec = exercise.spec
        assert len(spec.examples) >= 2, name
        assert len(spec.hints) == 3, name
        assert len(spec.mistakes) >= 3, name
        assert spec.alternatives, name
        assert spec.follow_up, name
        assert '"""' in spec.starter, name
        assert any("rng" in test.names() for test in spec.tests), name
