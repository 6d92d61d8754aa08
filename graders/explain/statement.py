"""The conditions that a learner reads under the prompt, worded from the fields that enforce them."""

from graders.explain.words import code_names, join, places
from graders.spec.model import Spec

_UP_TO = {
    "sign": "Either sign of a vector is accepted.",
    "order": "The items may come in any order.",
    "labels": "The groups may be numbered in any way.",
}
_IGNORED_IN_TABLES = {
    "ignore_row_order": "The rows may come in any order.",
    "ignore_column_order": "The columns may come in any order.",
    "ignore_index": "The index is not compared.",
}


def allowed_packages(spec: Spec) -> str:
    extra = [f"`{name}`" for name in spec.rules.packages if name != "numpy"]
    return join(["NumPy", *extra, "Python's standard library"])


def conditions(spec: Spec) -> list[str]:
    found = []
    if spec.compare.decimals is not None:
        found.append(f"Round your result to {places(spec.compare.decimals)}, at the end and not before.")
    if spec.compare.up_to:
        found.append(_UP_TO[spec.compare.up_to])
    found += [sentence for key, sentence in _IGNORED_IN_TABLES.items() if getattr(spec.compare, key)]
    if spec.rules.vectorised:
        by_row = "no loop, `iterrows` or `apply` over the rows"
        found.append(
            f"Work on whole columns: {by_row}."
            if "pandas" in spec.rules.packages
            else "Work on whole arrays: no Python loop over the samples."
        )
    if spec.rules.keep_arguments:
        found.append("Leave the arguments unchanged.")
    if spec.rules.banned:
        found.append(f"Do not use {code_names(spec.rules.banned, 'or')}.")
    found.append(f"You may import {allowed_packages(spec)}.")
    found.append(f"Each case has {spec.limits.seconds:g} s of CPU time and {spec.limits.memory_mb} MB of memory.")
    return found
