"""A version of the submission under study: how it fares on each input, and what its values show."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property

from graders.locate.budget import LEAST_RUN, Budget, cost_of_run
from graders.locate.edit_sites import EditSites
from graders.locate.experiments import NO_EDIT, Experiment, TryResult
from graders.locate.parser import Parser
from graders.locate.right_programs import RightPrograms
from graders.locate.survey import Survey
from graders.prepare.answers import Answer
from graders.prepare.launcher import Launcher
from graders.runner.code_records import Recording, SiteMap
from graders.runner.protocol import Record

_RECORDED_FAILING, _RECORDED_PASSING = 3, 1
_PANEL_FAILING, _PANEL_PASSING = 8, 6


@dataclass(frozen=True)
class SearchContext:
    """What every part of one search shares."""

    launcher: Launcher
    parser: Parser
    budget: Budget
    # The inputs on which variations are tried. Right programs' values exist only where these are visible.
    answers: Sequence[Answer]
    right: RightPrograms | None

    def experiment(self, code: str) -> closing[Experiment]:
        return closing(Experiment(self.launcher, code, self.answers, self.budget))

    @contextmanager
    def study(self, source: str) -> Iterator["Subject"]:
        site_map = self.parser.site_map(source)
        with self.experiment(site_map.code) as experiment:
            yield Subject(self, site_map, experiment)


class Subject:
    def __init__(self, search: SearchContext, site_map: SiteMap, experiment: Experiment) -> None:
        self.search, self.site_map, self.experiment = search, site_map, experiment
        # The usual cost of one run, and the most work on each recorded case, once the survey has shown them.
        self.work: tuple[int, dict[int, int]] = (LEAST_RUN, {})

    @cached_property
    def results(self) -> list[TryResult]:
        return self.experiment.try_edits([(case, NO_EDIT) for case in range(len(self.search.answers))])

    @cached_property
    def failing(self) -> list[int]:
        """A run that seems endless may only be long, so such cases count only where no other fails."""
        ended = [case for case, result in enumerate(self.results) if result in ("wrong", "stopped")]
        return ended or [case for case, result in enumerate(self.results) if result == "endless"]

    @cached_property
    def recorded_cases(self) -> list[int]:
        return self._sample(_RECORDED_FAILING, _RECORDED_PASSING)

    @cached_property
    def panel(self) -> list[int]:
        """The cases on which a variation is tried before it is worth a whole grading."""
        return list(dict.fromkeys([*self.recorded_cases, *self._sample(_PANEL_FAILING, _PANEL_PASSING)]))

    @property
    def rounds(self) -> list[list[int]]:
        """The panel in growing parts, since nearly all variations fall at its first case."""
        return [self.panel[:1], self.panel[1:3], self.panel[3:]]

    @cached_property
    def survey(self) -> Survey:
        cases, right = self.recorded_cases, self.search.right
        survey = self.survey_on(cases)
        own = {case: each.work for case, each in survey.recordings.items() if each.has_returned}
        most = {case: 2 * max(own.get(case, 0), right.most_work(case)) for case in cases if right}
        self.work = (min((cost_of_run(survey.recordings[case]) for case in own), default=LEAST_RUN), most)
        self.experiment.expect_work(*self.work)
        return survey

    @cached_property
    def edit_sites(self) -> EditSites:
        return EditSites(self.survey)

    def survey_on(self, cases: list[int]) -> Survey:
        if self.search.right:
            self.search.right.record(cases)
        return Survey(self.site_map, self.recordings(cases), self.search.right)

    def recordings(self, cases: list[int]) -> dict[int, Recording]:
        return dict(zip(cases, self.experiment.record([Record(case) for case in cases]), strict=True))

    def _sample(self, failing: int, passing: int) -> list[int]:
        rest = [case for case, result in enumerate(self.results) if result == "right"]
        return [*_spread(self.failing, failing), *_spread(rest, passing)]


def _spread(cases: list[int], count: int) -> list[int]:
    """Evenly from the whole list, the smaller first. Its very smallest inputs hide too many faults."""
    return list(dict.fromkeys(cases[len(cases) * (at + 1) // (count + 1)] for at in range(count) if cases))
