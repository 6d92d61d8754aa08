"""Which programs make a pair."""

import random
import time

import pytest

from app.courses.similarity import pairing, passages
from app.courses.similarity.fingerprints import Reader
from app.demo.similarity import COPY, ORIGINAL
from tests.app.courses.similarity.disguises import disguise

READER = Reader.with_starter("import numpy as np\n\ndef dbscan(X, eps, min_samples):\n    ...\n", ["dbscan"], ["why"])
ONE_LINER = (
    "def dbscan(X, eps, min_samples):\n"
    "    return round(float(np.mean(np.maximum(0, 1 - np.array(X, dtype=float) * np.array(eps, dtype=float)))), 4)\n"
)


def own_program(seed):
    rng = random.Random(seed)
    steps = [f"    X = np.{rng.choice(['abs', 'exp', 'sin'])}(X * {rng.random()} + eps)\n" for _ in range(6)]
    return f"def dbscan(X, eps, min_samples):\n{''.join(steps)}    return X\n"


def found(sources, solution="", reader=READER):
    programs = [pairing.Program(at, reader.fingerprints(each)) for at, each in enumerate(sources)]
    return {
        each[:2]: each.score for batch in pairing.matches(programs, reader.fingerprints(solution)) for each in batch
    }


@pytest.mark.parametrize("seed", range(10))
def test_a_disguise_leaves_the_fingerprints_as_they_were(seed):
    assert READER.fingerprints(disguise(ORIGINAL, random.Random(seed), ["dbscan"])) == READER.fingerprints(ORIGINAL)


def test_a_copy_is_found_among_others_with_its_passages():
    assert found([ORIGINAL, own_program(1), COPY]) == {(0, 2): 1}
    shared = passages.shared(READER.pieces(ORIGINAL), READER.pieces(COPY))
    assert shared[0] == ([5, 6], [29, 30])
    assert ([10], [9, 10, 11]) in shared
    assert not {1, 5, 8, 13, 18} & {line for each in shared for line in each.second}


@pytest.mark.parametrize("size", [2, 3, 1000])
def test_one_liners_are_never_paired_nor_called_the_solution(size):
    padded = disguise(ONE_LINER, random.Random(0), ["dbscan"])
    sources = [ONE_LINER, padded, *map(own_program, range(size - 2))]
    assert found(sources) == found(sources, ONE_LINER) == {}


@pytest.mark.parametrize(("ring", "others"), [(3, 0), (8, 2), (6, 300), (20, 980)])
def test_a_ring_is_found_whole(ring, others):
    copies = [disguise(ORIGINAL, random.Random(seed), ["dbscan"]) for seed in range(ring)]
    pairs = found([*copies, *map(own_program, range(others))])
    assert pairs.keys() == {(first, second) for second in range(ring) for first in range(second)}


def test_what_many_wrote_or_the_starter_gave_is_ignored():
    assert found([ORIGINAL] * 20 + [own_program(1)] * 2).keys() == {(20, 21)}
    assert found([ORIGINAL, COPY], reader=Reader.with_starter(ORIGINAL, ["dbscan"])) == {}


@pytest.mark.parametrize(("leaked", "others"), [(3, 30), (8, 0), (40, 20), (29, 270)])
def test_a_long_program_that_many_have_is_a_crowd(leaked, others):
    copies = [disguise(ORIGINAL, random.Random(seed), ["dbscan"]) for seed in range(leaked)]
    sources = [*copies, *[ONE_LINER] * others, own_program(1)]
    programs = [pairing.Program(at, READER.fingerprints(each)) for at, each in enumerate(sources)]
    assert pairing.crowds(programs, {}) == ([list(range(leaked))] if leaked > 3 else [])
    assert pairing.crowds(programs, READER.fingerprints(ORIGINAL)) == []


def test_copies_of_the_solution_are_named_and_not_paired():
    assert found([ORIGINAL, COPY, own_program(1)], ORIGINAL) == {(0, None): 1, (1, None): 1}


def test_a_solution_of_two_statements_is_known_only_word_for_word():
    solution = ONE_LINER.replace("    return", "    X = np.asarray(X, dtype=float) / min_samples\n    return")
    assert found([solution, solution, solution.replace("X", "Y")], solution).keys() == {(0, None), (1, None)}


def test_answers_to_questions_are_left_out():
    code = own_program(1).replace("return X", "return X, why")
    answered = f"why = ['A', 'C', 'D', 'E']\n{code}# answer: other = \"B\"\n"
    assert READER.fingerprints(answered) == READER.fingerprints(code)


@pytest.mark.parametrize(("old", "new"), [("pop(0)", "pop(0"), ("> 0:", "> 0"), ("steps = 0", "steps = 'x")])
def test_a_copy_that_does_not_parse_is_still_found(old, new):
    assert found([ORIGINAL, COPY.replace(old, new)]).keys() == {(0, 1)}


@pytest.mark.parametrize(
    "unit", ["(", "()", "[(", "'", '"""\\', "if x:", "x=x;", "def f(x):", "x.y", "1e", "\\\n", "a,"]
)
def test_huge_and_deeply_nested_code_takes_linear_time(unit):
    started = time.thread_time()
    source = "def dbscan(x):\n " + unit * (64_000 // len(unit))
    assert found([source, ORIGINAL]) == {}
    assert time.thread_time() - started < 2


def test_any_text_can_be_read():
    rng = random.Random(0)
    words = [*ORIGINAL.split(" "), *"\n\t\\'\"#;:=.,()[]{}\0é²", "def", "class", "for", "\n    ", "async", "lambda"]
    for _ in range(300):
        source = "".join(rng.choice(words) + rng.choice(["", " "]) for _ in range(rng.randrange(60)))
        pieces = READER.pieces("def dbscan(x):\n " + source)
        assert all(each.statement.last_line <= source.count("\n") + 5 for each in pieces)
