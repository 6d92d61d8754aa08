"""Searches for one small edit with which a submission gives the right value on every input."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from graders.locate.experiments import TryResult
from graders.locate.subject import Subject
from graders.locate.variables import Variables
from graders.runner.code_records import CodeSite, Edit, Slip

# Edits that put something else in place, those that put another variable there, and those that add a step or a term.
Family = Literal["swaps", "variables", "additions"]
_MOST_RANKED = 8
_AT_ONCE = 300
_FRONTIER = 3
# In a program with more statements than this, the budget may not reach to every edit.
_LONG = 20
_PLAIN_SLIPS = frozenset({"axis", "comparison", "condition", "copy", "order", "sign", "update"})
# Of two edits that mend a program equally well, one that only puts something else in place is the likelier slip.
UNLIKELY: dict[Slip, int] = {
    "missing_term": 2,
    "missing_step": 1,
    "stray_line": 1,
    "extra_term": 1,
    "extra_step": 1,
    "copy": 1,
}


class Repairs:
    """The search on one version of the submission. `confirm` says whether some edits pass a real grading."""

    def __init__(self, subject: Subject, confirm: Callable[[list[Edit]], bool]) -> None:
        self.subject, self.confirm = subject, confirm
        # How each edit that was tried fared, by case.
        self.tried: dict[Edit, dict[int, TryResult]] = {}
        self._listed: dict[tuple[int, bool], list[Edit]] = {}

    def likely(self) -> Edit | None:
        """Looks where the values first differ from right programs', and then for common slips anywhere."""
        survey = self.subject.survey
        frontier, everywhere = survey.statements(survey.frontier), survey.statements_to_edit()
        found = self.at(frontier[:_FRONTIER], "swaps", "variables")
        if found and found.slip in UNLIKELY and (step := survey.step_at(found.statement)) is not None:
            # It may only make up for a plainer slip in a value that looked right, such as an array of integers.
            earlier = self.at(survey.statements(survey.upstream(step)), "swaps")
            return earlier if earlier and earlier.slip not in UNLIKELY else found
        return (
            found
            or self.at(everywhere, "variables", only=self._names.is_likely_swap)
            or (self.at(everywhere, "swaps", only=_is_plain_slip) if len(set(everywhere)) > _LONG else None)
            or self.at(everywhere, "swaps")
            or self.at(frontier[:1], "additions")
            or self.at(everywhere, "variables")
        )

    def moved_earlier(self, edit: Edit) -> Edit:
        """A step that is missing around a variable may as well be missing where the variable is made.

        It is taken to be there, unless a right program also stops at that value.
        """
        survey = self.subject.survey
        step, text = survey.step_at(edit.statement), self.subject.site_map.code[edit.start : edit.end]
        made = survey.assignment_of(text, step) if step is not None and edit.needs else None
        if made is None or survey.is_named_alike(made):
            return edit
        return self.at([survey.sites[made].statement], "swaps", "additions") or edit

    def missing_last_step(self) -> Edit | None:
        """Looks for a step or term that a whole value in doubt lacks, which is far cheaper than trying its parts."""
        survey = self.subject.survey
        sites = (survey.sites[step] for step in survey.steps if survey.is_in_doubt(step))
        found = (self._around(site) for site in sites if site.role in ("assigned", "returned"))
        return next(filter(None, found), None)

    def _around(self, site: CodeSite) -> Edit | None:
        def is_wanted(edit: Edit) -> bool:
            is_whole = (edit.start, edit.end) == (site.start, site.end)
            return is_whole and (edit.slip != "missing_term" or self._names.adds_little_used(edit))

        return self.at([site.statement], "additions", only=is_wanted)

    def unlikely(self) -> Edit | None:
        """Looks for a missing step or term anywhere, which takes many times as long."""
        found = (self.at([each], "additions") for each in self.subject.survey.statements_to_edit())
        return next(filter(None, found), None)

    @cached_property
    def _names(self) -> Variables:
        return Variables(self.subject.site_map.code, self.subject.survey)

    def at(
        self, statements: list[int], *families: Family, only: Callable[[Edit], bool] = lambda _: True
    ) -> Edit | None:
        statements = list(dict.fromkeys(statements))
        edits = self._edits(statements, adding=False) if {"swaps", "variables"} & {*families} else []
        edits = [edit for edit in edits if _family(edit) in families]
        edits += self._edits(statements, adding=True) if "additions" in families else []
        edits = [edit for edit in edits if edit not in self.tried and only(edit)]
        found = (self._best_of(edits[start : start + _AT_ONCE]) for start in range(0, len(edits), _AT_ONCE))
        return next(filter(None, found), None)

    def _edits(self, statements: list[int], *, adding: bool) -> list[Edit]:
        subject = self.subject
        fresh = [each for each in statements if (each, adding) not in self._listed]
        self._listed |= {(each, adding): [] for each in fresh}
        for edit in filter(
            subject.survey.suits, subject.search.parser.edits(subject.site_map.code, fresh, adding=adding)
        ):
            self._listed[edit.statement, adding].append(edit)
        return [edit for each in statements for edit in self._listed[each, adding]]

    def _best_of(self, edits: list[Edit]) -> Edit | None:
        for cases in self.subject.rounds:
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


def _is_plain_slip(edit: Edit) -> bool:
    """These are frequent, and there are few to try."""
    return edit.slip in _PLAIN_SLIPS and not edit.needs


def _family(edit: Edit) -> Family:
    return "variables" if edit.slip == "variable" else "swaps"


def plainness(edit: Edit) -> tuple[int, ...]:
    """Sorts the likelier and smaller edits first. Another function, such as `max`, can do an index's job by chance."""
    growth = abs(len(edit.text) - (edit.end - edit.start))
    return UNLIKELY.get(edit.slip, 0), growth // 8, edit.statement, edit.slip == "function", edit.start
