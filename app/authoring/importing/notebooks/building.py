"""Builds one exercise of some consecutive questions: a part for each, with a case for each test."""

import keyword
import math
import re
import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from app.authoring.importing import syntax
from app.authoring.importing.notebooks import prompts
from app.authoring.importing.notebooks.cases.patches import undoing_patches
from app.authoring.importing.notebooks.cases.scripts import Script, script_of
from app.authoring.importing.notebooks.cases.settling import Settled, Tried, Trying, settle
from app.authoring.importing.notebooks.cases.splitting import Split
from app.authoring.importing.notebooks.preparation import Prepared
from app.authoring.importing.notebooks.program import Program
from app.authoring.importing.notebooks.trial import MEMORY_MB, MOST_SECONDS, exercise_of
from app.authoring.importing.notebooks.worksheet import Code, Question, Test, Text
from app.authoring.importing.questions import Account, Unconvertible
from graders import limits
from graders.spec import Exercise, ExerciseError
from graders.syntax import mentions

_LEAST_SECONDS = 10
# A learner's code may be this many times slower than the solution.
_HEADROOM = 4
# Room for the learner's own code and written answers, beside the solution's length.
_MOST_CODE_BYTES = limits.CODE_BYTES * 3 // 4
_DRAWS_A_FIGURE = re.compile(r"\b(plt|plots|sns|px)\.|\.(plot|hist|scatter|barh?|imshow)\(")
_NAME_CHARS = 150


class TooLarge(Exception):
    """These questions cannot be one exercise. The second should begin at `cut`, or else at their middle."""

    def __init__(self, cause: str, cut: int | None = None) -> None:
        super().__init__(cause)
        self.cut = cut


@dataclass
class Built:
    exercise: Exercise
    questions: range
    # The cells that its starter has for learners to complete.
    answers: set[Code | Test]
    points: float
    account: Account
    # The questions that had tests, and now have points that staff must mark.
    incomplete: list[str] = field(default_factory=list)
    # How many tests were carried over, and how many of those run with their answers in the learner's process.
    tests: int = 0
    exposed: int = 0


class Builder:
    def __init__(self, prepared: Prepared, questions: range, title: str) -> None:
        self._prepared = prepared
        self._range = questions
        self._title = title[:_NAME_CHARS]
        self._questions = {index: prepared.sheet.questions[index] for index in questions}
        self._program = Program(prepared.history, questions, prepared.needed)
        self._account = Account()
        self._entrypoints: dict[str, None] = {}
        self._settled: dict[Test, Settled] = {}
        self._lost: dict[Test, str] = {}
        self._variables: set[str] = set()

    def build(self) -> Built:
        """Raises TooLarge."""
        if len(self._range) > 1 and len(self._program.solution().encode()) > _MOST_CODE_BYTES:
            raise TooLarge("its code is too long")
        self._settle_tests()
        built = self._written()
        for index, question in self._questions.items():
            if index < self._range[-1] and any(
                map(self._program.changes_globals_after, self._lost.keys() & question.tests)
            ):
                raise TooLarge("later code changes what its functions read", index + 1)
        return built

    def _settle_tests(self) -> None:
        sheet, modules = self._prepared.sheet, list(self._prepared.files.modules)
        waiting: dict[Test, Trying] = {}
        for test in (test for question in self._questions.values() for test in question.tests):
            try:
                visible = self._script(test, is_visible=True) if test.visible.strip() else None
                waiting[test] = settle(
                    self._script(test, is_visible=False), visible, modules, test.points * sheet.is_nbgrader
                )
            except Unconvertible as why:
                self._lost[test] = str(why)
        self._entrypoints = self._entrypoints or dict.fromkeys(self._program.answered[:1])
        fields = self._code_fields() | {"title": "trial", "prompt": "trial", "starter": "trial", "format": 1}
        fields["limits"] = {"seconds": MOST_SECONDS, "memory_mb": MEMORY_MB}
        replies: Mapping[Test, list[Tried] | None] = dict.fromkeys(waiting)
        while asked := {
            test: cases for test in replies if (cases := self._advance(test, waiting[test], replies[test]))
        }:
            cases = [self._finished(case) for each in asked.values() for case in each]
            tried = iter(self._prepared.trial.attempt(fields, cases))
            replies = {test: [next(tried) for _ in each] for test, each in asked.items()}

    def _advance(self, test: Test, trying: Trying, reply: list[Tried] | None) -> list[Split]:
        try:
            return next(trying) if reply is None else trying.send(reply)
        except StopIteration as end:
            self._settled[test] = end.value
        except Unconvertible as why:
            self._lost[test] = self._prepared.explained(str(why), test)
        return []

    def _script(self, test: Test, *, is_visible: bool) -> Script:
        script = script_of(test, self._prepared.history, self._prepared.imports_before(test), is_visible=is_visible)
        names = {name: self._program.entrypoint(name, test) for name in sorted(script.entrypoints)}
        self._entrypoints |= dict.fromkeys(names.values())
        copies = syntax.module("\n".join(f"{name} = {kept}" for name, kept in names.items() if name != kept))
        return Script([*copies, *script.context], script.body, frozenset(names.values()))

    def _finished(self, case: Split) -> Split:
        case = undoing_patches(case)
        # A case must name an entrypoint, and some tests give their points whatever the learner writes.
        if not self._entrypoints or mentions(*syntax.module(f"{case.setup}\n{case.call}")) & self._entrypoints.keys():
            return case
        return replace(case, setup=f"{case.setup}lambda: {next(iter(self._entrypoints))}\n")

    def _code_fields(self) -> dict[str, Any]:
        prepared, solution = self._prepared, self._program.solution()
        tests = [test for question in self._questions.values() for test in question.tests]
        shown = [solution, self._program.starter({}), *(test.visible for test in tests)]
        shown += [
            cell.solution for question in self._questions.values() for cell in question.cells if isinstance(cell, Code)
        ]
        earlier = [step for step in prepared.history.steps if step.question < self._range.stop]
        shown += [step.text for step in earlier if step.kind == "shown"]
        unseen = [*(test.code for test in tests), *(step.text for step in earlier if step.kind == "test")]
        given = prepared.files.named_by(shown) - prepared.files.kept_from_learners(shown)
        hidden = prepared.files.named_by([*shown, *unseen]) - given
        # nbgrader hands out all that is beside the notebook.
        released = {
            name
            for name in hidden
            if prepared.sheet.is_nbgrader and prepared.files.is_beside_notebook(name) and not name.endswith(".py")
        }
        return {
            "entrypoint": list(self._entrypoints),
            "starter": "",
            "solution": solution,
            "files": sorted(given | released),
            "secret_files": sorted(hidden - released),
            "rules": {"packages": prepared.trial.packages} if prepared.trial.packages else {},
        }

    def _written(self) -> Built:
        sheet = self._prepared.sheet
        intro, first = self._opening()
        parts: list[dict[str, Any]] = []
        labels = {
            index: f"Your answer to {sheet.questions[index].name}, from an earlier exercise"
            for index in self._program.borrowed
        }
        for index, question in self._questions.items():
            labels[index] = f"Part ({string.ascii_lowercase[min(len(parts), 25)]})"
            cells = first if index == self._range.start else question.cells
            parts += self._parts(question, [*cells, *(sheet.rest if question is sheet.questions[-1] else [])])
        if len(parts) > len(string.ascii_lowercase):
            raise TooLarge("it has too many parts")
        code = self._code_fields()
        if self._settled:
            code |= {"starter": self._program.starter(labels), "limits": self._limits(parts), "counterexample": False}
        else:
            code = {"files": code["files"]}
        fields = {
            "format": 1,
            "title": self._title,
            "order": self._range.start + 1,
            "imported_from": self._prepared.origin[:_NAME_CHARS],
        }
        fields |= {"prompt": self._prompt(intro) or "Answer each part.", **code, "parts": parts}
        self._note_the_rest()
        try:
            exercise = exercise_of(fields, self._prepared.files.found)
        except ExerciseError as error:
            raise TooLarge(error.cause) from None
        incomplete = [each.name for each in self._questions.values() if self._lost.keys() & each.tests]
        points = round(sum(part["points"] for part in parts), 6)
        return Built(
            exercise,
            self._range,
            self._program.answers,
            points,
            self._account,
            incomplete,
            len(self._settled),
            len(self._exposed()),
        )

    def _opening(self) -> tuple[Sequence[Text | Code | Test], Sequence[Text | Code | Test]]:
        """The first question's cells: those that lead up to it, and its own, from its last text before an answer."""
        cells = self._questions[self._range.start].cells
        end = next(
            (
                at
                for at, cell in enumerate(cells)
                if isinstance(cell, Test) or getattr(cell, "starter", None) is not None
            ),
            len(cells),
        )
        start = max(
            (at for at, cell in enumerate(cells[:end]) if isinstance(cell, Text) and cell.markdown.strip()), default=0
        )
        return cells[:start], cells[start:]

    def _prompt(self, cells: Sequence[Text | Code | Test]) -> str:
        is_in_starter = self._program.holds if self._settled else lambda _: False
        return prompts.prompt_of(cells, is_in_starter, self._prepared.files, self._account)

    def _parts(self, question: Question, cells: Sequence[Text | Code | Test]) -> list[dict[str, Any]]:
        """A part for the question's tests, and one for whatever staff must mark."""
        lost = [test for test in question.tests if test in self._lost]
        for test in lost:
            what = test.name if test.name == question.name else f"{question.name}, {test.name}"
            self._account.leave_out(what, f"{self._lost[test].rstrip('. ')}. Staff mark its points by hand")
        kept = [] if lost and question.all_or_nothing else [test for test in question.tests if test not in lost]
        opening = {
            "title": " ".join(question.name.split())[:_NAME_CHARS] or "Question",
            "prompt": self._prompt(cells) or "Complete the code for this part.",
        }
        parts = [opening | self._tested(question, kept)] if kept else []
        by_hand = round(question.points - sum(test.points for test in kept), 6)
        if not kept or question.hand_points is not None or by_hand:
            prompt = "Staff mark the rest of your work on the part above." if parts else opening["prompt"]
            parts.append(opening | self._by_hand(question, prompt, by_hand, lost))
        return parts

    def _tested(self, question: Question, tests: list[Test]) -> dict[str, Any]:
        points = sum(test.points for test in tests)
        examples, hidden = list[dict[str, Any]](), list[dict[str, Any]]()
        for test in reversed(tests):
            settled, weight = self._settled[test], test.points if points else 1
            graded = [(case, weight * share) for case, share in settled.graded]
            shown = [(case, 0.0) for case in settled.examples]
            if hidden and [case for case, _ in graded] == settled.examples:
                shown, graded = graded, []
            examples[:0], hidden[:0] = self._cases(test, shown), self._cases(test, graded)
            self._account.notes += [f"{test.name}: {note}" for note in settled.notes]
        fields = {
            "points": round(points, 6),
            "all_or_nothing": question.all_or_nothing,
            "examples": examples,
            "tests": hidden,
        }
        return {key: value for key, value in fields.items() if value or key == "points"}

    def _cases(self, test: Test, cases: list[tuple[Split, float]]) -> list[dict[str, Any]]:
        return [
            {
                "name": test.name[:_NAME_CHARS] + f" ({number})" * (len(cases) > 1),
                **self._finished(case).fields(),
                "weight": round(weight, 9),
            }
            for number, (case, weight) in enumerate(cases, 1)
        ]

    def _by_hand(self, question: Question, prompt: str, points: float, lost: list[Test]) -> dict[str, Any]:
        is_figure = (
            not lost
            and any(_DRAWS_A_FIGURE.search(cell.solution) for cell in question.answers[-1:])
            and question.for_markers.rstrip().endswith("```")
        )
        if question.answers and not is_figure:
            prompt += "\n\nGive your code here, with what it shows and any comments.\n"
        elif is_figure:
            prompt += "\n\nHand in the figure here.\n"
        explain = question.for_markers or "\n\n".join(f"```python\n{cell.solution}\n```" for cell in question.answers)
        explain += "".join(
            f"\n\nFor {test.points:g} points, it had to pass:\n\n```python\n{test.code}\n```" for test in lost
        )
        variable = "answer_" + "_".join(re.findall(r"[a-z0-9]+", question.name.lower()))[:40]
        while (
            variable in self._variables
            or re.search(rf"\b{variable}\b", self._program.solution())
            or keyword.iskeyword(variable)
        ):
            variable += "_"
        self._variables.add(variable)
        fields = {
            "prompt": prompt,
            "points": points,
            "variable": variable,
            "by_hand": "figure" if is_figure else "written",
        }
        return fields | ({"explain": self._prompt([Text(explain)])} if explain.strip() else {})

    def _limits(self, parts: list[dict[str, Any]]) -> dict[str, int]:
        """The top level runs for each case, and all the cases share a limit."""
        cases = sum(len(part.get(key, [])) for part in parts for key in ("examples", "tests"))
        top_level = sum(self._prepared.seconds.get(step, 0) for step in self._program.steps)
        seconds = _HEADROOM * top_level * max(1, cases / limits.BATCH_TIME_FACTOR)
        if seconds > MOST_SECONDS and len(self._range) > 1:
            raise TooLarge("its cells take too long")
        # nbgrader allows a cell 30 s, and Otter any time at all.
        return {
            "seconds": min(
                MOST_SECONDS, math.ceil(seconds) + _LEAST_SECONDS + 2 * _LEAST_SECONDS * self._prepared.is_heavy
            ),
            "memory_mb": MEMORY_MB,
        }

    def _exposed(self) -> list[str]:
        return [
            test.name if test.name == question.name else f"{question.name}, {test.name}"
            for question in self._questions.values()
            for test in question.tests
            if test in self._settled and any(case.exposes for case, _ in self._settled[test].graded)
        ]

    def _note_the_rest(self) -> None:
        notes, questions = self._account.notes, self._prepared.sheet.questions
        if exposed := self._exposed():
            notes.append(
                "these cannot be wholly split into values and a check, so code that searches its own process "
                f"could find some of their answers: {'; '.join(exposed)}"
            )
        if borrowed := self._program.borrowed:
            notes.append(
                f"learners must copy in their answers to {', '.join(questions[index].name for index in borrowed)}"
            )
        if unpaid := [each.name for each in self._questions.values() if not each.tests and not each.points]:
            notes.append(f"the notebook gives no points for {', '.join(unpaid)}; set them if staff are to mark these")
