from types import SimpleNamespace

import pytest


@pytest.fixture
def solution(built_in):
    def load(exercise_id):
        names = {}
        exec(built_in[exercise_id].spec.solution, names)
        return SimpleNamespace(**names)

    return load
