"""Whether an answer rests on the order in which the solution draws from PyTorch's generator.

A module's first weights are such draws. Right code that makes its layers in another way gets other weights, and so does
whatever the case draws afterwards. Some courses prescribe the order, so this is a note and no bar to publishing.
"""

import ast
import re
from collections.abc import Iterator

from graders.prepare.prepared import Prepared
from graders.review import variants
from graders.review.result import Remark
from graders.syntax import names
from graders.syntax.parsing import parse_module

_DRAWS = re.compile(
    r"rand(?:n|int|perm|om_split)?(?:_like)?|\w*(?:normal|uniform)_?|orthogonal_|bernoulli_?|multinomial|r?sample"
    r"|[dD]ropout\w*|Linear|Bilinear|Conv\w+|Embedding\w*|(?:RNN|LSTM|GRU)(?:Cell)?|MultiheadAttention|Transformer\w*"
)
_ONE_MORE_DRAW = "__import__('torch').rand(1)"


def review_torch_draws(prepared: Prepared) -> Iterator[Remark]:
    """Has each function of the solution that draws take one number more, and sees whether an answer changes."""
    launcher = prepared.launcher
    if "torch" not in launcher.exercise.packages:
        return
    tree = parse_module(launcher.exercise.spec.solution)
    drawing = [
        node
        for node in ast.walk(tree)
        if isinstance(node, names.FUNCTIONS) and any(_DRAWS.fullmatch(names.called(each)) for each in ast.walk(node))
    ]
    for function in drawing:
        function.body[:0] = parse_module(_ONE_MORE_DRAW).body
    results = variants.results(launcher, launcher, ast.unparse(tree), prepared.answers) if drawing else []
    if changed := next((result.case for result in results if not result.passed), None):
        cause = (
            f"“{changed.name}” rests on PyTorch's random draws inside the solution, such as a layer's first weights, "
            "so right code that draws in another order fails; set the weights and inputs from `rng` in `setup`, "
            "judge the result with `check`, or give the order in the prompt"
        )
        yield Remark(launcher.exercise.error(changed.path, cause), is_problem=False)
