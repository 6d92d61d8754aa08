"""Searches for a few edits in a row, by following those that bring a submission nearer to right."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from graders.locate.repairs import Repairs, plainness
from graders.runner.code_records import CodeSite, Edit, SiteValues
from graders.runner.protocol import Record

_MOST_EDITS = 3
_MOST_ON_PANEL = 120
_LEADS_FOLLOWED = 3
_LEADS_OF_A_KIND = 2


def repair(repairs: Repairs, most: int = _MOST_EDITS) -> list[Edit]:
    """A few edits that mend it where `repairs` found no single one, each to the code that those before it leave."""
    search, code = repairs.subject.search, repairs.subject.site_map.code
    for rank, lead in enumerate(islice(_leads(repairs), _LEADS_FOLLOWED)):
        with search.study(lead.applied_to(code)) as subject:
            if subject.failing:
                rest = Repairs(subject, partial(_confirm_after, repairs, lead))
                if last := rest.likely():
                    return [lead, last]
                if most > 2 and rank == 0 and (others := repair(rest, most - 1)):
                    return [lead, *others]
    return []


def partial_repairs(repairs: Repairs) -> list[tuple[Edit, float]]:
    """Edits that spoil no case of the panel, with the share of its failing cases that each mends, the best first."""
    subject, tried = repairs.subject, repairs.tried
    failing = [case for case in subject.panel if case in subject.failing]
    passing = [case for case in subject.panel if case not in failing]
    edits = sorted((edit for edit in tried if "right" in tried[edit].values()), key=plainness)[:_MOST_ON_PANEL]
    for case in passing:
        repairs.try_on(edits, [case])
        edits = [edit for edit in edits if tried[edit][case] == "right"]
    repairs.try_on(edits, failing)
    shares = [(edit, sum(tried[edit][case] == "right" for case in failing) / len(failing)) for edit in edits]
    return sorted(shares, key=lambda each: -each[1])


def _confirm_after(repairs: Repairs, lead: Edit, edits: list[Edit]) -> bool:
    """An edit to what the lead wrote would make the two together no small change."""
    is_apart = edits[0].end <= lead.start or edits[0].start >= lead.start + len(lead.text)
    return is_apart and repairs.confirm([lead, *edits])


def _leads(repairs: Repairs) -> Iterator[Edit]:
    """Edits that mend some cases, or give a value that right programs compute, or get past an error."""
    seen = set()
    for find in (_mending_cases, _mending_values, _getting_further):
        for edit in find(repairs)[:_LEADS_OF_A_KIND]:
            if (edit.start, edit.end, edit.slip) not in seen:
                seen.add((edit.start, edit.end, edit.slip))
                yield edit


def _mending_cases(repairs: Repairs) -> list[Edit]:
    return [edit for edit, _ in partial_repairs(repairs)]


def _mending_values(repairs: Repairs) -> list[Edit]:
    survey = repairs.subject.survey
    sites = [survey.sites[step] for step in survey.frontier[:2] if survey.sites[step].role == "assigned"]
    return [edit for site in sites for edit in _giving_a_right_value(repairs, site)[:1]]


def _giving_a_right_value(repairs: Repairs, site: CodeSite) -> list[Edit]:
    subject, code = repairs.subject, repairs.subject.site_map.code
    right = subject.search.right
    inside = [edit for edit in repairs.tried if site.start <= edit.start and edit.end <= site.end]
    values: dict[Edit, dict[int, SiteValues]] = {edit: {} for edit in inside}

    def of_whole_site(edit: Edit) -> Edit:
        text = code[site.start : edit.start] + edit.text + code[edit.end : site.end]
        return replace(edit, start=site.start, end=site.end, text=text)

    for case in subject.recorded_cases:
        recordings = subject.experiment.record([Record(case, edit=of_whole_site(edit)) for edit in values])
        seen = zip(values.items(), recordings, strict=True)
        values = {edit: earlier | {case: each.series[0]} for (edit, earlier), each in seen if 0 in each.series}
        values = {edit: by_case for edit, by_case in values.items() if right and right.compute(by_case)}
    return sorted((edit for edit, by_case in values.items() if subject.survey.is_new(by_case)), key=plainness)


def _getting_further(repairs: Repairs) -> list[Edit]:
    first = repairs.subject.panel[0]
    edits = [edit for edit, by_case in repairs.tried.items() if by_case.get(first) == "wrong"]
    return sorted(edits, key=plainness) if repairs.subject.results[first] != "wrong" else []
