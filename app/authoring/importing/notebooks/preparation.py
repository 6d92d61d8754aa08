"""Gets a whole notebook ready: gathers its files, runs its cells once, and drops what cannot run or is not needed."""

import ast
import re
from pathlib import Path

from app.authoring.importing import syntax
from app.authoring.importing.notebooks.course_files import CourseFiles
from app.authoring.importing.notebooks.history import History, Step, sliced
from app.authoring.importing.notebooks.trial import Trial
from app.authoring.importing.notebooks.worksheet import Code, Test, Worksheet
from graders import Grader
from graders.syntax import IMPORTS, binds, called, mentions

# CPU time for a statement that a question needs, and for one that it does not.
_NEEDED_SECONDS, _SPARE_SECONDS = 15.0, 0.5
# The top level runs again for each case, so it keeps nothing slower that is not needed.
_SLOW_SECONDS = 0.02
_LOOKING = re.compile(
    r"(sort|group|drop|with|pivot|is|relabel|value_counts|unique|select|where|take|column|corr|join).*"
)
_HEAVY_PACKAGES = {"torch", "sklearn"}


class Prepared:
    def __init__(self, grader: Grader, sheet: Worksheet, origin: str, folders: list[Path], scratch: Path) -> None:
        self.sheet = sheet
        self.origin = origin
        self.files = CourseFiles(folders, sheet, scratch)
        codes = self._gather_files()
        self._whole = History(sheet)
        self.history = History(sheet)
        answers = syntax.defined(step.node for step in self.history.steps if step.kind == "answer")
        self.files.redact(set(answers), "\n".join(codes))
        imported = (
            syntax.packages(each for code in codes for each in syntax.module(code)) | self.files.imported_packages
        )
        self.trial = Trial(grader, self.files.found, imported - self.files.modules.keys())
        self.is_heavy = bool(_HEAVY_PACKAGES.intersection(self.trial.packages))
        self.seconds: dict[Step, float] = {}
        # Why a statement could not run, by its cell and its text.
        self._faults: dict[tuple[Code | Test, str], str] = {}
        self._run_cells()
        self.history.trace()
        # For each question, the statements that it cannot do without.
        self.needed = [self.history.needed(index) for index in range(len(sheet.questions))]
        for package, why in self.trial.missing.items():
            sheet.account.notes.append(f"the package `{package}` {why}, so learners cannot use it")

    def imports_before(self, test: Test) -> list[ast.stmt]:
        return [step.node for step in self._whole.before(test, "test") if isinstance(step.node, IMPORTS)]

    def explained(self, fault: str, test: Test) -> str:
        """Why a test fails with the solution: the first statement that it needs and that cannot run, if any."""
        wanted = mentions(*syntax.module(test.code))
        steps = [
            step for step in sliced(wanted, self._whole.before(test, "test")) if (step.cell, step.text) in self._faults
        ]
        for step in steps:
            if missing := syntax.packages([step.node]) & self.trial.missing.keys():
                return f"it needs `{min(missing)}`, which {self.trial.missing[min(missing)]}"
            if isinstance(step.cell, Code) and not syntax.packages([step.node]) & {"nose", "pytest"}:
                return f"it needs cell {step.cell.number}, which fails here with {self._faults[step.cell, step.text]}"
        if (module := re.search(r"named '(\w+)", fault)) and module[1] in self.trial.missing:
            return f"it needs `{module[1]}`, which {self.trial.missing[module[1]]}"
        return fault

    def _gather_files(self) -> list[str]:
        """Gives the code of every cell, with its paths as an exercise has them."""
        codes = []
        for cell in self.sheet.cells():
            if isinstance(cell, Code):
                cell.solution = self.files.take(cell.solution)
                cell.starter = cell.starter and self.files.take(cell.starter)
                codes.append(cell.solution)
                if cell.starter is not None and not syntax.is_python(cell.solution):
                    self.sheet.account.notes.append(
                        f"cell {cell.number}: its solution is not valid Python, or is too long"
                    )
            elif isinstance(cell, Test):
                cell.code, cell.visible = self.files.take(cell.code), self.files.take(cell.visible)
                codes.append(cell.code)
        return codes

    def _run_cells(self) -> None:
        history = self.history
        tested = (index for index, question in enumerate(self.sheet.questions) if question.tests)
        needed = {step for index in tested for step in history.needed(index)}
        steps = [step for step in history.steps if step.is_program or isinstance(step.node, IMPORTS)]
        needed |= {step for step in steps if isinstance(step.node, IMPORTS)}
        budgets = [(step.node, _NEEDED_SECONDS if step in needed else _SPARE_SECONDS) for step in steps]
        dropped: list[Step] = []
        for step, probed in zip(steps, self.trial.probe(budgets), strict=True):
            if probed.fault:
                self._faults[step.cell, step.text] = probed.fault
            is_a_burden = probed.seconds > _SLOW_SECONDS or step.reads & binds(*(each.node for each in dropped))
            is_shown = probed.gives_new_value and _only_looks(step.node)
            if probed.fault or is_shown or (is_a_burden and step not in needed):
                dropped.append(step)
            elif isinstance(step.node, ast.ImportFrom) and probed.starred:
                # A case then takes only the names that it uses, and none that displaces an entrypoint.
                step.node = ast.ImportFrom(step.node.module, [ast.alias(name) for name in probed.starred], 0)
            elif not isinstance(step.node, IMPORTS):
                self.seconds[step] = probed.seconds
        history.drop(dropped)


def _only_looks(node: ast.stmt) -> bool:
    """Whether it calls a method of the kind that tables have, which changes nothing where it gives a new value."""
    is_method = isinstance(node, ast.Expr) and isinstance(getattr(node.value, "func", None), ast.Attribute)
    return is_method and bool(_LOOKING.fullmatch(called(getattr(node, "value", node))))
