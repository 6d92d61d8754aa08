"""What a teaching assistant would add to the exceptions that learners meet most."""

import builtins
import keyword
import re
from difflib import get_close_matches

import numpy as np

from graders.runner.protocol import Failure

_AS_ARRAY = "Convert it first, with `np.asarray(...)`."
_ELEMENTWISE = "`np.maximum` and `np.minimum` compare element by element, and `np.where` chooses by a condition."

# The exception and its message, the failing line, and the advice. The first row that matches is used.
_ADVICE = [
    (r"NotImplementedError", "", "Replace this placeholder with your own code."),
    (
        r"truth value of an array",
        r"(?<![\w.])(max|min)\(",
        f"Python's `max` and `min` need one answer to “which is larger?”, and an array has many. {_ELEMENTWISE}",
    ),
    (
        r"truth value of an array",
        "",
        "`if`, `and` and `or` need one True or False, and comparing an array gives one for each element. "
        "Use `np.where`, or `&` and `|`, or `.any()` and `.all()`.",
    ),
    (
        r"TypeError|AxisError",
        r"\b(np|numpy)\.a?(max|min)\(\s*[-\d.]+\s*,|\b(np|numpy)\.a?(max|min)\(.*,\s*\d+\.\d*\s*\)",
        f"The second argument of `np.max` and `np.min` is an axis, not another value. {_ELEMENTWISE}",
    ),
    (
        r"multiply sequence by non-int|unsupported operand.*'list'|unary -: 'list'|only concatenate list"
        r"|not supported between instances of .*'list'",
        "",
        f"One of these values is a plain list, which has no element-wise arithmetic. {_AS_ARRAY}",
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
        r"'(int|float|numpy\.\w+)' object is not callable",
        "",
        "A value is followed by `(`. A product needs a `*`, and a variable hides any function of the same name.",
    ),
    (
        r"list indices must be integers",
        "",
        f"A list cannot be indexed by a mask or by two indices. {_AS_ARRAY}",
    ),
    (
        r"could not be broadcast|non-broadcastable",
        "",
        "Shapes are matched from their last axis backwards, and each pair must be equal or 1. "
        "`[:, None]` turns a vector into a column.",
    ),
    (
        r"mismatch in its core dimension|shapes .* not aligned",
        "",
        "In `A @ B`, the last axis of `A` must be as long as the first of `B`. Check the order, and any `.T`.",
    ),
    (
        r"Cannot cast ufunc .* to dtype\('int",
        "",
        "An array of integers cannot take floats in place. Make it with `dtype=float`.",
    ),
    (
        r"(ndarray|list) doesn't define __round__",
        "",
        "Python's `round` takes one number, and this is many. If it should be one, reduce it first; "
        "otherwise use `np.round`.",
    ),
    (
        r"arrays can be converted to Python scalars|must be real number, not list",
        "",
        "`float` and the `math` functions take one number, and this is a whole array. "
        "Reduce it first, or use NumPy's element-wise functions.",
    ),
    (r"OverflowError", "", "A number grew too large for a float; `exp` does so above about 709."),
    (
        r"math domain error|expected a positive input",
        "",
        "`log` needs a positive number, `sqrt` one that is not negative.",
    ),
    (r"ufunc 'bitwise_xor'|unsupported operand type\(s\) for \^", "", "In Python a power is `**`, not `^`."),
    (r"boolean (subtract|negative)", "", "Convert the mask to numbers first, with `.astype(float)`."),
    (r"IndexError.*(out of bounds|out of range)", "", "Indices run from 0 to the length minus 1."),
    (
        r"'tuple' object is not callable",
        r"\.shape\(",
        "`shape` is an attribute: write it without parentheses.",
    ),
    (
        r"'(builtin_function_or_)?method'|type builtin_function_or_method",
        "",
        "A method is named but not called: add `()`.",
    ),
    (
        r"'NoneType'|type NoneType",
        "",
        "Something here is None. A function gives None when it has no `return`.",
    ),
    (r"UnboundLocalError", "", "The variable is read before this function has given it a value."),
    (r"can't start new thread", "", "Submissions run on one thread."),
]


def advice_for(failure: Failure, lines: list[str]) -> str | None:
    if failure.exception == "NameError" and failure.subject:
        return _undefined_name(failure.subject, lines)
    if missing := re.match(r"module 'numpy' has no attribute '(\w+)'", failure.message):
        near = ["log"] if missing[1] == "ln" else get_close_matches(missing[1], np.__all__, 1, 0.75)
        return f"Did you mean `np.{near[0]}`?" if near and "deprecated" not in failure.message else None
    if not failure.places and failure.exception == "TypeError" and "argument" in failure.message:
        return "Keep the parameters that the starter code has: the tests call your code with them."
    line = "".join(lines[place.line - 1] for place in failure.places[-1:] if 0 < place.line <= len(lines))
    raised = f"{failure.exception}: {failure.message}"
    return next(
        (advice for error, code, advice in _ADVICE if re.search(error, raised) and re.search(code, line[:500])),
        None,
    )


def _undefined_name(name: str, lines: list[str]) -> str | None:
    imports = {"np": "import numpy as np", "numpy": "import numpy", "math": "import math"}
    if name in imports:
        return f"Add `{imports[name]}` at the top."
    if name in np.__all__:
        return f"If you mean NumPy's, write `np.{name}`."
    # A word from a comment or a string, an attribute or a keyword would be no better than the name.
    code = re.sub(r'(?s:""".*?""")|#.*|"[^"\n]*"|\'[^\'\n]*\'', "", "\n".join(lines))
    known = set(re.findall(r"(?<![\w.])[A-Za-z_]\w{0,40}", code)) - set(keyword.kwlist) | set(dir(builtins))
    near = get_close_matches(name, sorted(known - {name})[:2000], 1, 0.7)
    return f"Did you mean `{near[0]}`?" if near else None
