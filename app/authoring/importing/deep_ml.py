"""Reads a Deep-ML question, from its folder or from its bundle."""

import ast
import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from app.authoring.importing import syntax
from app.authoring.importing.files import read_json, read_text, validated
from app.authoring.importing.questions import Account, Question, SourceTest, WorkedExample
from graders.syntax import IMPORTS, binds, called, needed_by, reads

_FRAMEWORKS = ("pytorch", "tinygrad")
_DIFFICULTIES = ("easy", "medium", "hard")
_TEXT_FILES = {"description": "description.md", "starter_code": "starter_code.py", "solution": "solution.py"}


class _Fields(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)


class _Test(_Fields):
    test: str
    expected_output: str


class _ExampleFields(_Fields):
    input: str = ""
    output: str = ""
    reasoning: str = ""


class _Contributor(_Fields):
    name: str = ""


class _Meta(_Fields):
    id: str = ""
    title: str
    difficulty: str | None = None
    category: str | None = None
    contributor: list[_Contributor | str] | None = None


class _Bundle(_Meta):
    description: str
    learn_section: str | None = None
    starter_code: str
    solution: str
    example: _ExampleFields | None = None
    test_cases: list[_Test] = Field(max_length=1000)


def is_question_folder(path: Path) -> bool:
    return any((path / name).exists() for name in ("meta.json", "tests.json"))


def read_folder(folder: Path) -> Question:
    fields: dict[str, Any] = read_json(folder / "meta.json", _Meta).model_dump()
    fields |= {key: read_text(folder / name) for key, name in _TEXT_FILES.items()}
    fields["test_cases"] = read_json(folder / "tests.json", list[_Test])
    if (folder / "learn.md").exists():
        fields["learn_section"] = read_text(folder / "learn.md")
    if (folder / "example.json").exists():
        fields["example"] = read_json(folder / "example.json", _ExampleFields)
    fields |= {f"{framework}_solution": True for framework in _FRAMEWORKS if (folder / framework).is_dir()}
    # Some ids occur twice, and folder names do not.
    return _question(validated(fields, _Bundle, str(folder)), folder.resolve().name)


def read_bundle(path: Path) -> Question:
    bundle = read_json(path, _Bundle)
    return _question(bundle, f"{bundle.id} {bundle.title}")


def _question(bundle: _Bundle, name: str) -> Question:
    solution = syntax.tidy(bundle.solution)
    statements = syntax.parse(solution) if syntax.is_python(solution) else []
    starter = syntax.tidy(bundle.starter_code)
    # Piece by piece, since the part left to the learner often does not parse.
    pieces = re.split(r"(?m)^(?=[^\s#)\]}])", starter) if not syntax.is_python(starter) else [starter]
    given = [each for piece in pieces if syntax.is_python(piece) for each in syntax.parse(piece)]
    own = binds(*statements)
    borrowed = [each for each in needed_by(reads(*statements) - own, given, own) if not _seeds(each)]
    if borrowed:
        solution = f"{syntax.text_of(borrowed)}\n\n{solution}"
    # The tests run in the program's own namespace there, so they may rely on its imports, constants and seed.
    context = tuple(each for each in (*given, *statements) if isinstance(each, (*IMPORTS, ast.Assign)) or _seeds(each))
    tests = [
        SourceTest(f"Test {number}", each.test, output=each.expected_output, context=context)
        for number, each in enumerate(bundle.test_cases, 1)
    ]
    mentioned = set(re.findall(r"\w+", " ".join(test.code for test in tests)))
    definitions = syntax.defined(statements)
    authors = [each if isinstance(each, str) else each.name for each in bundle.contributor or []]
    difficulty = (bundle.difficulty or "").strip().lower()
    account = _account(bundle)
    if difficulty and difficulty not in _DIFFICULTIES:
        account.notes.append(f"the difficulty `{difficulty}` is not easy, medium or hard, so it is left unset")
    example = bundle.example
    return Question(
        name=name,
        title=bundle.title,
        prompt=bundle.description,
        starter=starter,
        solution=solution,
        definitions=[name for name in definitions if name in mentioned] or definitions,
        tests=tests,
        origin=f"Deep-ML question {bundle.id}".strip() + f", by {', '.join(authors)}" * bool(authors),
        difficulty=difficulty if difficulty in _DIFFICULTIES else None,
        track=(bundle.category or "").strip(),
        hints=[bundle.learn_section or ""],
        example=WorkedExample(example.input, example.output, example.reasoning) if example and example.input else None,
        account=account,
    )


def _seeds(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and called(statement.value) == "seed"


def _account(bundle: _Bundle) -> Account:
    account = Account()
    extra = [key for key, value in (bundle.model_extra or {}).items() if value and value != "0"]
    for framework in _FRAMEWORKS:
        if f"{framework}_solution" in extra:
            account.notes.append(f"its {framework} variant is not imported: only the NumPy one is")
            extra = [key for key in extra if not key.startswith(framework)]
    if extra:
        account.notes.append(f"an exercise has no field for `{'`, `'.join(extra)}`")
    return account
