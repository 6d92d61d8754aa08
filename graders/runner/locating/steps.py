"""Answers the steps with which a fault is located. Records go back as MessagePack, which has their types checked."""

import warnings

from msgspec.msgpack import encode

from graders.runner.code_records import SiteMap
from graders.runner.locating import edits
from graders.runner.locating.instrumenting import Instrumented
from graders.runner.locating.text import graded_code
from graders.runner.locating.variations import Variations
from graders.runner.protocol import (
    ListEdits,
    LocatingStep,
    Parse,
    PreviewEdits,
    Record,
    Tidy,
    TryEdit,
    TryTransplant,
    Vary,
)


class LocatingSteps:
    _variations: Variations

    def perform(self, step: LocatingStep) -> object:
        match step:
            case TryEdit(case, edit):
                return self._variations.edited(edit, case)
            case TryTransplant(case, site, values):
                return self._variations.transplanted(site, values, case)
            case Record(case, keeps_values, edited):
                return encode(self._variations.recorded(case, edited, keeps_values=keeps_values))
            case PreviewEdits():
                return encode(self._variations.previewed(step))
            case Vary():
                warnings.simplefilter("ignore")  # Most variations would warn, and nobody reads it.
                self._variations = Variations(step)
                return None
            case Parse(source, entrypoints):
                code = graded_code(source, entrypoints)
                instrumented = Instrumented(code)
                return encode(SiteMap(code, instrumented.sites, instrumented.statements))
            case ListEdits(code, statements, rarity, most):
                return encode(edits.list_edits(code, statements, rarity, most))
            case Tidy(code, edit):
                return encode(edits.tidied(code, edit))
