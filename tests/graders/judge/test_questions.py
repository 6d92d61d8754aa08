import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders import Review, judge_questions
from graders.learner_code import without_answers
from graders.spec import ExerciseError, full_solution, parse, with_answers, write_yaml
from graders.spec.answer_sheet import read_answers
from graders.spec.stored_choices import stored_choice
from graders.spec.typed_numbers import readings

MANUAL = (Path(__file__).parents[3] / "docs/parts.md").read_text()
HOMEWORK = parse(re.search("```yaml\n(.*?)```", MANUAL, re.DOTALL)[1], "line", file="line.yaml", folder="tests")
FIGURE = "figure:" + "0" * 64
OPTIONS = [{"text": "Hinge", "why": "A kink."}, {"text": "Logistic", "right": True}, {"text": "0-1", "why": "A step."}]


def quiz(*parts, **fields):
    parts = [{"prompt": "Which?", "variable": "q", **part} for part in parts]
    text = write_yaml({"format": 1, "title": "Quiz", "prompt": "Answer.", "parts": parts, **fields})
    return parse(text, "quiz", file="quiz.yaml", folder="tests")


def verdict(part, text):
    (result,) = judge_questions(quiz(part).spec, text)
    return result.state, result.explanation


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (0.25, [".25", "+0.250", "1/4", "1 / 4", "25%", "25 %", "2.5e-1", "2.5E-01", "0,25", "¼", "≈ 0.25", "0.5/2"]),
        (-0.001, ["\u22120.001", "- 1e-3", "-10^-3", "-1 \u00d7 10⁻³", "-1*10**-3", "-1x10^(-3)", "1/-1000"]),
        (1500, ["1,500", "1 500", "1_500", "1500.", "1,500.0", "1.500,0", "1'500", "1\u202f500"]),
        (1.5, ["1,500", "1.500", "1 1/2", "1½", "3/2"]),
    ],
)
def test_numbers_are_read_as_people_type_them(value, texts):
    assert [text for text in texts if pytest.approx(value) not in readings(text)] == []


@pytest.mark.parametrize(
    "text", ["", ".", "1/0", "nan", "inf", "1e999", "1 2", "1,2,3", "1..2", "ln 2", "1 or 2", "2²"]
)
def test_other_text_is_no_number(text):
    assert readings(text) == []


@given(st.text("0123456789.,/ e^-+%x*_'()", max_size=12))
def test_no_text_has_more_than_a_few_readings(text):
    assert len(readings(text)) <= 4


@given(st.text(), st.text().filter(str.strip).filter(lambda text: "\0" not in text))
def test_an_answer_comes_back_whatever_the_code_is(code, answer):
    text = with_answers(code, {"q": answer, "r": [answer]})
    assert read_answers(text, ["q", "r"]) == {"q": answer, "r": [answer]}
    assert without_answers(text) == code


@pytest.mark.parametrize(
    ("text", "state"),
    [
        *[(f"q = {each}", "right") for each in ('"B"', "'b'", '"(b)"', '"logistic"', '["B"]', '("B")  # or "A"')],
        ('def broken(:\nq: str = "B"', "right"),
        ('q = "A"\nq = "B"\n"""\nq = "A"\n"""', "right"),
        ('q = "A"\n"""\n# answer: q = "B. Logistic"\n', "right"),
        # The options were reordered, or reworded, after these were stored.
        ('# answer: q = "A. Logistic"', "right"),
        ('# answer: q = "B. The logistic one"', "right"),
        ('q = "A"', "wrong"),
        *[(f"q = {each}", "unreadable") for each in ('"D"', '["A", "B"]', '"A, B"', "best()", '"B or A"')],
        *[(each, "unanswered") for each in ("", "q = ...", "q = None", "q = []", 'q = " "', "    q = 'B'", "q == 'B'")],
    ],
)
def test_a_choice_is_read_from_the_text(text, state):
    assert verdict({"options": OPTIONS}, text)[0] == state


@pytest.mark.parametrize(
    ("texts", "read_as"),
    [
        (["Hinge", "Logistic", "0-1"], "A. Hinge"),
        (["0-1", "Logistic", "Hinge"], "C. Hinge"),
        (["That of an SVM", "Logistic", "0-1", "Squared"], "A. That of an SVM"),
        (["Logistic", "0-1"], None),
        (["Logistic", "That of an SVM", "0-1"], None),
    ],
)
def test_a_stored_choice_is_never_read_as_another_option(texts, read_as):
    stored = stored_choice(quiz({"options": OPTIONS}).spec.parts[0], 0)
    changed = quiz({"options": [{"text": text, "right": text == "Logistic"} for text in texts]})
    (result,) = judge_questions(changed.spec, with_answers("", {"q": stored}))
    assert (result.state, result.answer) == (("wrong", [read_as]) if read_as else ("unreadable", ["A. Hinge"]))


def test_only_what_was_chosen_is_explained():
    several = {"options": [*OPTIONS, {"text": "Squared", "right": True}], "explain": "No corners."}
    assert verdict(several, "q = [\n  'D',  # surely\n  'B',\n]") == ("right", "No corners.")
    assert verdict(several, "q = 'b and d'")[0] == "right"
    assert verdict(several, "q = 'A, B, C, D'") == ("wrong", "Not A. A kink.")
    assert verdict(several, "q = 'B'") == ("wrong", "What you chose is right, but it is not all.")


@pytest.mark.parametrize(
    ("number", "tolerance", "right", "wrong"),
    [("0.3", "0.1", ["0.2", "0.4"], ["0.41"]), ("-200", "1%", ["-198"], ["-197", "200"]), ("0.3", "0", ["3/10"], [])],
)
def test_a_number_is_right_up_to_the_edge_of_its_tolerance(number, tolerance, right, wrong):
    states = [verdict({"number": number, "tolerance": tolerance}, f"q = {each}")[0] for each in (*right, *wrong)]
    assert states == ["right"] * len(right) + ["wrong"] * len(wrong)


def test_the_manuals_homework_is_fit_and_goes_as_it_says(grader):
    assert grader.ask(Review(HOMEWORK)).problems == []
    typed = re.findall("```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    report = grader.grade(HOMEWORK, f"{HOMEWORK.spec.solution}{typed}line_plot = {FIGURE!r}")
    assert (report.status, report.score, report.points_awaiting_marking) == ("accepted", 0.6, 4)
    assert report.parts[4].answer == ["Its weight in the sum is $x^2$."]
    assert "await marking" in report.feedback[-1]
    unfinished = grader.grade(HOMEWORK, full_solution(HOMEWORK.spec))
    assert (unfinished.status, unfinished.score) == ("wrong_answer", 0.6)
    assert unfinished.feedback[0] == "Parts (e) and (f) have no answer yet."
    assert not unfinished.is_worth_searching(HOMEWORK.spec.solution, HOMEWORK.spec.starter)


def test_questions_are_graded_beside_code_that_does_not_load(grader):
    report = grader.grade(HOMEWORK, with_answers("def slope(", {"doubles": "B", "one_point": "3"}))
    assert (report.status, report.score) == ("error", 0.1)
    assert report.parts[3].explanation == "That is the run over the rise."


def test_a_run_says_the_same_of_right_and_wrong_answers(grader):
    def run(**answers):
        report = grader.grade(HOMEWORK, with_answers(HOMEWORK.spec.solution, answers), examples_only=True)
        return report.model_dump(exclude={"parts": {"__all__": {"answer"}}})

    assert run(doubles="B", one_point="1/3") == run(doubles="A", one_point="3")
    assert run(one_point="a third")["feedback"][-1] == "Part (d) has an answer that cannot be read."


def test_an_exercise_may_have_questions_alone(grader):
    exercise = quiz({"options": OPTIONS, "points": 3}, {"variable": "r", "number": 2})
    assert grader.ask(Review(exercise)).problems == []
    reports = [grader.grade(exercise, text) for text in (full_solution(exercise.spec), "q = 'B'", "q = 'A'", "q = 'C'")]
    assert [(each.status, each.score) for each in reports[:2]] == [("accepted", 1), ("wrong_answer", 0.75)]
    assert len({each.signature for each in reports}) == 4


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ([{}], "exactly one of"),
        ([{"options": OPTIONS, "number": 1}], "exactly one of"),
        ([{"options": OPTIONS[::2]}], "no option is marked"),
        ([{"options": OPTIONS, "tolerance": 1}], "`tolerance` does not go with `options`"),
        ([{"number": 0.5}], "needs a `tolerance`"),
        ([{"number": 1, "tolerance": "-1"}], "a number or a percentage"),
        ([{"number": 1, "variable": None}], "needs a `variable`"),
        ([{"number": 1}, {"number": 2}], "`q` is already"),
        ([{"number": 1, "points": 0}], "no part is worth any points"),
    ],
)
def test_a_part_that_makes_no_sense_is_refused(parts, cause):
    with pytest.raises(ExerciseError, match=cause):
        quiz(*parts)


def test_the_review_finds_questions_that_would_mislead(grader):
    number = {"variable": "r", "number": 1, "tolerance": 1, "wrong_numbers": [{"number": 2, "why": "No."}]}
    exercise = quiz({"options": [*OPTIONS, {"text": "Hinge"}]}, number, starter="q = 'B'")
    found = " ".join(problem.message for problem in grader.ask(Review(exercise)).problems)
    for cause in ("says the same", "needs a `why`", "so wide", "taken as right", "the starter sets `q`"):
        assert cause in found
