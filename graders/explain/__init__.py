"""The last stage: turns what a run showed into feedback for the learner.

`evidence` cuts a run down to what a learner may be told. Each function listed in `diagnosers` reads that evidence
and gives findings. `reporting` renders the findings as the report's sentences and marks. The diagnosers draw
on `errors` for code that gave no value, on `differences` for a wrong value, and on `recognition` for a listed mistake.
"""

# TRANSITION from here on
# ruff: noqa
import importlib, os, sys

for _old, _new in [
    ("unknown_names", "errors.unknown_names"),
    ("advice", "errors.advice"),
    ("failures", "errors.failures"),
    ("parts", "differences.parts"),
    ("wrong_values", "differences.wrong_values"),
]:
    _name = _old if os.path.exists(f"{__path__[0]}/{_old}.py") else _new
    sys.modules[f"{__name__}.{_old}"] = sys.modules[f"{__name__}.{_new}"] = globals()[_old] = importlib.import_module(
        f"{__name__}.{_name}"
    )
