"""The starter and the solution of an exercise that holds some of a notebook's questions."""

import ast
import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from app.authoring.importing import syntax
from app.authoring.importing.notebooks.history import History, Step
from app.authoring.importing.notebooks.worksheet import Code, Test
from graders.syntax import DEFINITIONS, IMPORTS, binds

# A case has these names for its own use.
_RESERVED = ("np", "rng", "n")


class Program:
    def __init__(self, history: History, questions: range, needed: Sequence[set[Step]]) -> None:
        self._history = history
        self._questions = questions
        sheet = history.sheet
        graded = {step for index in questions if sheet.questions[index].tests for step in needed[index]}
        wanted = graded.union(*(needed[index] for index in questions))
        self.answers = {step.cell for step in wanted if _is_work(step)}
        self.answers |= {cell for index in questions for cell in sheet.questions[index].answers}
        # Work that staff mark is not run with the solution unless a test needs it, as it is often a slow plot.
        self._unrun = {
            cell for index in questions if not sheet.questions[index].tests for cell in sheet.questions[index].answers
        }
        self._unrun -= {step.cell for step in graded}
        # An earlier exercise's answer is there whole or not at all, and brings what it needs.
        for index in reversed(range(questions.start)):
            if self.answers.intersection(sheet.questions[index].answers):
                wanted |= needed[index]
                self.answers |= {step.cell for step in needed[index] if _is_work(step)}
        self.steps = [step for step in history.steps if step in wanted or self._is_offered(step, wanted)]
        # Copies of the names that later code changes, by the test that needs them.
        self._copies: dict[Test, dict[str, str]] = {}

    @property
    def borrowed(self) -> list[int]:
        """The questions of earlier exercises whose answers it needs."""
        return sorted({step.question for step in self.steps if _is_work(step)} - set(self._questions))

    @property
    def answered(self) -> list[str]:
        """The names that the program sets and that could be entrypoints, with those of the answers first."""
        steps = sorted(
            (each for each in self.steps if each.cell not in self._unrun), key=lambda step: step.kind != "answer"
        )
        own = (step for step in steps if not isinstance(step.node, IMPORTS))
        return [name for step in own for name in sorted(binds(step.node)) if name not in _RESERVED]

    def holds(self, cell: Code) -> bool:
        """Whether the starter has all that the cell does."""
        return cell in self.answers or 0 < len(syntax.module(cell.solution)) <= sum(
            step.cell is cell for step in self.steps
        )

    def entrypoint(self, name: str, test: Test) -> str:
        """The name under which the test finds this one: a copy's, if the program goes on to change it."""
        place = self._history.place
        later = [step for step in self.steps if place[step.cell] > place[test] and name in step.sets]
        if not later and name not in _RESERVED:
            return name
        for other, copies in self._copies.items():
            is_same = not any(
                name in step.sets and place[other] < place[step.cell] < place[test] for step in self.steps
            )
            if name in copies and place[other] <= place[test] and is_same:
                return copies[name]
        number = sum(name in copies for copies in self._copies.values()) + 1
        return self._copies.setdefault(test, {}).setdefault(name, f"{name}_kept_{number}")

    def changes_globals_after(self, test: Test) -> bool:
        """Whether later code gives a new value to a global that an earlier function reads. No copy helps with that."""
        earlier = [step for step in self.steps if self._history.place[step.cell] < self._history.place[test]]
        used = {name for step in earlier if isinstance(step.node, DEFINITIONS) for name in step.reads}
        used &= binds(*(step.node for step in earlier))
        return any(step.sets & used for step in self.steps[len(earlier) :] if not isinstance(step.node, IMPORTS))

    def solution(self) -> str:
        return self._text({}, is_starter=False)

    def starter(self, labels: Mapping[int, str]) -> str:
        """`labels` has the comment to put above each question's answer."""
        return self._text(labels, is_starter=True)

    def _is_offered(self, step: Step, wanted: set[Step]) -> bool:
        """Whether a learner's own way may need it: it is an import or a function, or is given among these questions."""
        if not step.is_program or step.question >= self._questions.stop:
            return False
        if step.kind == "answer":
            return step.cell in self.answers
        is_declaration = isinstance(step.node, (*IMPORTS, ast.FunctionDef))
        is_in_reach = step.rests_on <= set(self._questions) and (is_declaration or step.question in self._questions)
        return is_in_reach and (is_declaration or step.cell not in self._unrun)

    def _text(self, labels: Mapping[int, str], *, is_starter: bool) -> str:
        by_cell = {cell: list(steps) for cell, steps in groupby(self.steps, key=lambda step: step.cell)}
        blocks, seen = [], set[str]()
        for index, question in enumerate(self._history.sheet.questions[: self._questions.stop]):
            label = labels.get(index, "")
            for cell in (cell for cell in question.cells if isinstance(cell, Code | Test)):
                steps = [
                    step for step in by_cell.get(cell, []) if not (step.kind == "given" and step.text.strip() in seen)
                ]
                steps = [step for step in steps if not is_starter or self._may_show(step)]
                seen.update(
                    step.text.strip() for step in steps if step.kind == "given" and isinstance(step.node, IMPORTS)
                )
                if isinstance(cell, Code) and cell in self.answers and is_starter:
                    blocks.append(f"# {label}\n" * bool(label) + (cell.starter or "").strip("\n"))
                    label = ""
                elif cell not in self._unrun:
                    blocks.append("\n".join(step.text for step in steps).strip("\n"))
                else:
                    blocks.append("\n".join(step.text for step in steps if isinstance(step.node, IMPORTS)))
                if isinstance(cell, Test) and (copies := self._copies.get(cell)):
                    lines = (f"{kept} = {self._copy_of(name)}" for name, kept in copies.items())
                    blocks.append("\n".join(["# The tests look at these copies. Leave these lines here.", *lines]))
        text = "\n\n\n".join(filter(str.strip, blocks)) + "\n"
        text = "from copy import deepcopy\n" * ("= deepcopy(" in text) + text
        future = r"(?m)^from __future__ import .*\n"
        return "".join(dict.fromkeys(re.findall(future, text))) + re.sub(future, "", text)

    def _may_show(self, step: Step) -> bool:
        """An import from an earlier solution may be a hint, so it is shown only where learners' code relies on it."""
        if step.kind != "answer" or ast.unparse(step.node) in (getattr(step.cell, "starter", None) or ""):
            return True
        shown = [each.text for each in self.steps if each.kind == "given"]
        shown += [getattr(cell, "starter", None) or "" for cell in self.answers]
        return not binds(step.node).isdisjoint(re.findall(r"\w+", "\n".join(shown)))

    def _copy_of(self, name: str) -> str:
        # A tensor that was computed with gradients cannot be copied.
        is_plain = "torch" not in syntax.packages(step.node for step in self.steps)
        is_changed = any(name in step.sets - binds(step.node) for step in self.steps)
        return f"deepcopy({name})" if is_plain or is_changed else name


def _is_work(step: Step) -> bool:
    """Whether it is part of an answer, other than an import."""
    return step.kind == "answer" and not isinstance(step.node, IMPORTS)
