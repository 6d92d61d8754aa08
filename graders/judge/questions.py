"""Grades the parts that are not code: choices and numbers at once, and the rest as awaiting marking."""

import hashlib
import re
import string
from collections.abc import Callable

from graders.learner_code import without_answers
from graders.report import PartResult, PartState
from graders.spec.answer_sheet import DRAWN, FIGURE, Given, option_label, read_answers
from graders.spec.model import Part, Spec
from graders.spec.stored_choices import read_choice, was_on_offer
from graders.spec.typed_numbers import readings

_LETTERED = re.compile(r"\(?([a-zA-Z])[.)]?(?:(?<=\.) (.*))?", re.DOTALL)
_SEPARATORS = re.compile(r"(?:[,;&\s]|\band\b)+")
_SOME_MISSING = "What you chose is right, but it is not all."
_OPTIONS_CHANGED = "The options have changed since this was chosen. Choose again."
_LONGEST_ECHO = 200
_MOST_CHOSEN = 100

_Verdict = tuple[PartState, str]


def judge_questions(spec: Spec, source: str, is_graded: Callable[[Part], bool] = lambda _: True) -> list[PartResult]:
    """A result for each question. One that is not to be graded tells only whether it has an answer that can be read."""
    answers = read_answers(source, spec.questions) if spec.questions else {}
    drawing = without_answers(source) if "matplotlib" in spec.rules.packages else None
    return [
        _result(letter, part, answers.get(part.variable), drawing, is_graded(part))
        for letter, part in spec.lettered.items()
        if part.variable
    ]


def blank_result(letter: str, part: Part) -> PartResult:
    return PartResult(
        letter=letter, title=part.title, kind=part.kind, variable=part.variable, state="unanswered", points=part.points
    )


def _result(letter: str, part: Part, given: Given | None, drawing: str | None, is_graded: bool) -> PartResult:
    """`drawing` is the code, where the exercise lets that draw a figure."""
    result = blank_result(letter, part)
    if given is None:
        return result
    text = given if isinstance(given, str) else ("\n" if part.kind == "written" else ", ").join(given)
    result.answer = [text if part.kind == "written" else text.strip()[:_LONGEST_ECHO]]
    verdict: _Verdict | None = None
    if part.options and (chosen := _chosen(part, given)):
        result.answer = [option_label(part, index) for index in sorted(chosen)]
        verdict = _on_choice(part, chosen)
    elif part.number is not None and (numbers := readings(text)):
        verdict = _on_number(part, part.number, numbers)
    elif part.kind == "written" or (part.kind == "figure" and FIGURE.fullmatch(text)):
        verdict = "awaiting_marking", ""
    elif part.kind == "figure" and text.strip() == DRAWN and drawing:
        # Other code may draw another figure, so it is another answer.
        result.answer = [f"{DRAWN}:{hashlib.sha256(drawing.strip().encode()).hexdigest()}"]
        verdict = "awaiting_marking", ""
    if verdict is None:
        result.state, result.explanation = "unreadable", _how_to_answer(part)
        if part.options and (named := read_choice(text))[1]:
            result.answer, result.explanation = [named[0][:_LONGEST_ECHO]], _OPTIONS_CHANGED
    else:
        result.state, result.explanation = verdict if is_graded else ("answered", "")
    result.earned = part.points if result.state == "right" else 0
    return result


def _on_choice(part: Part, chosen: set[int]) -> _Verdict:
    """Only the first wrong option is explained, or else choosing them all would show which are right."""
    right = {index for index, option in enumerate(part.options) if option.right}
    if wrong := chosen - right:
        first = min(wrong)
        lead = f"Not {string.ascii_uppercase[first]}. " if part.takes_several else ""
        return "wrong", lead + part.options[first].why
    return ("right", part.explain) if chosen == right else ("wrong", _SOME_MISSING)


def _on_number(part: Part, right: float, given: list[float]) -> _Verdict:
    def is_meant(number: float) -> bool:
        return any(part.is_near(each, number) for each in given)

    if is_meant(right):
        return "right", part.explain
    return "wrong", next((known.why for known in part.wrong_numbers if is_meant(known.number)), "")


def _chosen(part: Part, given: Given) -> set[int]:
    """The options that the answer names. Empty if it names anything else, or more than may be chosen."""
    if isinstance(given, str):
        is_one = _option(part, given) is not None
        given = [given] if is_one else [each for each in _SEPARATORS.split(given) if each]
    found = [_option(part, each) for each in given[:_MOST_CHOSEN]]
    chosen = {index for index in found if index is not None}
    is_too_many = len(given) > _MOST_CHOSEN or (len(chosen) > 1 and not part.takes_several)
    return set() if None in found or is_too_many else chosen


def _option(part: Part, answer: str) -> int | None:
    """The option with this text, or else this letter. The page gives both, so options may be reordered or reworded."""
    texts = [option.text.split() for option in part.options]
    said, earlier_options = read_choice(answer.strip())
    lettered = _LETTERED.fullmatch(said)
    index = string.ascii_lowercase.index(lettered[1].lower()) if lettered else len(texts)
    after_letter = (lettered[2] or "").split() if lettered else None
    if said.split() in texts:
        return texts.index(said.split())
    if after_letter in texts and after_letter not in texts[index : index + 1]:
        return texts.index(after_letter)
    if index < len(texts):
        has_moved_here = after_letter != texts[index] and was_on_offer(part.options[index].text, earlier_options)
        return None if has_moved_here else index
    folded = [" ".join(words).casefold() for words in texts]
    wanted = " ".join(said.split()).casefold()
    return folded.index(wanted) if folded.count(wanted) == 1 else None


def _how_to_answer(part: Part) -> str:
    if part.kind == "number":
        return "Give the number itself, in a form such as `0.25`, `1/4` or `2.5e-1`."
    if part.kind == "figure":
        return "Attach the picture on the exercise's page."
    letters = f"from A to {string.ascii_uppercase[len(part.options) - 1]}"
    return f"Give a list of letters {letters}." if part.takes_several else f"Give one letter {letters}."
