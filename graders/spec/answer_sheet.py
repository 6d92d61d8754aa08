"""The answers to an exercise's questions, which are kept in the submission's own text.

So whatever stores, limits, regrades or exports code does the same for answers. The page writes each as a last line,
`# answer: smooth = "B. Logistic loss"`, with a JSON value. A file or a notebook may set the variable itself. Both are
read as text: no code runs, and a fault elsewhere in the code costs no answer.
"""

import json
import re
import string
from collections.abc import Collection, Mapping

from graders.learner_code import ANSWER_PREFIX, without_answers
from graders.spec.model import Part, Spec

# A text, or for a choice of several a list of them.
Given = str | list[str]

# The answer to a figure names a picture that the site keeps, by the digest of its bytes.
FIGURE = re.compile("figure:([0-9a-f]{64})")
# Or it is this word, and the figure is whatever the submission's code draws.
DRAWN = "drawn"

_PAGE_LINE = re.compile(rf"^{ANSWER_PREFIX}(\w+) = (.*)", re.MULTILINE)
_STRING = r"""(?:[rR]?(?: "{3}(?:[^"\\]|\\.|"(?!""))*+(?:"{3})? | '{3}(?:[^'\\]|\\.|'(?!''))*+(?:'{3})?
                        | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? ))"""
_BRACKETS = rf"""[\[({{] (?:{_STRING}|\#[^\n]*|(?!\n\w+\ *=)[^\])}}])*+ [\])}}]?"""
# Strings and comments are matched too, so that what only looks like an assignment inside them is passed over.
_ASSIGNMENT = re.compile(
    rf"""^(?P<name>\w++) \ *+(?::[^=\n]*+)? =(?!=) \ *+ (?P<value>(?:{_STRING}|{_BRACKETS}|[^\n\#;])*+)
         | {_STRING} | \#[^\n]*""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_ITEM = re.compile(rf"{_STRING} | \#[^\n]* | [^\s,\#\"']+", re.VERBOSE | re.DOTALL)
_WHOLE_STRING = re.compile(_STRING, re.VERBOSE | re.DOTALL)
_PLACEHOLDERS = ("", "...", "None")


def read_answers(source: str, variables: Collection[str]) -> dict[str, Given]:
    """The answer that the text gives to each of these variables. The page's lines win, and blanks are left out."""
    code = without_answers(source)
    assigned = {each["name"]: each["value"].strip() for each in _ASSIGNMENT.finditer(code) if each["name"] in variables}
    answers = {name: _from_python(value) for name, value in assigned.items()}
    answers |= {name: _from_json(value) for name, value in _PAGE_LINE.findall(source) if name in variables}
    return {name: given for name, given in answers.items() if "".join(given).strip()}


def with_answers(code: str, answers: Mapping[str, Given]) -> str:
    """The code with the answers after it, as the page writes them."""
    lines = [f"{ANSWER_PREFIX}{name} = {json.dumps(given, ensure_ascii=False)}" for name, given in answers.items()]
    return "\n".join([code, *lines])


def option_label(part: Part, index: int) -> str:
    """An option as an answer names it: by its letter and its text."""
    return f"{string.ascii_uppercase[index]}. {' '.join(part.options[index].text.split())}"


def full_solution(spec: Spec, *, with_practice: bool = False) -> str:
    """The solution, with the right answer to each choice and number that has points."""
    answers: dict[str, Given] = {}
    for name, part in spec.questions.items():
        if not part.by_hand and (with_practice or not part.is_practice):
            right = [option_label(part, index) for index, option in enumerate(part.options) if option.right]
            answers[name] = right if part.takes_several else right[0] if right else f"{part.number:.15g}"
    return with_answers(spec.solution, answers)


def _from_json(text: str) -> Given:
    try:
        value = json.loads(text, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        return _from_python(text.strip())
    if isinstance(value, list):
        return [_valid(item) for item in value if isinstance(item, str)]
    return _valid(value) if isinstance(value, str) else _from_python(text.strip())


def _valid(text: str) -> str:
    """Without the half characters and NULs that JSON can spell and a database cannot hold."""
    return text.encode(errors="replace").decode().replace("\0", "")


def _from_python(text: str) -> Given:
    if text[:1] in ("[", "(", "{") and text[-1] in "])}":
        items = [_unquoted(item) for item in _ITEM.findall(text[1:-1]) if item[0] != "#" and item not in _PLACEHOLDERS]
        return " ".join(items) if text[0] == "(" and "," not in _WHOLE_STRING.sub("", text) else items
    return "" if text in _PLACEHOLDERS else _unquoted(text)


def _unquoted(text: str) -> str:
    """A string literal's text. Other backslashes than those of quotes and line breaks are LaTeX's, and stay."""
    if not _WHOLE_STRING.fullmatch(text):
        return text
    quoted = text.lstrip("rR")
    fence = quoted[:3] if quoted[:3] in ('"""', "'''") else quoted[0]
    body = quoted.removeprefix(fence).removesuffix(fence)
    if quoted != text:
        return body
    escapes = r"""\\([\\"'])""" if len(fence) == 3 else r"""\\([\\"'n])"""
    return re.sub(escapes, lambda escape: escape[1].replace("n", "\n"), body)
