"""Searches a whole submission for one edit that mends it, the likeliest edits first, for as long as it is let."""

from collections import defaultdict
from collections.abc import Collection

from graders.locate.repairs import Repairs
from graders.locate.screening import Effect, Screen
from graders.runner.code_records import RARITIES, Edit

# An edit's rank says how unlikely it is: its rarity, and these. It is screened this many ranks before its turn.
_LEAD = 2
_VOUCHED_FOR = 3
_INSIDE_A_RIGHT_VALUE = 2
_SEEMS_IDLE = 2
_OTHER_SHAPE = 1
_LAST_RANK = 7


class Sweep:
    """It can be resumed: a rank that was cut short by the budget is taken up again."""

    def __init__(self, repairs: Repairs, statements: Collection[int]) -> None:
        subject = repairs.subject
        self._repairs, self._sites = repairs, subject.edit_sites
        self._statements = {each: _VOUCHED_FOR * subject.survey.is_vouched_for(each) for each in statements}
        self._waiting: dict[int, list[Edit]] = defaultdict(list)
        self._screened: set[tuple[int, int]] = set()
        self._seen: set[tuple[int, int]] = set()
        self._rank = 0
        self._on_passing = [Screen(subject, case) for case in subject.recorded_cases if case not in subject.failing]

    def repair(self) -> Edit | None:
        while self._rank <= _LAST_RANK:
            if found := self._repairs.first_of(self._waiting[self._rank]):
                return found
            for statement, doubt in self._statements.items():
                rarity = self._rank - doubt
                if rarity in RARITIES and (statement, rarity) not in self._screened:
                    wanted = self._screen(self._repairs.edits([statement], rarity))
                    self._screened.add((statement, rarity))
                    if found := self._repairs.first_of(wanted):
                        return found
            self._rank += 1
        return None

    def _screen(self, edits: list[Edit]) -> list[Edit]:
        """Gives each edit its turn, and returns those that are worth trying at once."""
        edits = [edit for edit in edits if edit not in self._repairs.tried]
        wanted, changing = [], []
        for edit, effect in zip(edits, self._repairs.screen.effects(edits), strict=True):
            if effect.is_wanted:
                wanted.append(edit)
            if not effect.stops:
                self._waiting[self._rank + max(1, self._delay(edit, effect))].append(edit)
            if effect.likeness and not effect.changes_nothing:
                changing.append(edit)
        # Where the submission is right, the edit that mends it seldom changes any value.
        for screen in self._on_passing:
            wanted += [
                edit for edit, each in zip(changing, screen.effects(changing), strict=True) if each.changes_nothing
            ]
        return wanted

    def _delay(self, edit: Edit, effect: Effect) -> int:
        # In a loop only some rounds are seen, so an edit that seems to do nothing new may still be the one.
        seems_idle = not effect.is_whole and (effect.changes_nothing or effect.likeness in self._seen)
        if effect.likeness:
            self._seen.add(effect.likeness)
        return (
            _LEAD
            + _SEEMS_IDLE * seems_idle
            + _OTHER_SHAPE * (not effect.keeps_shape)
            + _INSIDE_A_RIGHT_VALUE * self._sites.is_inside_right_value(edit)
            - self._repairs.variables.adds_little_used(edit)
            - self._sites.is_whole_value(edit)
        )
