"""Makes the exercises of a notebook. Questions that build on each other are parts of one."""

from dataclasses import dataclass
from pathlib import Path

from app.authoring.importing.notebooks import course_files, prompts
from app.authoring.importing.notebooks.building import Builder, Built, TooLarge
from app.authoring.importing.notebooks.preparation import Prepared
from app.authoring.importing.notebooks.reading import formats
from app.authoring.importing.notebooks.worksheet import Worksheet
from app.authoring.importing.questions import Account, Unconvertible
from graders import Grader

_MOST_PARTS = 26
_TITLE_CHARS = 80


@dataclass
class ImportedNotebook:
    # Its file's name, less the suffix.
    name: str
    title: str
    exercises: list[Built]
    account: Account

    @property
    def questions(self) -> int:
        return sum(len(each.questions) for each in self.exercises)

    @property
    def summary(self) -> str:
        whole = self.questions - sum(len(each.incomplete) for each in self.exercises)
        points = sum(each.points for each in self.exercises)
        return f"{whole} of {self.questions} questions came across whole. They all come to {round(points, 4):g} points."


def import_notebook(grader: Grader, path: Path, root: Path | None, scratch: Path) -> ImportedNotebook:
    """Raises UnreadableSource or Unconvertible. Some of the exercises' files are in the folder `scratch`."""
    folders = course_files.folders_of(path, root)
    try:
        sheet = formats.read(path, folders)
        if not sheet.questions:
            raise Unconvertible("it has no question that is tested or marked")
        if not any(question.points for question in sheet.questions):
            _give_points(sheet)
        title = next(iter(prompts.headings(sheet.cells())), " ".join(path.stem.split()) or "Notebook")[:_TITLE_CHARS]
        prepared = Prepared(grader, sheet, f"{path.name} ({sheet.tool})", folders, scratch)
        exercises = [each for run in _runs(prepared) for each in _built(prepared, run, title)]
    except RecursionError:
        raise Unconvertible("its code is nested too deeply") from None
    if any(question.tests for question in sheet.questions) and not any(each.tests for each in exercises):
        first = next(loss for each in exercises for loss in each.account.losses if "Staff mark" in loss)
        raise Unconvertible(f"none of its tests can run here. {first.rpartition('. Staff mark')[0]}")
    return ImportedNotebook(path.stem, title, exercises, sheet.account)


def _give_points(sheet: Worksheet) -> None:
    sheet.account.notes.append("the notebook gives no points at all, so each question now has 1")
    for question in sheet.questions:
        question.hand_points = None if question.tests else 1
        for test in question.tests:
            test.points = 1 / len(question.tests)


def _runs(prepared: Prepared) -> list[range]:
    """Cuts the questions, in their order, wherever none that follows rests on one that has gone before."""
    questions = prepared.sheet.questions
    # What staff mark is usually about the code above it.
    earliest = [
        min([index - (not question.tests), *(each for step in needed for each in step.rests_on)])
        for index, (question, needed) in enumerate(zip(questions, prepared.needed, strict=True))
    ]
    starts = [0]
    for index in range(1, len(questions)):
        if min(earliest[index:]) >= index and _has_points(prepared, starts[-1], index, len(questions)):
            starts.append(index)
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(questions)], strict=True)]


def _has_points(prepared: Prepared, start: int, cut: int, stop: int) -> bool:
    """Whether there are some on each side of the cut, since an exercise must be worth something."""
    questions = prepared.sheet.questions
    return all(any(each.points for each in side) for side in (questions[start:cut], questions[cut:stop]))


def _built(prepared: Prepared, run: range, title: str) -> list[Built]:
    questions = prepared.sheet.questions
    numbers = f"question {run.start + 1}" if len(run) == 1 else f"questions {run.start + 1} to {run.stop}"
    try:
        if len(run) > _MOST_PARTS:
            raise TooLarge("it has too many parts")
        return [Builder(prepared, run, title if len(run) == len(questions) else f"{title}, {numbers}").build()]
    except TooLarge as why:
        cuts = [each for each in run[1:] if _has_points(prepared, run.start, each, run.stop)]
        if not cuts:
            raise Unconvertible(f"{questions[run.start].name} cannot be an exercise: {why}") from None
        wanted = why.cut or (run.start + run.stop) // 2
        cut = min(cuts, key=lambda each: abs(each - wanted))
        return _built(prepared, range(run.start, cut), title) + _built(prepared, range(cut, run.stop), title)
