"""Runs a notebook's code in the sandbox, to learn what works there and how long it takes."""

import ast
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from app.authoring.importing.notebooks.cases.settling import Tried
from app.authoring.importing.notebooks.cases.splitting import Split
from app.authoring.importing.questions import Unconvertible
from graders import Evaluate, Grader, TryCases, limits
from graders.spec import Exercise, ExerciseError, ExerciseFile, StoredFolder, parse, write_yaml
from graders.values import decode_or_refuse

MOST_SECONDS = 60
MEMORY_MB = 2048
# They serve the notebook and its tools, and no answer.
_TOOLING = re.compile(
    r"otter|nbgrader|nose|pytest|IPython|ipy.*|jupyter.*|client|gofer|google|app|graders|templates|exercises|_.*"
)
# Runs each statement within its time, and gives the fields of `Probed`.
_PROBE = """\
import signal, sys, time, types
def stop(*_):
    raise TimeoutError("it takes too long")
def probe(statements, seconds_left):
    names = vars(sys.modules.setdefault("notebook", types.ModuleType("notebook")))
    signal.signal(signal.SIGVTALRM, stop)
    for code, seconds in statements:
        fault, started = "", time.process_time()
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, max(min(seconds, seconds_left), 0.01), 0.1)
            names.pop("_shown", None)
            exec(code, names)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        except BaseException as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            fault = f"{type(error).__name__}: {error}"[:200]
        taken, starred = time.process_time() - started, {}
        seconds_left -= taken
        if not fault and code.endswith("import *"):
            exec(code, starred)
        shown = names.pop("_shown", None)
        is_new = shown is not None and all(shown is not value for value in names.values())
        yield fault, taken, [name for name in starred if name != "__builtins__"], is_new
"""


class Probed(NamedTuple):
    fault: str
    seconds: float
    # What it brings, if it is `from module import *`.
    starred: list[str]
    # Whether it is an expression that gives something new, as `table.sort("x")` does and `model.fit(X)` does not.
    gives_new_value: bool


def exercise_of(fields: Mapping[str, Any], files: Mapping[str, ExerciseFile], comment: str = "") -> Exercise:
    paths = {file.content: file.path for file in files.values()}
    beside = StoredFolder({name: file.content for name, file in files.items()}, paths.__getitem__)
    text = write_yaml(
        {key: value for key, value in fields.items() if value not in ([], {}, "")},
        {"format": comment} if comment else None,
    )
    return parse(text, "imported", file="imported", folder="imported", beside=beside)


class Trial:
    def __init__(self, grader: Grader, files: Mapping[str, ExerciseFile], imported: Iterable[str]) -> None:
        self._grader = grader
        self._files = files
        self.packages = sorted(
            each for each in imported if not _TOOLING.fullmatch(each) and each not in sys.stdlib_module_names
        )
        # Why each of the others cannot be used.
        self.missing: dict[str, str] = {}
        self._find_missing()

    def probe(self, statements: Sequence[tuple[ast.stmt, float]]) -> list[Probed]:
        """How each statement fares when they are run in turn, each within its seconds."""
        listed = [
            ("_shown = " * isinstance(node, ast.Expr) + ast.unparse(node), seconds) for node, seconds in statements
        ]
        try:
            rows: Any = self._evaluate(self.packages, _PROBE, f"list(probe({listed!r}, {MOST_SECONDS * 0.8}))")
        except ExerciseError as error:
            raise Unconvertible(f"its cells cannot be run: {error.cause}") from None
        return [Probed(*row) for row in rows]

    def attempt(self, fields: Mapping[str, Any], cases: Sequence[Split]) -> list[Tried]:
        """How the solution fares on each case, in an exercise with these fields."""
        tests = [{"name": "it"} | case.fields() for case in cases]
        try:
            replies = self._grader.ask(TryCases(exercise_of({**fields, "tests": tests}, self._files)))
        except ExerciseError as error:
            if len(cases) == 1 or "solution does not load" in error.cause:
                return [Tried(None, error.cause)] * len(cases)
            # They are too many for one file, or one of them is not valid.
            half = min(len(cases) // 2, limits.SPEC_CASES)
            return self.attempt(fields, cases[:half]) + self.attempt(fields, cases[half:])
        return [
            Tried(None if each.fault else decode_or_refuse(each.value), each.fault.replace("“it”", "it"))
            for each in replies
        ]

    def _find_missing(self) -> None:
        """Asks the grader, since the packages may be on workers alone."""
        while self.packages and (cause := self._refusal(self.packages)):
            named = [each for each in self.packages if f"`{each}`" in cause.partition(" not installed")[0]]
            faults = dict.fromkeys(named, "is not installed where code is graded")
            faults = faults or {
                each: "cannot be loaded in the sandbox" for each in self.packages if self._refusal([each])
            }
            self.missing |= faults or dict.fromkeys(self.packages, "cannot be loaded with the others")
            self.packages = [each for each in self.packages if each not in self.missing]

    def _refusal(self, packages: list[str]) -> str:
        try:
            self._evaluate(packages, "", "True")
        except ExerciseError as error:
            return error.cause
        return ""

    def _evaluate(self, packages: list[str], setup: str, call: str) -> object:
        fields = {
            "format": 1,
            **dict.fromkeys(("title", "prompt", "starter", "entrypoint"), "trial"),
            "solution": "trial = 1",
            "files": sorted(self._files),
            "rules": {"packages": packages},
            "limits": {"seconds": MOST_SECONDS, "memory_mb": MEMORY_MB},
            "tests": [{"call": "trial"}],
        }
        return decode_or_refuse(self._grader.ask(Evaluate(exercise_of(fields, self._files), setup, call)))
