"""The exercise format. These models are its one definition."""

from graders.spec.model.cases import CaseSpec, Compare, Limits
from graders.spec.model.challenges import Challenge
from graders.spec.model.fields import ID_PATTERN, CodeError, FieldError
from graders.spec.model.parts import Part
from graders.spec.model.plots import Plot
from graders.spec.model.whole import PlacedChallenge, Spec

__all__ = [
    "ID_PATTERN",
    "CaseSpec",
    "Challenge",
    "CodeError",
    "Compare",
    "FieldError",
    "Limits",
    "Part",
    "PlacedChallenge",
    "Plot",
    "Spec",
]
