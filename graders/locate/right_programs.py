"""The intermediate values of an exercise's solution and alternatives on visible inputs."""

import math
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing

from graders.locate.budget import Budget
from graders.locate.experiments import Experiment
from graders.prepare.answers import Answer
from graders.prepare.launcher import Launcher
from graders.runner.code_records import SiteValues
from graders.runner.protocol import Record

_MOST_PROGRAMS = 8
_SLOWDOWN = 3
# A program's number, and a site in it.
_Origin = tuple[int, int]
# What one place in a right program computes, by case. None where it did not run.
Donor = dict[int, SiteValues | None]


class _Values:
    """What the right programs compute on one input."""

    def __init__(self, series: dict[_Origin, SiteValues], work: int) -> None:
        self.series, self.work = series, work
        self.by_last: dict[int, set[_Origin]] = defaultdict(set)
        self.by_first: dict[tuple[int, int], set[_Origin]] = defaultdict(set)
        self.firsts = {each.first for each in series.values()} - {0}
        for origin, each in series.items():
            self.by_last[each.last].add(origin)
            self.by_first[each.first, each.count].add(origin)


class RightPrograms:
    """Matches values against the right programs', recording each input once. A case is its place in `visible`."""

    def __init__(self, launcher: Launcher, visible: Sequence[Answer]) -> None:
        assert not any(answer.case.hidden for answer in visible)
        self.launcher, self.visible = launcher, visible
        self._recorded: dict[int, _Values] = {}
        self._lock = threading.Lock()

    def record(self, cases: Sequence[int]) -> None:
        spec = self.launcher.exercise.spec
        with self._lock:
            missing = [case for case in cases if case not in self._recorded]
            recordings = []
            for program in [spec.solution, *spec.alternatives][:_MOST_PROGRAMS] if missing else ():
                # Its own budget: a search must not depend on whether an earlier one has done this.
                unhurried = Experiment(
                    self.launcher, program, self.visible, Budget(math.inf), _SLOWDOWN * self.launcher.seconds
                )
                with closing(unhurried) as experiment:
                    recordings.append(experiment.record([Record(case, keeps_values=True) for case in missing]))
            for case, by_program in zip(missing, zip(*recordings, strict=True), strict=True):
                series = {(at, site): each for at, run in enumerate(by_program) for site, each in run.series.items()}
                self._recorded[case] = _Values(series, max(run.work for run in by_program))

    def most_work(self, case: int) -> int:
        return self._recorded[case].work

    def compute(self, by_case: Mapping[int, SiteValues], *, as_step: bool = False) -> bool:
        """Whether one place in a right program ends with the same value as these series, on each of their cases.

        With `as_step`, the place must be a whole statement, and not a part that a further operation still lacks.
        """
        found = [self._recorded[case].by_last.get(each.last, set()) for case, each in by_case.items() if each.last]
        if as_step and found:
            series = self._recorded[next(iter(by_case))].series
            found[0] = {origin for origin in found[0] if origin in series and series[origin].is_step}
        return len(found) == len(by_case) > 0 and bool(set.intersection(*found))

    def begin_like(self, by_case: Mapping[int, SiteValues]) -> bool:
        """Whether one place runs as often and starts with the same value: a fault in a loop spoils the later rounds."""
        found = [self._recorded[case].by_first.get((each.first, each.count), set()) for case, each in by_case.items()]
        return all(each.first for each in by_case.values()) and bool(found and set.intersection(*found))

    def begin_with(self, case: int, digest: int) -> bool:
        """Whether any place in a right program starts with this value."""
        return digest in self._recorded[case].firsts

    def donors(self, cases: Sequence[int]) -> list[Donor]:
        """Each distinct series of values that could be transplanted."""
        origins = dict.fromkeys(origin for case in cases for origin in self._recorded[case].series)
        found: dict[object, Donor] = {}
        for origin in origins:
            by_case = {case: self._recorded[case].series.get(origin) for case in cases}
            if all(each is None or each.values for each in by_case.values()):
                key = tuple(each and (each.first, each.last, each.count) for each in by_case.values())
                found.setdefault(key, by_case)
        return list(found.values())
