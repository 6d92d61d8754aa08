"""Finds the one statement that runs on exactly the inputs that fail."""

from graders.locate.subject import Subject
from graders.locate.survey import Survey
from graders.runner.code_records import CodeSite

_FEWEST_PASSING = 3


def only_on_failing(subject: Subject) -> CodeSite | None:
    """Nothing if there are several, since nothing here tells them apart."""
    passing = [case for case, result in enumerate(subject.results) if result == "right"]
    failing = subject.failing
    if len(passing) < _FEWEST_PASSING or any(subject.results[case] != "wrong" for case in failing):
        return None
    survey = Survey(subject.site_map, subject.recordings([*failing, *passing]), None)
    steps = [step for step in survey.steps if set(survey.series.get(step, ())) == set(failing)]
    sites = [survey.sites[step] for step in steps if not survey.is_parameter(step)]
    return sites[0] if len({site.statement for site in sites}) == 1 else None
