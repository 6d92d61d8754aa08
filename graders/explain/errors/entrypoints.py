"""Explains code that lacks a function, class or variable that the tests use."""

import re
from difflib import get_close_matches

from graders.explain.code_text import first_line, line_name_in
from graders.explain.errors.look_alikes import explain_look_alike
from graders.explain.findings import Finding
from graders.spec.model import Spec


def missing_entrypoint(wanted: str, spec: Spec, code: str) -> Finding:
    name = re.escape(wanted)
    if wanted in spec.variables:
        return _missing_variable(wanted, spec, code)
    if line := first_line(rf"{name} *=(?!=)", code):
        sentence = (
            f"The tests call `{wanted}`, but {line_name_in(code, line)} gives that name to a value that cannot be "
            "called. Give the value another name."
        )
        return Finding("definition", sentence, line)
    opening = f"The tests call `{wanted}`, and your code does not define it"
    if look_alike := explain_look_alike(wanted, code):
        return Finding("definition", f"{opening}. {look_alike[0]}", look_alike[1])
    if line := first_line(rf"[ \t]+(def|class) +{name}\b", code):
        sentence = (
            f"{opening} at the top level. On {line_name_in(code, line)} it is inside another block; "
            "move it out and unindent it."
        )
        return Finding("definition", sentence, line)
    if line := first_line(rf"(def|class) +{name}\b", code):
        where = line_name_in(code, line).capitalize()
        sentence = f"The tests call `{wanted}`. {where} defines it, but it is gone once your whole file has run."
        return Finding("definition", sentence, line)
    # Neither an imported name nor another entrypoint is a misspelling.
    written = re.findall(r"^(?:(?:def|class) +(\w{1,80})|(\w{1,80}) *= *lambda\b)", code, re.MULTILINE)
    own = {each.lower(): each for each in map("".join, written) if each not in spec.entrypoint}
    if near := get_close_matches(wanted.lower(), own, 1, 0.5):
        sentence = f"{opening}. You wrote `{own[near[0]]}`; if that is the one, rename it to `{wanted}`."
        return Finding("definition", sentence)
    return Finding("definition", f"{opening}. Keep the name that the starter code has.")


def _missing_variable(wanted: str, spec: Spec, code: str) -> Finding:
    opening = f"The tests read the variable `{wanted}`, and your code does not set it"
    if line := first_line(rf"[ \t]+{re.escape(wanted)} *=(?!=)", code):
        where = line_name_in(code, line).capitalize()
        sentence = f"{opening} at the top level. {where} is inside a function, or a block that does not run."
        return Finding("definition", sentence, line)
    written = re.findall(r"^(\w{1,80}) *=(?!=)", code, re.MULTILINE)
    own = {each.lower(): each for each in written if each not in spec.entrypoint}
    if near := get_close_matches(wanted.lower(), own, 1):
        return Finding("definition", f"{opening}. You wrote `{own[near[0]]}`; if that is the one, rename it.")
    return Finding("definition", f"{opening}. Add a line that begins `{wanted} =`.")
