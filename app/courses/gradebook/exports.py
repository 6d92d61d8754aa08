"""The gradebook as CSV: plain, and in files that Canvas and Moodle can import without harm.

Both take a blank cell as an order to erase the grade, and have no way to say "leave this one". So a file for them holds
no blank: assignments that different learners have grades in go in different files.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app import numbers
from app.courses.gradebook import export_layouts
from app.courses.gradebook.grades import Gradebook
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Member
from app.errors import Refusal
from app.storage.columns import now
from app.web.parameters import RowId
from app.web.spreadsheets import csv_text

Form = Literal["plain", "canvas", "moodle"]
# Moodle's import knows no excuse. There the blank is meant, and leaves the learner with no grade.
_EXCUSED = {"plain": "excused", "canvas": "EX", "moodle": ""}
Maximum = Annotated[float, Field(gt=0, le=1_000_000)]
Scale = Literal["percent", "points"] | Maximum


class Choice(BaseModel):
    """What to export."""

    form: Form = "plain"
    assignment: list[RowId] = Field(
        [], description="Ids. Without any, all; for an LMS, all whose results are not withheld."
    )
    section: RowId | None = Field(None, description="Only this section's learners.")
    scale: list[Scale] = Field(
        [], description="One for all assignments, or one for each. By default, per cent if plain and else points."
    )
    ungraded: Literal["omit", "zero"] = Field(
        "omit", description="For Canvas and Moodle, where a learner has no work and is not yet past due."
    )


@dataclass(frozen=True)
class File:
    members: list[Member]
    assignments: list[Assignment]


class Export:
    """A choice applied to a gradebook."""

    def __init__(self, book: Gradebook, choice: Choice) -> None:
        choice = choice.model_copy(
            update={"scale": choice.scale or ["percent" if choice.form == "plain" else "points"]}
        )
        self.book, self.choice = book, choice
        by_id = {each.id: each for each in book.assignments}
        # An LMS shows a grade to its learner at once.
        ids = choice.assignment or [
            id_
            for id_, each in by_id.items()
            if choice.form == "plain" or not (each.is_withheld or id_ in book.open_challenge_ids)
        ]
        if unknown := set(ids) - by_id.keys():
            raise Refusal(404, f"This course has no assignment {min(unknown)}.")
        if len(choice.scale) not in (1, len(ids)):
            raise Refusal(422, "Give one scale for all the assignments, or one for each.")
        self._scales = dict(zip(ids, choice.scale * len(ids), strict=False))
        self.assignments = [by_id[each] for each in self._scales]
        self.layout = export_layouts.BY_FORM[choice.form](book.members, book.assignments)
        self.files = self._files()

    def choice_for(self, file: File) -> Choice:
        """The choice that exports this one file alone."""
        ids = [each.id for each in file.assignments]
        scales = self.choice.scale if len(self.choice.scale) == 1 else [self._scales[each] for each in ids]
        return self.choice.model_copy(update={"assignment": ids, "scale": scales})

    def as_csv(self, file: File) -> str:
        return csv_text(self._rows(file))

    def awaits_verdict(self, member: Member, assignment: Assignment) -> bool:
        """Whether they have sent work that is still waiting, or that the grader failed on."""
        return not {"waiting", "grader error"}.isdisjoint(self.book.notes.get((member.id, assignment.id), ()))

    def _files(self) -> list[File]:
        """Splits the export into files without blanks.

        Those that are due come first, and then the fullest. An assignment that nobody has a grade in is in none.
        """
        if self.choice.form == "plain" or self.choice.ungraded == "zero":
            return [File(self.layout.members, self.assignments)]
        files: dict[tuple[int, ...], File] = {}
        for assignment in self.assignments:
            if graded := [each for each in self.layout.members if self._has_grade(each, assignment)]:
                files.setdefault(tuple(each.id for each in graded), File(graded, [])).assignments.append(assignment)
        return sorted(
            files.values(),
            key=lambda file: (all(map(is_upcoming, file.assignments)), -len(file.members) * len(file.assignments)),
        )

    def _has_grade(self, member: Member, assignment: Assignment) -> bool:
        """Whether a learner has a grade to export.

        No work is a zero only once it is past due. Before that, a zero would lower the learner's running total.
        """
        if (member.id, assignment.id) in self.book.cells or self.book.is_excused(member, assignment):
            return True
        return self.book.is_past_due(member, assignment) and not self.awaits_verdict(member, assignment)

    def _rows(self, file: File) -> Iterator[list[str]]:
        headings = self.layout.headings
        yield [*headings, *(self.layout.titles[each.id] for each in file.assignments)]
        if self.choice.form == "canvas":
            yield ["Points Possible", *[""] * (len(headings) - 1), *map(self._maximum, file.assignments)]
        for member in file.members:
            yield [*self.layout.identify(member), *(self._grade(member, each) for each in file.assignments)]

    def _maximum(self, assignment: Assignment) -> str:
        scale = self._scales[assignment.id]
        if scale == "points" and assignment.id in self.book.extra_credit_ids:
            return "0"
        return numbers.points(self.book.possible[assignment.id] if isinstance(scale, str) else scale)

    def _grade(self, member: Member, assignment: Assignment) -> str:
        scale = self._scales[assignment.id]
        if self.book.is_excused(member, assignment):
            return _EXCUSED[self.choice.form]
        if scale == "percent":
            # With the sign, Canvas works out the points from its own assignment's maximum.
            return numbers.short(self.book.percent(member, assignment)) + "%" * (self.choice.form == "canvas")
        cell = self.book.cells.get((member.id, assignment.id))
        points = cell.points if cell else 0
        return numbers.points(points if isinstance(scale, str) else points / self.book.possible[assignment.id] * scale)


def is_upcoming(assignment: Assignment) -> bool:
    return assignment.due_at is not None and assignment.due_at >= now()
