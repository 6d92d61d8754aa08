"""Whether the solution rounds just as the learner is told to."""

import ast
import re
from collections.abc import Iterator

from graders.prepare.prepared import Prepared
from graders.review import variants, wrong_values
from graders.spec.document import FieldPath
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise
from graders.syntax.names import called, is_rounding
from graders.syntax.parsing import parse_module

_NUMBERS = {
    word: number
    for words in (
        "zero one two three four five six seven eight",
        "integer tenth hundredth thousandth",
        "whole first second third fourth fifth sixth",
    )
    for number, word in enumerate(words.split())
}
_COUNT = rf"(\d\d?|{'|'.join(_NUMBERS)})"
_PLACES = re.compile(
    rf"\b{_COUNT}(?:st|nd|rd|th)?[\s$*`-]*(?:decimal|d\.?p\b|significant)"
    rf"|\b(?:round|rounded|rounding)\b.{{0,80}}?\bto[\s$*`]+{_COUNT}[\s$*`]*(?:places?\b|digits?\b|$)"
    r"|\bnearest (integer|whole|tenth|hundredth|thousandth)\b|round\(.{0,80}?[,=] ?(\d\d?)\)|\.round\((\d\d?)\)"
)
_SENTENCE = re.compile(r"(?:[^.;:!?\n]|[.:](?=\S)|\n(?![ \t]*[\n*-]))+")
_ABOUT_ROUNDING = re.compile(r"\b(a?round\(|round(ed|ing|s)?\b|nearest int|decimal|significant)")
_NEGATED = re.compile(r"(\bnot|n't|\bnever|\bno|\bwithout|\bavoid)\b(\s+\w+){0,3}\s+round")
# Unlike "do not round the mean", these speak of the result.
_FORBIDDING = re.compile(
    r"\b(?:do not|don['’]t|never) round(?: (?:it|anything|(?:the|your) (?:final )?(?:result|answer|output)s?))?$"
    r"|^no rounding(?: is)?(?: needed| required)?$|\breturn (?:it|the \w+),? (?:unrounded|without rounding)$"
)
_INSTRUCTION = re.compile(r"\b(round|return|give|report|result|answer|output|should|must)")
# Sentences on the inputs, on how examples are printed or on the tolerance ask nothing of the learner.
_DESCRIPTION = re.compile(
    r"\b(shown|printed|displayed|accurate|correct to|right to|agree|match|compared|checked|within|at least|at most|may"
    r"|already|(are|is) given|(inputs?|data|arguments?)( \w+)? (are|is|was|were|has|have))\b"
)
_COMMAND = re.compile(
    r"(^|\b(and|then) )round\b|\b(return|give|report)((?!shown|printed).){0,200}\brounded|\bbe rounded"
)
_DIRECTED = re.compile(r"\bround\w*( \w+){0,3} (up|down)\b")
_FIXED_POINT = re.compile(r"\.(\d+)[fg]")
_SCALES: list[object] = [10**places for places in range(1, 9)]
_MODULES = ("np", "numpy", "torch")
# The places of a rounding whose digits are computed.
_VARIABLE = -1


def check_rounding(prepared: Prepared) -> Iterator[ExerciseError]:
    launcher = prepared.launcher
    exercise = launcher.exercise
    spec = exercise.spec
    for field, line, sentence in _sentences(exercise) if spec.compare.decimals is not None else ():
        if _FORBIDDING.search(sentence):
            cause = (
                f"the {field[-1]} says not to round, but `decimals` refuses an unrounded answer; take one of them out"
            )
            yield exercise.error(field, cause, line)
    sentences = [each for each in _sentences(exercise) if _is_on_rounding(each[2])]
    told = {places for _, _, sentence in sentences for places in _places_in(sentence)}
    told |= {0, _VARIABLE} if sentences else set()
    told |= set() if spec.compare.decimals is None else {spec.compare.decimals, _VARIABLE}
    remover = _RoundingRemover(told)
    source = ast.unparse(remover.visit(parse_module(spec.solution)))
    if remover.removed:
        results = variants.results(launcher, launcher, source, prepared.answers)
        if failed := next((result for result in results if result.returned and not result.passed), None):
            line, places = remover.removed[-1]
            advice = (
                f"set `compare: {{decimals: {places}}}`, which tells them" if places > 0 else "say so in the prompt"
            )
            cause = (
                f"the solution rounds here, but learners are not told to, so right code fails “{failed.case.name}”; "
                f"{advice}, or take the rounding out"
            )
            yield exercise.error(("solution",), cause, line)
            return
    for field, line, sentence in sentences:
        for places in (
            _places_in(sentence) - remover.seen if _is_request(sentence) and _VARIABLE not in remover.seen else ()
        ):
            if name := _case_spoilt_by_rounding(prepared, places):
                cause = (
                    f"the {field[-1]} asks for rounding to {places} places, but the solution does not round so, and a "
                    f"learner who does fails “{name}”; round in the solution and set `compare: {{decimals: {places}}}`"
                )
                yield exercise.error(field, cause, line)
                return


def _sentences(exercise: Exercise) -> Iterator[tuple[FieldPath, int, str]]:
    """Each sentence that a learner reads, with its field and its line there."""
    spec = exercise.spec
    texts: dict[FieldPath, str] = {("prompt",): spec.prompt, ("starter",): spec.starter}
    texts |= {("parts", index, "prompt"): part.prompt for index, part in enumerate(spec.parts) if part.tests}
    for field, text in texts.items():
        for found in _SENTENCE.finditer(text):
            line = text.count("\n", 0, found.end() - len(found[0].lstrip())) + 1
            yield field, line, " ".join(found[0].lower().split())


def _is_on_rounding(sentence: str) -> bool:
    return bool(_ABOUT_ROUNDING.search(sentence) or _PLACES.search(sentence)) and not _NEGATED.search(sentence)


def _is_request(sentence: str) -> bool:
    """Whether the sentence asks for the ordinary rounding of the result."""
    is_asked = _COMMAND.search(sentence) or (_INSTRUCTION.search(sentence) and not _DESCRIPTION.search(sentence))
    return bool(is_asked) and not _DIRECTED.search(sentence)


def _places_in(sentence: str) -> set[int]:
    words = ("".join(groups) for groups in _PLACES.findall(sentence))
    return {int(word) if word.isdigit() else _NUMBERS[word] for word in words}


def _case_spoilt_by_rounding(prepared: Prepared, places: int) -> str | None:
    for answer in prepared.answers:
        rounded = wrong_values.rounded(answer.value, places)
        if not all(result.passed for result in variants.judged(prepared.launcher, answer, [rounded])):
            return answer.case.name
    return None


class _RoundingRemover(ast.NodeTransformer):
    """Takes out each rounding whose number of places the learner is not `told`."""

    def __init__(self, told: set[int]) -> None:
        self._told = told
        self.seen: set[int] = set()
        # The line and the places of each.
        self.removed: list[tuple[int, int]] = []

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Call | ast.BinOp) and (rounding := _rounding(node)):
            operand, places = rounding
            self.seen.add(places)
            if places not in self._told:
                self.removed.append((node.lineno, places))
                return self.visit(operand)
        return self.generic_visit(node)


def _rounding(node: ast.Call | ast.BinOp) -> tuple[ast.expr, int] | None:
    """What is rounded and to how many places, for `round`, `float(f"{x:.2f}")` or `floor(100 * x + 0.5) / 100`."""
    if isinstance(node, ast.BinOp):
        return _scaled_rounding(node)
    if is_rounding(node) or called(node) == "rint":
        operands = [*node.args, *(each.value for each in node.keywords if each.arg != "out")]
        if isinstance(node.func, ast.Attribute) and getattr(node.func.value, "id", "") not in _MODULES:
            operands.insert(0, node.func.value)
        match operands:
            case [operand]:
                return operand, 0
            case [operand, places]:
                return operand, places.value if isinstance(places, ast.Constant) and type(
                    places.value
                ) is int else _VARIABLE
    match called(node), node.args:
        case "int", [ast.Call() as inner]:
            return _rounding(inner)
        case "float", [
            ast.JoinedStr([ast.FormattedValue(operand, _, ast.JoinedStr([ast.Constant(str(form))]))])
            | ast.BinOp(ast.Constant(str(form)), ast.Mod(), operand)
            | ast.Call(ast.Name("format"), [operand, ast.Constant(str(form))])
            | ast.Call(ast.Attribute(ast.Constant(str(form)), "format"), [operand])
        ] if found := _FIXED_POINT.search(form):
            return operand, int(found[1])
    return None


def _scaled_rounding(node: ast.BinOp) -> tuple[ast.expr, int] | None:
    match node:
        case ast.BinOp(ast.Call(args=[ast.BinOp() as scaled]) as call, ast.Div(), ast.Constant(scale)):
            if scale in _SCALES and called(call) in ("round", "rint", "floor", "ceil", "trunc", "int"):
                return ast.copy_location(ast.BinOp(scaled, node.op, node.right), node), _SCALES.index(scale) + 1
    return None
