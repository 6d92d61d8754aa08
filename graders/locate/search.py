"""The search for one submission's fault: the cheapest and surest evidence first."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from graders.judge.results import CaseResult, judge
from graders.locate import coverage, places, several_faults, transplants
from graders.locate.budget import WHOLE_SEARCH, Budget, OutOfBudget
from graders.locate.experiments import QUICK_SECONDS
from graders.locate.location import Location, Stretch
from graders.locate.parser import Parser, Unsearchable
from graders.locate.repairs import UNLIKELY, Repairs
from graders.locate.right_programs import RightPrograms
from graders.locate.subject import SearchContext, Subject
from graders.locate.sweep import Sweep
from graders.locate.transplants import Transplant
from graders.prepare.answers import Answer
from graders.prepare.launcher import Launcher
from graders.runner.code_records import Edit

_T = TypeVar("_T")
_COST_OF_GRADING = 15_000
# The least and the most of the budget that a stage gets.
_Share = tuple[int, int]
_FIRST, _LONG, _SHORT, _LEFT_OVER = (0, 900_000), (700_000, 1_100_000), (200_000, 400_000), (0, WHOLE_SEARCH)
_LEAST_SHARE_MENDED = 0.7
_MOST_SUSPECTS = 2


def locate(
    launcher: Launcher,
    input_sets: Iterable[RightPrograms],
    tests: Sequence[Answer],
    source: str,
    is_cancelled: Callable[[], bool],
) -> Location | None:
    """Searches on the first set of visible inputs that the submission fails, and with none on `tests`.

    Those are the hidden cases that may have a say: none, where the exercise keeps them from giving a place.
    """
    budget, answers = Budget(WHOLE_SEARCH, is_cancelled), list(tests)
    with suppress(OutOfBudget, Unsearchable), launcher.start() as process:
        parser = Parser(process, tuple(launcher.exercise.spec.entrypoint), budget)
        for right in input_sets:
            answers = [*right.visible, *answers]
            with SearchContext(launcher, parser, budget, right.visible, right).study(source) as subject:
                if _really_fails(subject, source):
                    return _Locator(subject, source, answers).from_visible_cases()
        with SearchContext(launcher, parser, budget, tests, None).study(source) as subject:
            if _really_fails(subject, source):
                return _Locator(subject, source, answers).from_hidden_cases()
    return None


def _really_fails(subject: Subject, source: str) -> bool:
    """A variation runs without the code's surroundings and under a limit on lines, either of which can stop it."""
    if not subject.failing or "wrong" in subject.results:
        return bool(subject.failing)
    launcher, answer = subject.search.launcher, subject.search.answers[subject.panel[0]]
    with launcher.start() as process:
        outcomes = process.run([launcher.load(source), answer.call], QUICK_SECONDS)[1:]
    return not judge(launcher, [answer], outcomes)[0].is_right


class _Locator:
    def __init__(self, subject: Subject, source: str, answers: list[Answer]) -> None:
        self._subject, self._source, self._answers = subject, source, answers
        self._repairs = Repairs(subject, self._is_right_with)
        # Edits that fail only a hidden test.
        self._right_where_visible: list[Edit] = []

    def from_visible_cases(self) -> Location | None:
        if edit := self._stage(self._repairs.likely, _FIRST):
            return self._repaired([edit])
        transplant, survey = self._stage(lambda: transplants.earliest(self._subject)), self._subject.survey
        if transplant and transplant.is_first:
            edit = self._stage(Sweep(self._repairs, survey.statements([transplant.step])).repair)
            return self._repaired([edit]) if edit else self._transplanted(transplant)
        # Whatever comes after a transplant that works is right.
        statements = survey.statements_to_edit()
        if transplant:
            statements = survey.statements([transplant.step, *reversed(survey.upstream(transplant.step))])
        sweep = Sweep(self._repairs, statements)
        if edit := self._stage(sweep.repair, _LONG):
            return self._repaired([edit])
        if self._right_where_visible:
            return self._repaired(self._right_where_visible[:1])
        if edits := self._stage(lambda: several_faults.repair(self._repairs)):
            return self._repaired(edits)
        weaker = self._stage(self._partly_repaired) or self._stage(lambda: coverage.telling_place(self._subject))
        if edit := self._stage(sweep.repair, _LEFT_OVER):
            return self._repaired([edit])
        return weaker or (self._transplanted(transplant) if transplant else None)

    def from_hidden_cases(self) -> Location | None:
        """A hidden case may give away one place, and nothing of its values."""
        edit = self._stage(self._repairs.likely, _FIRST) or self._stage(
            Sweep(self._repairs, self._subject.survey.statements_to_edit()).repair, _LEFT_OVER
        )
        return self._repaired([edit]) if edit else self._stage(lambda: coverage.telling_place(self._subject))

    def _stage(self, find: Callable[[], _T], share: _Share = _SHORT) -> _T | None:
        """One way of looking, with its own share of the budget. It gives nothing if that runs out."""
        self._subject.search.budget.allow(*share)
        with suppress(OutOfBudget, Unsearchable):
            return find()
        return None

    def _is_right_with(self, edits: list[Edit]) -> bool:
        """A real grading, in a fresh process. Hidden cases may choose one place, and so have no say on several."""
        answers = [answer for answer in self._answers if len(edits) == 1 or not answer.case.hidden]
        results = self._graded(edits, answers)
        if not all(result.is_right for result in results):
            if len(edits) == 1 and all(result.is_right or result.case.hidden for result in results):
                self._right_where_visible += edits
            return False
        # One that drops the rounding would mend one function by spoiling another.
        unrounded = [result.answer for result in results if not result.passed]
        return not unrounded or not any(result.passed for result in self._graded([], unrounded))

    def _graded(self, edits: list[Edit], answers: list[Answer]) -> list[CaseResult]:
        launcher, budget = self._subject.search.launcher, self._subject.search.budget
        budget.spend(_COST_OF_GRADING)
        load = launcher.load(places.applied(edits, self._source))
        with launcher.begin(load, [answer.call for answer in answers]) as started:
            budget.note_cpu(started.process.cpu_seconds or launcher.seconds)
        return judge(launcher, answers, started.outcomes)

    def _repaired(self, edits: list[Edit]) -> Location:
        parser, survey = self._subject.search.parser, self._subject.survey
        if len(edits) == 1:
            edits = [self._stage(lambda: self._repairs.moved_earlier(edits[0])) or edits[0]]
        found = places.of_edits(edits, self._source)
        last = parser.tidied(places.applied(edits[:-1], self._subject.site_map.code), edits[-1])
        step = survey.step_at(edits[0].statement) if len(edits) == 1 else None
        edited = self._source[edits[0].start : edits[0].end]
        right_variables = [name for name in ([] if step is None else survey.right_variables(step)) if name != edited]
        return Location("repair", found, right_variables, places.applied([*edits[:-1], last], self._source))

    def _partly_repaired(self) -> Location | None:
        subject = self._subject
        every_case = [
            case for case, result in enumerate(subject.results) if result == "right" or case in subject.failing
        ]
        # One that adds or drops something can mend many inputs by chance, far from the fault.
        plain = [edit for edit, _ in several_faults.partial_repairs(self._repairs) if edit.slip not in UNLIKELY]
        for edit in plain[:3]:
            self._repairs.try_on([edit], every_case)
            failing = {case for case in every_case if self._repairs.tried[edit][case] != "right"}
            if failing <= set(subject.failing) and len(failing) < (1 - _LEAST_SHARE_MENDED) * len(subject.failing):
                return Location("partial_repair", places.of_edits([edit], self._source))
        return None

    def _transplanted(self, transplant: Transplant) -> Location | None:
        survey = self._subject.survey
        step, part = survey.sites[transplant.step], survey.sites[transplant.part]
        place = Stretch(part.start, part.end, step.name if step.role != "returned" else "")
        is_result = step.role == "returned" and transplant.part == transplant.step
        if transplant.is_first:
            return Location("first_value", [place], survey.right_variables(transplant.step), is_result=is_result)
        # That the result is off is no news, unless little before it is in doubt. Conditions seldom have a match.
        sites = (survey.sites[site] for site in transplant.suspects)
        suspects = {site.statement for site in sites if site.role != "control" and site.function == step.function}
        is_news = step.role != "returned" or len(suspects) <= _MOST_SUSPECTS
        return Location("off_by_here", [place], is_result=is_result) if is_news else None
