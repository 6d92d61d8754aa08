"""Searches for one small edit with which a submission gives the right value on every input."""

from collections.abc import Callable

from graders.locate.experiments import TryResult
from graders.locate.subject import Subject
from graders.runner.locating.records import Edit, Slip

_MOST_RANKED = 10
# Of two edits that mend a program equally well, one that only puts something else in place is the likelier slip.
_UNLIKELY: dict[Slip, int] = {"missing_term": 2, "missing_step": 1, "stray_line": 1, "extra_term": 1, "extra_step": 1}


class Repairs:
    """The search on one version of the submission. `confirm` says whether some edits pass a real grading."""

    def __init__(self, subject: Subject, confirm: Callable[[list[Edit]], bool]) -> None:
        self.subject, self.confirm = subject, confirm
        # How each edit that was tried fared, by case.
        self.tried: dict[Edit, dict[int, TryResult]] = {}
        self._searched: set[tuple[int, bool]] = set()

    def likely(self) -> Edit | None:
        """Looks where the values first differ from right programs', and then for common slips anywhere."""
        survey = self.subject.survey
        frontier = survey.statements(survey.frontier)
        return (
            self.at(frontier, adding=False)
            or self.at(survey.statements_to_edit(), adding=False)
            or self.at(frontier[:2], adding=True)
        )

    def unlikely(self) -> Edit | None:
        """Looks for a missing step or term anywhere, which takes many times as long."""
        found = (self.at([each], adding=True) for each in self.subject.survey.statements_to_edit())
        return next(filter(None, found), None)

    def at(self, statements: list[int], *, adding: bool) -> Edit | None:
        subject = self.subject
        fresh = [each for each in dict.fromkeys(statements) if (each, adding) not in self._searched]
        self._searched.update((each, adding) for each in fresh)
        edits = list(
            filter(subject.survey.suits, subject.search.parser.edits(subject.site_map.code, fresh, adding=adding))
        )
        for cases in subject.rounds:
            self.try_on(edits, cases)
            edits = [edit for edit in edits if all(self.tried[edit][case] == "right" for case in cases)]
        ranked = self._ranked(sorted(edits, key=plainness)[:_MOST_RANKED])
        return next((edit for edit in ranked if self.confirm([edit])), None)

    def try_on(self, edits: list[Edit], cases: list[int]) -> None:
        tries = [(case, edit) for edit in edits for case in cases if case not in self.tried.get(edit, ())]
        for (case, edit), result in zip(tries, self.subject.experiment.try_edits(tries), strict=True):
            self.tried.setdefault(edit, {})[case] = result

    def _ranked(self, edits: list[Edit]) -> list[Edit]:
        """A second fault can cancel the first. The true repair leaves the fewest values that no right program has."""
        subject = self.subject

        def unmatched(edit: Edit) -> int:
            with subject.search.study(edit.applied_to(subject.site_map.code)) as repaired:
                return repaired.survey_on(subject.recorded_cases[:2]).count_unmatched()

        return sorted(edits, key=unmatched) if len({edit.statement for edit in edits}) > 1 else edits


def plainness(edit: Edit) -> tuple[int, int, int]:
    """Sorts the likelier and smaller edits first."""
    return _UNLIKELY.get(edit.slip, 0), abs(len(edit.text) - (edit.end - edit.start)) // 8, edit.start
