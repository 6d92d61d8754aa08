"""Sifts edits by the value that each gives where it is made, which costs about a tenth of trying it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from graders.locate.subject import Subject
from graders.runner.code_records import Edit, Preview

_MOST_VISITS = 4


class Effect(NamedTuple):
    """What an edit does to its statement's value on one case. The defaults say that it is not known."""

    stops: bool = False
    # Equal for edits that give the same values.
    likeness: tuple[int, int] | None = None
    # Whether those are all of the statement's values, so that edits that are alike must fare alike.
    is_whole: bool = False
    changes_nothing: bool = False
    keeps_shape: bool = True
    # A right program computes the new value, and the submission did not.
    is_wanted: bool = False


class Screen:
    def __init__(self, subject: Subject, case: int) -> None:
        self._subject, self._case = subject, case
        self._effects: dict[Edit, Effect] = {}

    def effects(self, edits: list[Edit]) -> list[Effect]:
        by_site: dict[int | None, list[Edit]] = defaultdict(list)
        for edit in edits:
            if edit not in self._effects:
                by_site[self._subject.edit_sites.outermost_site(edit)].append(edit)
        for site, inside in by_site.items():
            self._effects |= dict.fromkeys(inside, Effect())
            if site is not None:
                self._effects |= self._previewed(site, inside)
        return [self._effects[edit] for edit in edits]

    def _previewed(self, site: int, edits: list[Edit]) -> Iterable[tuple[Edit, Effect]]:
        survey, right = self._subject.survey, self._subject.search.right
        series = survey.series.get(site, {}).get(self._case)
        count = series.count if series else 1
        visits = sorted({1 + (count - 1) * at // (_MOST_VISITS - 1) for at in range(_MOST_VISITS)})
        place = survey.sites[site]
        previews = self._subject.experiment.preview(self._case, place.start, place.end, edits, visits)
        if not previews or (series and previews[0].stops):
            return ()
        is_whole = count == 1 and series is not None
        own = {by_case[self._case].first for by_case in survey.series.values() if self._case in by_case}
        digests = {each.fingerprint: each.digest for each in previews if each.digest}

        def effect(preview: Preview) -> Effect:
            if preview.stops or not preview.fingerprint:
                return Effect(stops=preview.stops)
            digest = digests.get(preview.fingerprint, 0)
            return Effect(
                likeness=(site, preview.fingerprint),
                is_whole=is_whole,
                changes_nothing=preview.fingerprint == previews[0].fingerprint and not previews[0].stops,
                keeps_shape=preview.keeps_shape or previews[0].stops,
                is_wanted=bool(right and digest not in own and right.begin_with(self._case, digest)),
            )

        return zip(edits, map(effect, previews[1:]), strict=True)
