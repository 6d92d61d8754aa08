"""What a teaching assistant would add to the exceptions that learners meet most."""

import re

import numpy as np

from graders.explain.code_text import without_prose
from graders.explain.errors.unknown_names import advice_on_name
from graders.judge import blame
from graders.runner.protocol import Failure
from graders.spec.model import Spec

_AS_ARRAY = "Convert it first, with `np.asarray(...)`."
_ELEMENTWISE = "`np.maximum` and `np.minimum` compare element by element, and `np.where` chooses by a condition."

# Stands in the failing line where the failing expression starts.
_HERE = "‸"

# The exception and its message, the failing line, and the advice. The first row that matches is used.
_ADVICE = [
    (r"NotImplementedError", r"raise NotImplementedError", "Replace this placeholder with your own code."),
    (
        r"'NoneType'|type NoneType",
        "",
        "Something here is None. A function gives None when it has no `return`, and so do methods that work in place, "
        "such as `.sort()` and `.append()`.",
    ),
    (
        r"'(builtin_function_or_)?method'|type builtin_function_or_method",
        "",
        "A function or method is named but not called: it needs `(...)`.",
    ),
    (r"ufunc 'bitwise_xor'|unsupported operand type\(s\) for \^", r"\^", "In Python a power is `**`, not `^`."),
    (
        r"truth value of an array",
        rf"{_HERE}(max|min)\((?!.* (if|and|or) )",
        f"Python's `max` and `min` need one answer to “which is larger?”, and an array has many. {_ELEMENTWISE} "
        "`np.max` and `np.min` pick from within one array.",
    ),
    (
        r"truth value of an array",
        "",
        "`if`, `and`, `or` and `a < x < b` need one True or False, and an array has one for each element. "
        "Use `np.where`, or `(a > 0) & (b > 0)`, or `.any()` and `.all()`.",
    ),
    (
        r"AxisError|scalar index|cannot be interpreted as an integer",
        rf"{_HERE}(np|numpy)\.a?(max|min)\((\s*[-\d.]+\s*,(?!\s*axis)|[^=]*,\s*\d+(\.\d*|e-?\d+)\s*\))",
        f"The second argument of `np.max` and `np.min` is an axis, not another value. {_ELEMENTWISE}",
    ),
    (
        r"multiply sequence by non-int|unsupported operand.*'list'|(unary -|abs\(\)): 'list'"
        r"|only concatenate list \(not .(int|float)"
        r"|between instances of '(list' and '(int|float)|(int|float)' and 'list)",
        "",
        f"One of these values is a plain list or tuple, which has no element-wise arithmetic. {_AS_ARRAY}",
    ),
    (
        rf"'list' object has no attribute '({'|'.join(dir(np.ndarray))})'",
        "",
        f"This value is a plain list, not an array. {_AS_ARRAY}",
    ),
    (
        r"only integer scalar arrays can be converted to a scalar index",
        r"[\w)\]]\[",
        f"If you are indexing a plain list with an array or a mask, only an array allows that. {_AS_ARRAY}",
    ),
    (
        r"Cannot interpret '\d+' as a data type",
        r"\b(zeros|ones|empty)\(",
        "A shape is one argument, with its own parentheses: `np.zeros((n, d))`.",
    ),
    (
        r"'(int|tuple|numpy\.[\w.]+)' object is not callable",
        r"\.(shape|size|ndim|T)\(",
        "`shape`, `size`, `ndim` and `T` are attributes: write them without parentheses.",
    ),
    (
        r"'(int|float|numpy\.\w+)' object is not callable",
        "",
        "A value is followed by `(`. A product needs a `*`, and a variable hides any function of the same name.",
    ),
    (
        r"list indices must be integers or slices, not (tuple|list)",
        "",
        f"A list cannot be indexed by a list, a mask or two indices. {_AS_ARRAY}",
    ),
    (
        r"indices must be integers or slices, not (numpy\.)?float|slice indices must be integers"
        r"|'(numpy\.)?float\d*' object cannot be interpreted as an integer",
        "",
        "An integer is needed here. `/` always gives a float; `//` on integers and `int(...)` give an integer.",
    ),
    (
        r"operands could not be broadcast",
        "",
        "Shapes are matched from their last axis backwards, and each pair must be equal or have a 1.",
    ),
    (
        r"non-broadcastable output operand",
        r"[-+*/]=",
        "An operator such as `+=` works in place, so its result has to have the shape of its left side.",
    ),
    (
        r"matmul: .* mismatch in its core dimension|shapes .* not aligned",
        "",
        "In `A @ B`, the last axis of `A` must be as long as `B` has rows.",
    ),
    (
        r"Cannot cast ufunc .* from dtype\('float\d+'\) to dtype\('u?int",
        "",
        "An array of integers cannot take floats in place. Convert it first, with `.astype(float)`.",
    ),
    (
        r"(ndarray|list) doesn't define __round__",
        "",
        "Python's `round` takes one number, not an array or a list. To round each element, use `np.round`. "
        "If the result should be one number, reduce it first.",
    ),
    (
        r"arrays can be converted to Python scalars|must be real number, not list",
        "",
        "`float`, `int` and the `math` functions take one number, not an array, even an array of one element. "
        "If it has several, reduce them first or use NumPy's element-wise functions. If one, use `.item()`.",
    ),
    (
        r"OverflowError: .*(math range|out of range|Result too large|to convert to float)",
        "",
        "A number grew too large for a float; `exp` does so above about 709.",
    ),
    (
        r"math domain error|expected a (positive|nonnegative) input",
        rf"{_HERE}(math\.)?(log|sqrt)",
        "`log` needs a positive number, `sqrt` one that is not negative.",
    ),
    (r"boolean (subtract|negative)", "", "Convert the mask to numbers first, with `.astype(float)`."),
    (r"IndexError.*(out of bounds(?!.* size 0)|out of range)", "", "The last index is the length minus 1."),
    (r"UnboundLocalError", "", "On this path, the variable is read before the function has given it a value."),
    (r"can't start new thread", "", "Submissions run on one thread."),
]


def advice_for(failure: Failure, spec: Spec, lines: list[str]) -> str | None:
    if blame.has_wrong_parameters(failure):
        if failure.message.endswith("() takes no arguments"):
            return "The class needs an `__init__` method, spelt with two underscores on each side."
        return "Keep the parameters that the starter code has: the tests call your code with them."
    code = without_prose("\n".join(lines))
    if advice := advice_on_name(failure, spec, code):
        return advice
    place = failure.places[-1] if failure.places else None
    line = code.split("\n")[place.line - 1] if place and 0 < place.line <= len(lines) else ""
    if place and place.column:
        line = f"{line[: place.column - 1]}{_HERE}{line[place.column - 1 :]}"
    raised = f"{failure.exception}: {failure.message}"
    return next(
        (advice for error, shape, advice in _ADVICE if re.search(error, raised) and re.search(shape, line[:500])),
        None,
    )
