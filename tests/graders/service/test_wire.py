"""A request gives the same through JSON as it does directly."""

import json

import pytest

from graders import Grade, Prepare, answer_encoded, decode_reply, encode_request
from graders.spec import ExerciseError
from tests.graders.service.samples import EXERCISE, KINDS, REQUESTS, RIGHT, given_by


def through_json(data):
    return json.loads(json.dumps(data, allow_nan=False))


@pytest.mark.parametrize("sample", REQUESTS, ids=lambda sample: type(sample).__name__)
def test_nothing_is_lost_on_the_way(grader, sample):
    def ask(request):
        return decode_reply(request, through_json(answer_encoded(grader, through_json(encode_request(request)))))

    assert given_by(ask, sample) == given_by(grader.ask, sample)


def test_every_kind_of_request_has_a_sample():
    assert {type(request) for request in REQUESTS} == KINDS


def test_an_exercise_that_is_too_new_for_a_worker_is_not_the_learners_fault(grader):
    def ask(request):
        message = encode_request(request)
        message["fields"]["exercise"]["text"] += "\nnew_key: 1\n"
        return decode_reply(request, answer_encoded(grader, message))

    report = ask(Grade(EXERCISE, RIGHT))
    assert (report.status, "older version" in report.fault) == ("grader_error", True)
    with pytest.raises(ExerciseError, match="older version"):
        ask(Prepare(EXERCISE))
