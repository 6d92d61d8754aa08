import ast

import pytest

from graders.review.mutants import MOST_MUTANTS, mutants


def changed(expression):
    return {mutant.after.strip().removeprefix("return ") for mutant in mutants(f"def f():\n    return {expression}\n")}


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("a + b", {"a - b"}),
        ("a < b", {"a <= b", "a > b"}),
        ("-a", {"a"}),
        ("2", {"3"}),
        ("True", {"False"}),
        ("a.T", {"a"}),
        ("a.mean(axis=0)", {"a.sum(axis=0)", "a.mean(axis=1)"}),
        ("np.sum(a, axis=-1)", {"np.mean(a, axis=-1)", "np.sum(a, axis=0)"}),
        ("np.maximum(0, a)", {"np.minimum(0, a)", "np.maximum(1, a)", "a"}),
        ("np.einsum('ij,jk->ik', a, b)", {"np.einsum('ij,jk->i', a, b)", "np.einsum('ij,jk->ki', a, b)"}),
        ("np.abs(a)", {"a"}),
        ("c @ np.exp(a | b)", {"c * np.exp(a | b)", "c @ (a | b)", "c @ np.exp(a & b)"}),
        ("'é' if a and b else None", {"'é' if a or b else None"}),
        ("float(np.asarray(a).reshape(-1))", set()),
    ],
)
def test_each_kind_of_slip(expression, expected):
    assert changed(expression) == expected


def test_what_no_case_can_see_is_left_alone():
    source = (
        "def f(x: Literal[1]) -> Literal[2]:\n"
        "    if x < 0:\n        raise ValueError(x + 1)\n"
        "    assert x > 0\n    print(x + 1)\n    return x\n"
        "if __name__ == '__main__':\n    f(1)\nf(2)\n"
    )
    assert mutants(source) == []


def test_a_long_solution_is_sampled_from_end_to_end():
    found = mutants("def f(x):\n" + "    x += 1\n" * 400)
    assert len(found) == MOST_MUTANTS
    assert found[-1].line > 390


def test_every_mutant_of_a_real_solution_is_other_python(built_in):
    for exercise in built_in.values():
        original = ast.dump(ast.parse(exercise.spec.solution))
        assert all(ast.dump(ast.parse(mutant.source)) != original for mutant in mutants(exercise.spec.solution))
