"""Which of a submission's variables are easily taken for one another, or left out."""

import re
from collections import Counter, defaultdict

from graders.locate.survey import Survey
from graders.runner.code_records import Edit

_LITTLE_USED = 1


class Variables:
    def __init__(self, code: str, survey: Survey) -> None:
        self._code = code
        self._made_from: dict[str, set[str]] = defaultdict(set)
        self._kinds: dict[str, set[str]] = defaultdict(set)
        self._uses = Counter(name for site in survey.sites if site.role != "part" for name in site.reads)
        for index, site in enumerate(survey.sites):
            if site.name and site.role in ("assigned", "changed"):
                self._made_from[site.name].update(site.reads)
                self._kinds[site.name].update(each.kind for each in survey.series.get(index, {}).values())

    def is_likely_swap(self, edit: Edit) -> bool:
        """Whether it puts in a variable of the same kind that goes unused, or that is made from or like the old one."""
        old, new = self._code[edit.start : edit.end], edit.text
        sources = self._made_from[new]
        is_related = not self._uses[new] or old in sources or len(sources & self._made_from[old]) > len(sources) / 2
        return (
            edit.slip == "variable" and is_related and bool(self._kinds.get(old, set()) & self._kinds.get(new, set()))
        )

    def adds_little_used(self, edit: Edit) -> bool:
        """Whether it adds a variable, and one that the program has had little use for."""
        added = edit.text.replace(self._code[edit.start : edit.end], "")
        used = [self._uses[name] for name in re.findall(r"[\w.]+", added) if name in self._kinds]
        return bool(used) and max(used) <= _LITTLE_USED
