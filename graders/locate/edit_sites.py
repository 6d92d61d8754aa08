"""Where an edit stands among a submission's expressions, and what their values say of it."""

from collections import defaultdict
from functools import cached_property

from graders.locate.survey import Survey
from graders.runner.code_records import Edit


class EditSites:
    def __init__(self, survey: Survey) -> None:
        self.sites, self._survey = survey.sites, survey
        self._sites_around: dict[tuple[int, int], list[int]] = {}
        self._values_by_statement: dict[int, list[int]] = defaultdict(list)
        for index, each in enumerate(self.sites):
            if each.role != "changed":
                self._values_by_statement[each.statement].append(index)

    def suits(self, edit: Edit) -> bool:
        """Whether the edit makes sense for the kind of value that its expression has, where that is known."""
        kinds = self._kinds.get((edit.start, edit.end))
        return not edit.needs or kinds is None or not kinds.isdisjoint(edit.needs)

    def outermost_site(self, edit: Edit) -> int | None:
        """The largest expression around an edit, short of a call that is made for its effect."""
        return next((site for site in self._around(edit) if self.sites[site].start != edit.statement), None)

    def is_whole_value(self, edit: Edit) -> bool:
        site = self.outermost_site(edit)
        return site is not None and (self.sites[site].start, self.sites[site].end) == (edit.start, edit.end)

    def is_inside_right_value(self, edit: Edit) -> bool:
        larger = (
            site
            for site in self._around(edit)
            if (self.sites[site].start, self.sites[site].end) != (edit.start, edit.end)
        )
        return any(map(self._survey.is_surely_computed, larger))

    def _around(self, edit: Edit) -> list[int]:
        """The expressions that hold an edit, the largest first."""
        span = (edit.start, edit.end)
        if span not in self._sites_around:
            sites = [(site, self.sites[site]) for site in self._values_by_statement[edit.statement]]
            around = [
                (each.end - each.start, site) for site, each in sites if each.start <= span[0] <= span[1] <= each.end
            ]
            self._sites_around[span] = [site for _, site in sorted(around, reverse=True)]
        return self._sites_around[span]

    @cached_property
    def _kinds(self) -> dict[tuple[int, int], set[str]]:
        return {
            (self.sites[site].start, self.sites[site].end): {each.kind for each in by_case.values()}
            for site, by_case in self._survey.series.items()
            if self.sites[site].role != "changed"
        }
