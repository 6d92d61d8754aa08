"""Whether each part asks something: its options can be told apart, and nothing gives its answer away."""

import ast
from collections.abc import Iterator

from graders.spec.answer_sheet import read_answers
from graders.spec.document import FieldPath
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise
from graders.spec.model import Part
from graders.syntax.names import is_rounding
from graders.syntax.parsing import parse_expression

_Fault = tuple[FieldPath, str]


def check_questions(exercise: Exercise) -> Iterator[ExerciseError]:
    spec = exercise.spec
    for index, part in enumerate(spec.parts):
        for path, cause in (*_faults_in_options(part), *_faults_in_numbers(part)):
            yield exercise.error(("parts", index, *path), cause)
    for name in read_answers(spec.starter, spec.questions):
        yield exercise.error(("starter",), f"the starter sets `{name}`, which would count as the learner's answer")


def check_shown_variables(exercise: Exercise) -> Iterator[ExerciseError]:
    """Finds an example that shows what a variable is to be, so that a learner could copy it."""
    spec = exercise.spec
    for path, _, example in spec.placed("examples") if spec.variables else ():
        shown = parse_expression(example.call).body
        while isinstance(shown, ast.Call) and is_rounding(shown) and shown.args:
            shown = shown.args[0]
        for each in shown.elts if isinstance(shown, ast.Tuple | ast.List) else [shown]:
            if isinstance(each, ast.Name) and each.id in spec.variables:
                cause = f"this example shows the value of `{each.id}`; show only its shape or type, and test the rest"
                yield exercise.error((*path, "call"), cause)


def _faults_in_options(part: Part) -> Iterator[_Fault]:
    if len(part.options) == 1:
        yield ("options",), "a choice needs two options or more"
    texts = [option.text.strip() for option in part.options]
    for index, option in enumerate(part.options):
        if texts.index(texts[index]) < index:
            yield ("options", index), "an earlier option says the same"
        if option.right and option.why:
            yield ("options", index, "why"), "`why` is shown only for a wrong option; put this in the part's `explain`"
        elif not (option.right or option.why.strip()):
            yield ("options", index), "a wrong option needs a `why`, for the learner who chooses it"


def _faults_in_numbers(part: Part) -> Iterator[_Fault]:
    if part.number and part.is_near(0, part.number):
        yield ("tolerance",), f"the tolerance is so wide that 0 is taken for {part.number:g}"
    for index, wrong in enumerate(part.wrong_numbers):
        if part.number is not None and part.is_near(wrong.number, part.number):
            yield ("wrong_numbers", index), f"{wrong.number:g} is within the tolerance, so it is taken as right"
