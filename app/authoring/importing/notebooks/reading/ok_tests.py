"""Reads Otter's and OK's test files, from a notebook's metadata or a folder. They are parsed, and never run."""

import ast
import doctest
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from app.authoring.importing import syntax
from app.authoring.importing.files import read_text, validated
from app.authoring.importing.notebooks.reading.otter_code import OtterTest, QuestionConfig, TestConfig, function_test
from app.authoring.importing.notebooks.reading.outputs import expecting
from app.authoring.importing.questions import Unconvertible, UnreadableSource
from graders.syntax import called


class TestFile(NamedTuple):
    config: QuestionConfig
    tests: list[OtterTest]


class _Case(TestConfig):
    code: str
    # Otter hides a case that does not say.
    hidden: bool | None = True


class _Suite(BaseModel):
    cases: list[_Case] = []
    setup: str = ""


class _OkFile(QuestionConfig):
    suites: tuple[_Suite, ...] = ()


def read_all(path: Path, metadata: dict[str, Any], printers: set[str]) -> dict[str, TestFile]:
    """The test files by name. The folder's come before the metadata's, which a student's copy has too."""
    own = metadata.get("otter")
    held = validated((own.get("tests") if isinstance(own, dict) else None) or {}, dict[str, Any], f"{path}: its tests")
    found = {name: _read(name, each, f"{path}: the test {name}", printers) for name, each in held.items()}
    for file in sorted((path.parent / "tests").glob("[!_.]*.py")):
        found[file.stem] = _read(file.stem, read_text(file), str(file), printers)
    return {name: each for name, each in found.items() if each.tests}


def _read(name: str, source: object, where: str, printers: set[str]) -> TestFile:
    try:
        statements = syntax.parse(source) if isinstance(source, str) else []
        values = _literals(statements)
        if isinstance(source, str) and "test" not in values:
            return TestFile(validated(values | {"name": name}, QuestionConfig, where), _functions(statements, where))
        ok = validated(values.get("test", source), _OkFile, where)
        tests = [
            OtterTest(_doctest(suite.setup, printers) + _doctest(case.code, printers), case)
            for suite in ok.suites
            for case in suite.cases
        ]
    except (Unconvertible, ValueError) as why:
        raise UnreadableSource(f"{where}: {why}") from None
    return TestFile(ok.model_copy(update={"name": name}), tests)


def _literals(statements: list[ast.stmt]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name("test" | "points" | "all_or_nothing" as name)], value):
                values[name] = ast.literal_eval(value)
    return values


def _functions(statements: list[ast.stmt], where: str) -> list[OtterTest]:
    """The tests of a file of functions marked `@test_case`, each after the file's other code."""
    shared, tests = [], []
    for statement in statements:
        marks = [each for each in getattr(statement, "decorator_list", []) if called(each) == "test_case"]
        if marks and isinstance(statement, ast.FunctionDef):
            options = {each.arg: ast.literal_eval(each.value) for each in marks[0].keywords}
            tests.append((function_test(statement), validated(options, TestConfig, where)))
        elif not ast.unparse(statement).startswith(("from otter", "OK_FORMAT =", "name =", "points =", "all_or_")):
            shared.append(statement)
    return [OtterTest(syntax.text_of(shared) + code, config) for code, config in tests]


def _doctest(text: str, printers: set[str]) -> str:
    examples = doctest.DocTestParser().get_examples(textwrap.dedent(text))
    return "".join(
        # A line that ends in a semicolon shows nothing.
        each.source if each.source.rstrip().endswith(";") else expecting(each.source, each.want, printers) + "\n"
        for each in examples
    )
