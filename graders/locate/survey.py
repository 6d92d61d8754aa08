"""What a submission's own values show: which statements ran, and which of their values right programs compute too."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from graders.locate.right_programs import RightPrograms
from graders.runner.code_records import Recording, SiteMap, SiteValues

_MOST_NAMED = 3
_NAMES = re.compile(r"[\w, ]+")


class Survey:
    """Sites are named by their index in the site map, and statements by their offset.

    A *step* is a site that stands for a whole statement. A site is *matched* if a right program computes its value.
    """

    def __init__(self, site_map: SiteMap, recordings: Mapping[int, Recording], right: RightPrograms | None) -> None:
        self.sites, self.recordings = site_map.sites, recordings
        self._outline, self._right = site_map, right
        # By site, and then by case.
        self.series: dict[int, dict[int, SiteValues]] = {}
        for case, recording in recordings.items():
            for site in (site for site in recording.series if 0 <= site < len(self.sites)):
                self.series.setdefault(site, {})[case] = recording.series[site]
        self.matched = {site for site, by_case in self.series.items() if right and right.compute(by_case)}
        self._sources: dict[int, set[int]] = {}
        self._steps_by_statement: dict[int, list[int]] = defaultdict(list)
        for index, each in enumerate(self.sites):
            if each.role != "part":
                self._steps_by_statement[each.statement].append(index)

    @cached_property
    def steps(self) -> list[int]:
        """The steps in the order in which they first had a value; then those that were reached and stopped."""
        finished = [site for site in self.series if self.sites[site].role != "part"]
        reached = (site for at in self.statements(self.series) for site in self._steps_by_statement[at])
        return list(dict.fromkeys([*finished, *reached]))

    @cached_property
    def frontier(self) -> list[int]:
        """The steps in doubt that use none in doubt before them. A value is likely to go wrong at one of these."""
        doubted = list(filter(self.is_in_doubt, self.steps))
        return [site for at, site in enumerate(doubted) if set(doubted[:at]).isdisjoint(self.upstream(site))]

    def last_return(self) -> list[int]:
        """The `return` that ended the run on the first case, if one did."""
        ran = [site for recording in list(self.recordings.values())[:1] for site in recording.series]
        return [site for site in ran[-1:] if site in self.series and self.sites[site].role == "returned"]

    def is_parameter(self, site: int) -> bool:
        return self.sites[site].statement == self.sites[site].function

    def is_in_doubt(self, step: int) -> bool:
        """A statement that changes variables goes by what it leaves in them, as far as that is plain data."""
        own = self.sites[step]
        changed = [each for each in self._steps_by_statement[own.statement] if self.sites[each].role == "changed"]
        deciding = [step] if own.role == "changed" else list(filter(self._is_plain, changed)) or [step]
        return not self.is_parameter(step) and any(self._is_plain(each) and not self._agrees(each) for each in deciding)

    def upstream(self, step: int) -> list[int]:
        """The other statements' steps whose values may reach this site, in the order of `steps`."""
        found, wanted = {step}, [step]
        for each in wanted:
            if each not in self._sources:
                self._sources[each] = {other for other in self.steps if self._feeds(other, each)}
            wanted += self._sources[each] - found
            found |= self._sources[each]
        own = self.sites[step].statement
        return [each for each in self.steps if each in found and self.sites[each].statement != own]

    def right_variables(self, step: int) -> list[str]:
        """The variables that lead up to a step, and hold a right program's value wherever they are set before it."""
        before = [site for site in self.upstream(step) if self.sites[site].role in ("assigned", "changed")]
        named = [site for site in before if self.sites[site].name and not self.is_parameter(site)]
        doubted = [step, *(site for site in named if not self.is_named_alike(site))]
        unsure = {self.sites[site].name for site in doubted}
        computed = (self.sites[site].name for site in named if self._is_informative(site))
        return list(dict.fromkeys(name for name in computed if name not in unsure))[-_MOST_NAMED:]

    def has_right_sources(self, step: int) -> bool:
        """Whether every value that a step is made from, in a helper's arguments too, is shown to be right.

        One that only starts like a right program's is not, nor a mere copy, which matches whatever it copies.
        """
        function = self.sites[step].function
        arguments = [site for site in self.series if self.is_parameter(site) and self.sites[site].function == function]
        sources = [site for site in self.upstream(step) if self.sites[site].role != "control"]
        steps = (self.sites[site] for each in self.statements(sources) for site in self._steps_by_statement[each])
        assigned = (each for each in steps if each.role == "assigned")
        has_copy = any(each.reads and _NAMES.fullmatch(self._outline.code, each.start, each.end) for each in assigned)
        return self.matched.issuperset([*arguments, *filter(self._is_plain, sources)]) and not has_copy

    def bare_variables(self, site: int) -> set[str]:
        """The variables that an expression gives just as they are, alone or as items of a tuple."""
        place = self.sites[site]
        return set(map(str.strip, self._outline.code[place.start : place.end].split(","))).intersection(place.reads)

    def is_named_alike(self, step: int) -> bool:
        """Whether a right program has a whole statement with this value. Only then is a variable said to be right."""
        return bool(self._right and self._right.compute(self.series.get(step, {}), as_step=True))

    def step_at(self, statement: int) -> int | None:
        return next(iter(self._steps_by_statement[statement]), None)

    def assignment_of(self, variable: str, step: int) -> int | None:
        """The last step before this one that gives the variable a value, unless it is a parameter."""
        steps = (each for each in reversed(self.upstream(step)) if self.sites[each].name == variable)
        return next((each for each in steps if not self.is_parameter(each)), None)

    def unmatched_parts(self, step: int) -> list[int]:
        """The parts of a step's expression that no right program computes, the smallest first."""
        statement = self.sites[step].statement
        parts = [
            site for site in self.series if (self.sites[site].statement, self.sites[site].role) == (statement, "part")
        ]
        return sorted(set(parts) - self.matched, key=lambda site: (self.sites[site].end - self.sites[site].start, site))

    def count_unmatched(self) -> int:
        return sum(site not in self.matched and self._is_plain(site) for site in self.series)

    def is_new(self, by_case: Mapping[int, SiteValues]) -> bool:
        """Whether no step of the submission has these values already."""
        return all(_lasts(self.series.get(site, {})) != _lasts(by_case) for site in self.steps)

    def statements(self, sites: Iterable[int]) -> list[int]:
        return list(dict.fromkeys(self.sites[site].statement for site in sites))

    def statements_to_edit(self) -> list[int]:
        """Those in doubt first. One that never ran cannot be at fault, unless a run was cut short before it."""
        was_cut_short = not all(each.has_returned for each in self.recordings.values())
        idle = set(self.statements(range(len(self.sites)))) - set(self.statements(self.series))
        rest = [each for each in self._outline.statements if was_cut_short or each not in idle]
        return [*self.statements(filter(self.is_in_doubt, self.steps)), *rest]

    def is_surely_computed(self, site: int) -> bool:
        """Whether a right program computes its value, and that differs too much between inputs to match by chance."""
        return site in self.matched and self._is_varied(site)

    def is_vouched_for(self, statement: int) -> bool:
        """Whether right programs compute this statement's value, and a later one that is made from it."""
        return statement in self._vouched_for

    @cached_property
    def _vouched_for(self) -> set[int]:
        right = (step for step in self.steps if step in self.matched and self._is_informative(step))
        sources = {source for step in right for source in self.upstream(step)} & self.matched
        # A condition can be right for what comes of it here, and wrong for what else it lets through.
        return {self.sites[each].statement for each in sources if self.sites[each].role in ("assigned", "returned")}

    def _is_informative(self, step: int) -> bool:
        """Whether its being matched shows anything. A constant, a copy or a small count can match by chance."""
        by_case = self.series.get(step, {})
        others = (self.series.get(each, {}) for each in self.steps if self.sites[each].name != self.sites[step].name)
        return self._is_varied(step) and _lasts(by_case) not in map(_lasts, others)

    def _is_varied(self, site: int) -> bool:
        return len({each.last for each in self.series.get(site, {}).values()}) >= min(len(self.recordings), 3) > 1

    def _is_plain(self, site: int) -> bool:
        """Whether its value could be matched, as a function or an object cannot. One that stopped is taken to be."""
        return site not in self.series or any(each.last for each in self.series[site].values())

    def _agrees(self, site: int) -> bool:
        return site in self.matched or bool(self._right and self._right.begin_like(self.series.get(site, {})))

    def _feeds(self, source: int, target: int) -> bool:
        first, second = self.sites[source], self.sites[target]
        is_read = first.name in second.reads
        if first.function != second.function:
            return is_read and not self.is_parameter(source)
        repeats = any(each.count > 1 for each in self.series.get(source, {}).values())
        is_earlier = first.statement < second.statement or (repeats and second.role != "returned")
        return is_earlier and (first.role == "control" or (is_read and first.role != "returned"))


def _lasts(by_case: Mapping[int, SiteValues]) -> dict[int, int]:
    return {case: each.last for case, each in by_case.items()}
