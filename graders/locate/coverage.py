"""Finds a place at which something happens on the inputs that fail, and on none that pass."""

from graders.locate.location import Location, Stretch
from graders.locate.subject import Subject
from graders.locate.survey import Survey

_FEWEST_PASSING = 3


def telling_place(subject: Subject) -> Location | None:
    passing = [case for case, result in enumerate(subject.results) if result == "right"]
    if any(subject.results[case] != "wrong" for case in subject.failing):
        return None  # The report has the line of the error.
    survey = Survey(subject.site_map, subject.recordings([*subject.failing, *passing]), None)
    return _float_error(survey, subject.failing, passing) or _branch(survey, subject.failing, passing)


def _float_error(survey: Survey, failing: list[int], passing: list[int]) -> Location | None:
    """The expression in which NumPy first overflows, divides by zero or makes a NaN, if it is always the same one."""
    sites = {survey.recordings[case].float_error for case in failing}
    harmless = {survey.recordings[case].float_error for case in passing}
    if len(sites) != 1 or (index := sites.pop()) is None or index in harmless or index not in survey.series:
        return None
    site = survey.sites[index]
    return Location("float_error", [Stretch(site.start, site.end)])


def _branch(survey: Survey, failing: list[int], passing: list[int]) -> Location | None:
    """The one statement that only failing inputs reach. Nothing here could tell several apart."""
    steps = [step for step in survey.steps if set(survey.series.get(step, ())) == set(failing)]
    sites = [survey.sites[step] for step in steps if not survey.is_parameter(step)]
    if len(passing) < _FEWEST_PASSING or len({site.statement for site in sites}) != 1:
        return None
    return Location("only_on_failing", [Stretch(sites[0].start, sites[0].end)])
