"""Finds the earliest value that, replaced by one of a right program's, makes a submission right."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import NamedTuple

from graders.locate.experiments import Experiment
from graders.locate.right_programs import Donor
from graders.locate.subject import Subject
from graders.runner.code_records import SiteValues


class Transplant(NamedTuple):
    # The site of the step, and of the smallest part of its expression where a transplant works too.
    step: int
    part: int
    # Steps before it that may be at fault instead.
    suspects: list[int]
    # Whether all that it is made from is shown to be right.
    is_first: bool


def earliest(subject: Subject) -> Transplant | None:
    survey, right = subject.survey, subject.search.right
    if right is None:
        return None
    right.record(subject.panel)
    donors = right.donors(subject.panel)
    # A value that depends on no variable, such as an empty list, could be given the answer itself.
    steps = [site for site in survey.steps if survey.sites[site].reads and not survey.is_parameter(site)]
    # A process of its own, since it is given answers.
    with subject.search.experiment(subject.site_map.code) as experiment:
        experiment.expect_work(*subject.work)
        step = next(_mended(experiment, subject, donors, filter(survey.is_in_doubt, steps)), None)
        if step is None:
            return None
        part = next(_mended(experiment, subject, donors, survey.unmatched_parts(step)), step)
        upstream = survey.upstream(part)
        # A value can be one that right programs compute, and yet not the one that is needed here.
        matched = [site for site in upstream if site in steps and not survey.is_in_doubt(site)]
        suspects = {*filter(survey.is_in_doubt, upstream), *_mended(experiment, subject, donors, matched)}
    is_first = not suspects and survey.has_right_sources(step)
    return Transplant(step, part, [site for site in upstream if site in suspects], is_first)


def _mended(experiment: Experiment, subject: Subject, donors: list[Donor], sites: Iterable[int]) -> Iterator[int]:
    for site in sites:
        fitting = [_values(donor) for donor in donors if _fits(subject, site, donor)]
        for cases in subject.rounds:
            outcomes = experiment.try_transplants([(case, site, each[case]) for each in fitting for case in cases])
            size = len(cases)
            fitting = [each for at, each in enumerate(fitting) if set(outcomes[at * size :][:size]) <= {"right"}]
        if fitting:
            yield site


def _values(donor: Donor) -> dict[int, list[bytes]]:
    return {case: (series and series.values) or [] for case, series in donor.items()}


def _fits(subject: Subject, site: int, donor: Donor) -> bool:
    """Whether the donor ran as often as the site, where the run went to its end, and gives a like value.

    On an input that passes, the site's shape has been seen to do. Most donors are ruled out by that, without a run.
    """
    survey = subject.survey

    def fits(case: int, own: SiteValues) -> bool:
        given = donor[case]
        if given is None or given.count != own.count:
            return not survey.recordings[case].has_returned
        return case in subject.failing or given.shape == own.shape or "list" in (given.kind, own.kind)

    return survey.sites[site].role == "control" or all(starmap(fits, survey.series.get(site, {}).items()))
