"""Finds held-out data, such as test labels, that a submission can read through the arrays that it is given."""

import ast
from collections.abc import Iterator

from graders.prepare.prepared import Prepared
from graders.review import variants
from graders.spec.errors import ExerciseError
from graders.syntax.names import binds, reads

# A slice keeps the whole array as its `base`.
_PAIRS_WITH_ONE_BASE = """[
    (held, given)
    for arrays in [{{name: value for name, value in vars().items() if isinstance(value, np.ndarray)}}]
    for held in {held} if held in arrays
    for given in {given} if given in arrays and arrays[given].base is not None
    if np.shares_memory(arrays[held], arrays[given].base) and not np.shares_memory(arrays[held], arrays[given])
]"""


def check_held_out_data(prepared: Prepared) -> Iterator[ExerciseError]:
    exercise = prepared.launcher.exercise
    for answer in {each.case.path: each for each in prepared.tests if each.case.spec.check}.values():
        case = answer.case.spec
        setup = ast.parse(case.setup).body
        given = reads(ast.parse(case.call), *(each for each in setup if reads(each) & set(exercise.spec.entrypoint)))
        held = reads(ast.parse(case.check)) & binds(*setup) - given
        if not held:
            continue
        search = variants.with_code(
            answer, case.setup, _PAIRS_WITH_ONE_BASE.format(held=sorted(held), given=sorted(given))
        )
        for held_name, given_name in variants.listed_by(prepared.launcher, [search])[:1]:
            cause = (
                f"the `check` judges by `{held_name}`, which a submission can read from `{given_name}.base`; "
                "`setup` runs beside the learner's code, so make held-out values in `check`, and pass copies"
            )
            yield exercise.error((*answer.case.path, "setup"), cause)
