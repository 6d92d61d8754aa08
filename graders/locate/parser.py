"""Parses submissions in a sandbox process that never runs one."""

from typing import TypeVar

import msgspec

from graders.locate.budget import Budget
from graders.runner.code_records import Edit, SiteMap
from graders.runner.protocol import ListEdits, Parse, Step, Tidy
from graders.sandbox.process import Process
from graders.values import codec

_T = TypeVar("_T")
_SECONDS = 2
_MOST_EDITS = 6000
# Following the flow of values takes the deciding process a time that grows with the cube of these.
_MOST_STEPS = 150
_MOST_SITES = 2000


class Unsearchable(Exception):
    """The code does not compile, or is too deep or too large to work on."""


class Parser:
    def __init__(self, process: Process, entrypoints: tuple[str, ...], budget: Budget) -> None:
        self._process, self._entrypoints, self._budget = process, entrypoints, budget

    def site_map(self, source: str) -> SiteMap:
        self._budget.spend(10 * len(source))
        found = self._ask(Parse(source, self._entrypoints), SiteMap)
        if len(found.sites) > _MOST_SITES or sum(site.role != "part" for site in found.sites) > _MOST_STEPS:
            raise Unsearchable
        return found

    def edits(self, code: str, statements: list[int], rarity: int) -> list[Edit]:
        edits = self._ask(ListEdits(code, statements, rarity, _MOST_EDITS), list[Edit]) if statements else []
        self._budget.spend(6 * len(edits) + 3 * len(code) * bool(statements))
        return edits

    def tidied(self, code: str, edit: Edit) -> Edit:
        return self._ask(Tidy(code, edit), Edit)

    def _ask(self, step: Step, reply: type[_T]) -> _T:
        outcomes = self._process.run([step], _SECONDS)
        if not outcomes or outcomes[0].failure:
            raise Unsearchable
        return msgspec.msgpack.decode(codec.decode(outcomes[0].value), type=reply)
