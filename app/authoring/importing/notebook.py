"""What nbgrader and Otter notebooks share: cells, and building a question from the cells around an answer."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from app.authoring.importing import syntax
from app.authoring.importing.assertions import has_assertion
from app.authoring.importing.files import read_json
from app.authoring.importing.questions import Account, Question, SourceTest, Unconvertible
from graders.syntax import DEFINITIONS, IMPORTS, binds, needed_by, reads

MOST_CELLS = 2000
_MAGIC = re.compile(r"(?m)^([ \t]*)(%{1,2}[a-zA-Z]|![^=]).*$")
_HEADING = re.compile(r"(?m)^#{1,6} +(.+)$")


def _joined(lines: object) -> object:
    text = "".join(lines) if isinstance(lines, list) and all(isinstance(line, str) for line in lines) else lines
    return text.replace("\r\n", "\n") if isinstance(text, str) else text


def _version_4(version: int) -> int:
    if version != 4:
        raise ValueError(f"is {version}, and only 4 can be read; convert it with `jupyter nbconvert --to notebook`")
    return version


_Text = Annotated[str, BeforeValidator(_joined)]


class _MimeBundle(BaseModel):
    plain: _Text = Field("", alias="text/plain")


class _Output(BaseModel):
    name: str = ""
    text: _Text = ""
    data: _MimeBundle | None = None


class NotebookCell(BaseModel):
    cell_type: str
    source: _Text
    metadata: dict[str, Any] = {}
    outputs: list[_Output] = []

    @property
    def is_code(self) -> bool:
        return self.cell_type == "code"

    @property
    def shown(self) -> str:
        return "".join(each.data.plain if each.data else each.text for each in self.outputs if each.name != "stderr")


class _Kernel(BaseModel):
    language: str = "python"


class _Metadata(BaseModel):
    kernelspec: _Kernel = _Kernel()


class Notebook(BaseModel):
    nbformat: Annotated[int, AfterValidator(_version_4)]
    metadata: _Metadata = _Metadata()
    cells: list[NotebookCell] = Field(max_length=MOST_CELLS)


def read(path: Path) -> Notebook:
    return read_json(path, Notebook)


def without_magics(code: str) -> str:
    if syntax.is_python(code):
        return code
    return _MAGIC.sub(lambda found: f"{found[1]}pass" if found[1] else "", code)


@dataclass
class History:
    """The top-level statements of the cells so far, from which each question takes what it needs."""

    statements: list[ast.stmt] = field(default_factory=list)
    # As they were written, with their comments.
    texts: dict[ast.stmt, str] = field(default_factory=dict)
    answers: set[ast.stmt] = field(default_factory=set)

    def add(self, code: str, *, is_answer: bool = False) -> None:
        code = without_magics(code)
        for statement in syntax.parse(code):
            if isinstance(statement, DEFINITIONS) or not has_assertion(statement):
                self.statements.append(statement)
                if not getattr(statement, "decorator_list", None) and not isinstance(statement, IMPORTS):
                    self.texts[statement] = ast.get_source_segment(code, statement) or ""
                if is_answer:
                    self.answers.add(statement)

    def add_helper(self, code: str, where: str, account: Account) -> None:
        try:
            self.add(code)
        except Unconvertible as why:
            account.leave_out(where, why)

    def add_quietly(self, code: str) -> None:
        """Adds a test cell without reporting its faults, which converting it will do."""
        self.add_helper(code, "", Account())

    def program(self, statements: list[ast.stmt]) -> str:
        texts = [self.texts.get(each) or ast.unparse(each) for each in statements]
        spaced = [f"\n{text}\n" if text.startswith(("def ", "class ", "@")) else text for text in texts]
        return "\n".join(spaced).strip()


@dataclass
class QuestionBuilder:
    """A question while its cells are being read."""

    label: str
    prose: list[str] = field(default_factory=list)
    solutions: list[str] = field(default_factory=list)
    starters: list[str] = field(default_factory=list)
    tests: list[SourceTest] = field(default_factory=list)
    account: Account = field(default_factory=Account)
    own: set[ast.stmt] = field(default_factory=set)
    # How many statements of the history had run when its first test did.
    horizon: int | None = None

    def add_answer(self, solution: str, starter: str, history: History) -> None:
        self.solutions.append(without_magics(solution))
        self.starters.append(without_magics(starter))
        if syntax.is_python(self.solutions[-1]):
            before = len(history.statements)
            history.add(solution, is_answer=True)
            self.own.update(history.statements[before:])

    def add_test(self, test: SourceTest, history: History) -> None:
        self.tests.append(test)
        if self.horizon is None:
            self.horizon = len(history.statements)

    def definitions(self) -> list[str]:
        return [
            name for code in self.solutions if syntax.is_python(code) for name in syntax.defined(syntax.parse(code))
        ]

    def question(self, path: Path, history: History) -> Question:
        solution = "\n\n\n".join(self.solutions)
        own = syntax.parse(solution) if syntax.is_python(solution) else []
        definitions = syntax.defined(own)
        earlier = [each for each in history.statements[: self.horizon] if each not in self.own]
        helpers = needed_by(reads(*own) - set(definitions), earlier, definitions)
        if borrowed := binds(*(each for each in helpers if each in history.answers)):
            self.account.notes.append(f"the starter gives away `{'`, `'.join(sorted(borrowed))}`, an earlier answer")
        uses_numpy = any(ast.unparse(each) == "import numpy as np" for each in earlier)
        preamble = "import numpy as np\n" * uses_numpy + history.program(helpers)
        prompt = re.sub(r"(?m)\A\s*-{3,}\s*$", "", "\n\n".join(self.prose))
        headings = _HEADING.findall(re.sub(r"(?s)```.*?```", "", prompt))
        subject = definitions[0] if definitions else self.label
        return Question(
            name=f"{path.stem} {subject}",
            title=f"{headings[-1].strip('#* ')}: {subject}" if headings else subject,
            prompt=prompt,
            starter="\n\n\n".join([preamble.strip(), *self.starters]),
            solution="\n\n\n".join([preamble.strip(), solution]),
            definitions=definitions,
            tests=self.tests,
            origin=f"{path.name}, {self.label}",
            account=self.account,
        )
