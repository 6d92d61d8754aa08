"""Builds the text of one exercise file from a question."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from app.authoring.importing import examples, precision, prose, syntax
from app.authoring.importing.candidates import CaseForm
from app.authoring.importing.conversion import convert
from app.authoring.importing.dry_run import DryRun, is_installed, packages_of
from app.authoring.importing.questions import Account, Question, SourceTest, Unconvertible
from graders import Grader, limits
from graders.spec import ExerciseError, parse, write_yaml
from graders.syntax import reads
from graders.values import Value

_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f]")
_NAME_CHARS = 150


@dataclass
class _ImportedCase:
    name: str
    hidden: bool
    weight: float
    form: CaseForm
    value: Value
    explain: str = ""


def assemble(grader: Grader, question: Question) -> str:
    """The question as an exercise file, noting what is dropped in its account. Raises Unconvertible if none is left."""
    try:
        return _assemble(grader, replace(question, solution=syntax.tidy(question.solution)))
    except RecursionError:
        raise Unconvertible("its code is nested too deeply") from None
    except ExerciseError as error:
        raise Unconvertible(error.cause) from None


def _assemble(grader: Grader, question: Question) -> str:
    account = question.account
    syntax.parse(question.solution, "its solution")
    if not question.tests:
        raise Unconvertible("it has no tests")
    if len(question.prompt) + sum(map(len, question.hints)) > limits.SPEC_BYTES:
        raise Unconvertible(f"its text is longer than {limits.SPEC_BYTES // limits.KIB} KB")
    if not question.definitions:
        raise Unconvertible("its solution defines no function or class, and only those can be graded")
    dry_run = DryRun(grader, question.solution, question.definitions)
    cases: list[_ImportedCase] = []
    for test in question.tests:
        try:
            cases += _cases(test, question, dry_run, account, room=limits.SPEC_CASES - 1 - len(cases))
        except Unconvertible as why:
            account.leave_out(test.name, why)
    if not cases:
        raise Unconvertible("none of its tests could be carried over")
    prompt = question.prompt if question.prompt.strip() else f"Write `{'` and `'.join(question.definitions)}`."
    if question.example:
        prompt = prompt.rstrip() + "\n" + _show_example(question, dry_run, cases)
    if not any(case.hidden for case in cases):
        cases[-1].hidden = True
        account.notes.append(f"“{cases[-1].name}” is now hidden, since an exercise needs a hidden test")
    compare, forms = precision.choose(question, dry_run, [(case.form, case.value) for case in cases])
    for case, form in zip(cases, forms, strict=True):
        case.form = form
    used = reads(*(each for form in forms for each in syntax.parse(form.setup + form.call)))
    entrypoints = [name for name in question.definitions if name in used]
    starter = _starter(question, entrypoints)
    packages = packages_of(question.solution, *(form.setup + form.check for form in forms))
    if syntax.is_python(starter):
        packages = sorted({*packages, *filter(is_installed, syntax.packages(syntax.parse(starter)))})
    if re.search(r"\b(eigh?|svd)\(", question.solution):
        account.notes.append(
            "if it returns eigenvectors, add `up_to: sign` under `compare`, so that either sign passes"
        )
    fields = {
        "format": 1,
        "title": " ".join(_CONTROL.sub(" ", question.title).split())[:_NAME_CHARS] or entrypoints[0],
        "difficulty": question.difficulty,
        "track": question.track,
        "prompt": prose.adapt(prompt, account),
        "entrypoint": entrypoints[0] if len(entrypoints) == 1 else entrypoints,
        "starter": starter,
        "solution": question.solution,
        "compare": compare,
        "rules": packages and {"packages": packages},
        "hints": [prose.adapt(hint, account) for hint in question.hints if hint.strip()],
        "examples": [_fields(case) for case in cases if not case.hidden],
        "tests": [_fields(case) for case in cases if case.hidden],
    }
    text = write_yaml(
        {key: value for key, value in fields.items() if value}, {"format": f"Imported from {question.origin}."}
    )
    parse(text, "imported", file="imported", folder="imported")
    return text


def _cases(test: SourceTest, question: Question, dry_run: DryRun, account: Account, room: int) -> list[_ImportedCase]:
    kept: list[_ImportedCase] = []
    for candidate in convert(test, question.definitions, account):
        try:
            if len(kept) >= room:
                raise Unconvertible(f"an exercise holds at most {limits.SPEC_CASES} cases")
            kept.append(_ImportedCase(test.name[:_NAME_CHARS], candidate.hidden, 1, *dry_run.settle(candidate)))
        except Unconvertible as why:
            account.leave_out(candidate.label, why)
    for position, case in enumerate(kept, 1):
        case.weight = round(1 / len(kept), 6)
        case.name += f" ({position})" * (len(kept) > 1)
    return kept


def _show_example(question: Question, dry_run: DryRun, cases: list[_ImportedCase]) -> str:
    """Adds the worked example to the cases if it runs and is right; otherwise gives it as text for the prompt."""
    example = question.example
    assert example is not None
    why = "it is not code that shows a result"
    for entrypoint in question.definitions:
        for test in examples.as_tests(example, question.solution, entrypoint, question.tests[0]):
            account = Account()
            with suppress(Unconvertible):
                if shown := _cases(test, question, dry_run, account, room=1):
                    explain = prose.adapt(example.reasoning, question.account).strip()
                    cases.insert(0, replace(shown[0], name="", explain=explain))
                    return ""
            why = account.losses[0].partition(": ")[2] if account.losses else why
    question.account.notes.append(f"the example is in the prompt as text, and is not graded: {why}")
    cases[0].hidden = len(cases) == 1
    return examples.as_markdown(example)


def _starter(question: Question, entrypoints: list[str]) -> str:
    starter = question.starter
    for name in entrypoints:
        if not re.search(rf"(?m)^( *(def|class)\s+{name}\b|{name}\s*=)", starter):
            header = re.search(rf"(?ms)^(def|class)\s+{name}\b.*?:[ \t]*(#[^\n]*)?$", question.solution)
            stub = f"{header[0]}\n    ..." if header and syntax.is_python(f"{header[0]}\n    ...") else f"{name} = ..."
            starter = f"{starter.rstrip()}\n\n\n{stub}"
            question.account.notes.append(f"the tests use `{name}`, which the starter lacked; it now has a stub")
    starter = syntax.tidy(starter)
    try:
        syntax.parse(starter, "the starter")
    except Unconvertible as fault:
        question.account.notes.append(f"{fault}; it is kept as it was")
    return starter


def _fields(case: _ImportedCase) -> dict[str, Any]:
    fields = {"name": case.name, **case.form.fields(), "weight": case.weight, "explain": case.explain}
    return {key: value for key, value in fields.items() if value and (key, value) != ("weight", 1)}
