from graders.spec.exercise import parse

TEXT = """\
format: 1
title: Doubling
prompt: Write `f`.
entrypoint: f
starter: "def f(x): ..."
solution: |
  def f(x):
      return 2 * x
snippets:
  three: &three |
    x = 1
    x += 2
tests:
  - setup: [*three, x += 1]
    call: f(x)
    expect: 8
  - setup: *three
    call: f(x)
    check:
      - *three
      - assert result == 2 * x
"""


def test_snippets_join_with_a_cases_own_code(grader):
    exercise = parse(TEXT, "doubling", file="doubling.yaml", folder="")
    assert exercise.spec.tests[0].setup == "x = 1\nx += 2\nx += 1\n"
    assert grader.grade(exercise, exercise.spec.solution).status == "accepted"
    assert grader.grade(exercise, "def f(x):\n    return 8\n").score == 0.5
