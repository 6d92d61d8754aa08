"""The last stage: turns what a run showed into feedback for the learner.

`evidence` cuts a run down to what a learner may be told. Each function listed in `diagnosers` reads that evidence
and gives findings. `reporting` renders the findings as the report's sentences and marks. The diagnosers draw
on `errors` for code that gave no value, on `differences` for a wrong value, and on `recognition` for a listed mistake.
"""
