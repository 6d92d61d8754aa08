"""Searches for one small edit with which a submission gives the right value on every input."""

from collections.abc import Callable
from functools import cached_property

from graders.locate.experiments import TryResult
from graders.locate.screening import Screen
from graders.locate.subject import Subject
from graders.locate.variables import Variables
from graders.runner.code_records import Edit, Slip

_MOST_RANKED = 8
_AT_ONCE = 300
_FRONTIER = 3
# In a program with more statements than this, the budget may not reach to every edit.
_LONG = 20
_PLAIN_SLIPS = frozenset({"axis", "comparison", "condition", "copy", "order", "sign", "update"})
# These can differ from an edit with the same value, in whether it is shared with a variable.
_MAY_COPY = frozenset({"copy", "container", "function", "extra_step"})
# Of two edits that mend a program equally well, one that only puts something else in place is the likelier slip.
UNLIKELY: dict[Slip, int] = {
    "missing_term": 2,
    "missing_update": 2,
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
        self._listed: dict[tuple[int, int], list[Edit]] = {}
        self._stand_ins: dict[tuple[int, int], Edit] = {}

    def likely(self) -> Edit | None:
        """Looks where the values first differ from right programs', and then for common slips anywhere."""
        survey = self.subject.survey
        frontier, everywhere = survey.statements(survey.frontier), survey.statements_to_edit()
        # A result that right programs compute on their way to the answer lacks only a last step.
        unfinished = survey.statements(filter(survey.is_surely_computed, survey.last_return()))
        if found := self.at(unfinished, 0, 1, 2, only=self.subject.edit_sites.is_whole_value):
            return found
        found = self.at(frontier[:_FRONTIER], 0)
        if found and found.slip in UNLIKELY and (step := survey.step_at(found.statement)) is not None:
            # It may only make up for a plainer slip in a value that looked right, such as an array of integers.
            earlier = self.at(survey.statements(survey.upstream(step)), 0, only=_keeps_variables)
            return earlier if earlier and earlier.slip not in UNLIKELY else found
        return (
            found
            or self.at(everywhere, 0, only=self.variables.is_likely_swap)
            or (self.at(everywhere, 0, only=_is_plain_slip) if len(set(everywhere)) > _LONG else None)
            or self.at(everywhere, 0, only=_keeps_variables)
            or self.at(frontier[:1], 1, 2)
            or self.at(everywhere, 0)
        )

    def moved_earlier(self, edit: Edit) -> Edit:
        """A step that is missing around a variable may as well be missing where the variable is made.

        It is taken to be there, unless a right program also stops at that value.
        """
        survey = self.subject.survey
        step, text = survey.step_at(edit.statement), self.subject.site_map.code[edit.start : edit.end]
        # A bound is one out where it is used, and a result lacks its last step where it is returned.
        is_returned = step is not None and survey.sites[step].role == "returned" and text in survey.bare_variables(step)
        is_for_this_line = (edit.slip == "off_by_one") != is_returned
        made = survey.assignment_of(text, step) if step is not None and edit.needs and not is_for_this_line else None
        if made is None or survey.is_named_alike(made):
            return edit
        if edit.slip == "shape":
            return self.at([survey.sites[made].statement], 0, only=lambda each: "keepdims" in each.text) or edit
        return self.at([survey.sites[made].statement], 0, 1, 2, 3) or edit

    @cached_property
    def variables(self) -> Variables:
        return Variables(self.subject.site_map.code, self.subject.survey)

    @cached_property
    def screen(self) -> Screen:
        return Screen(self.subject, self.subject.panel[0])

    def at(self, statements: list[int], *rarities: int, only: Callable[[Edit], bool] = lambda _: True) -> Edit | None:
        return self.first_of([edit for rarity in rarities for edit in self.edits(statements, rarity) if only(edit)])

    def edits(self, statements: list[int], rarity: int) -> list[Edit]:
        subject, statements = self.subject, list(dict.fromkeys(statements))
        fresh = [each for each in statements if (each, rarity) not in self._listed]
        listed = subject.search.parser.edits(subject.site_map.code, fresh, rarity)
        self._listed |= {(each, rarity): [] for each in fresh}
        for edit in filter(subject.edit_sites.suits, listed):
            self._listed[edit.statement, rarity].append(edit)
        return [edit for each in statements for edit in self._listed[each, rarity]]

    def first_of(self, edits: list[Edit]) -> Edit | None:
        """The best repair in the first batch of these edits that has one."""
        edits = [edit for edit in dict.fromkeys(edits) if edit not in self.tried]
        found = (self._best_of(edits[start : start + _AT_ONCE]) for start in range(0, len(edits), _AT_ONCE))
        return next(filter(None, found), None)

    def _best_of(self, edits: list[Edit]) -> Edit | None:
        self._try_on_first_case(edits)
        for cases in self.subject.rounds:
            self.try_on(edits, cases)
            edits = [edit for edit in edits if all(self.tried[edit][case] == "right" for case in cases)]
        ranked = self._ranked(sorted(edits, key=plainness)[:_MOST_RANKED])
        return next((edit for edit in ranked if self.confirm([edit])), None)

    def _try_on_first_case(self, edits: list[Edit]) -> None:
        """Runs only those whose result the screen cannot tell: one of each kind that gives the same value."""
        case, stand_ins = self.subject.panel[0], {}
        for edit, effect in zip(edits, self.screen.effects(edits), strict=True):
            if effect.stops:
                self.tried[edit] = {case: "stopped"}
            elif effect.likeness and effect.is_whole and edit.slip not in _MAY_COPY:
                stand_ins[edit] = self._stand_ins.setdefault(effect.likeness, edit)
            else:
                stand_ins[edit] = edit
        self.try_on(list(dict.fromkeys(stand_ins.values())), [case])
        self.tried |= {edit: {case: self.tried[other][case]} for edit, other in stand_ins.items() if edit != other}

    def try_on(self, edits: list[Edit], cases: list[int]) -> None:
        tries = [(case, edit) for edit in edits for case in cases if case not in self.tried.get(edit, ())]
        for (case, edit), result in zip(tries, self.subject.experiment.try_edits(tries), strict=True):
            self.tried.setdefault(edit, {})[case] = result

    def _ranked(self, edits: list[Edit]) -> list[Edit]:
        """A second fault can cancel the first. The true repair leaves the fewest values that no right program has."""
        subject = self.subject

        def unmatched(edit: Edit) -> tuple[bool, int]:
            with subject.search.study(edit.applied_to(subject.site_map.code)) as repaired:
                count = repaired.survey_on(subject.recorded_cases[:2]).count_unmatched()
            return subject.survey.is_vouched_for(edit.statement), count

        return sorted(edits, key=unmatched) if len({edit.statement for edit in edits}) > 1 else edits


def _is_plain_slip(edit: Edit) -> bool:
    """These are frequent, and there are few to try."""
    return edit.slip in _PLAIN_SLIPS and not edit.needs


def _keeps_variables(edit: Edit) -> bool:
    return edit.slip != "variable"


def plainness(edit: Edit) -> tuple[int, ...]:
    """Sorts the likelier and smaller edits first. Another function, such as `max`, can do an index's job by chance."""
    growth = abs(len(edit.text) - (edit.end - edit.start))
    return UNLIKELY.get(edit.slip, 0), growth // 8, edit.statement, edit.slip == "function", edit.start
