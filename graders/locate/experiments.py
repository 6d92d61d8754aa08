"""Runs variations of one program in the sandbox, and judges their results as a grading would."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar

import msgspec

from graders.judge.results import judge
from graders.locate import budget as costs
from graders.locate.budget import Budget
from graders.prepare.answers import Answer
from graders.prepare.launcher import Launcher
from graders.runner.code_records import Edit, Preview, Previews, Recording
from graders.runner.protocol import FATAL, Outcome, PreviewEdits, Record, TryEdit, TryTransplant, Vary
from graders.sandbox.process import Process
from graders.values import codec

TryResult = Literal["right", "wrong", "stopped", "endless"]
NO_EDIT = Edit(0, 0, "", "stray_line", 0)
MOST_LINES = 30_000
QUICK_SECONDS = 0.25
_COST_AT_ONCE = 40_000
_PREVIEWS_AT_ONCE = 400
_NOTHING_RECORDED = Recording({}, 0, has_returned=False)
_T = TypeVar("_T")


class Experiment:
    """One process, replaced whenever a variation ends it. Cases are named by their place in `answers`."""

    def __init__(
        self, launcher: Launcher, code: str, answers: Sequence[Answer], budget: Budget, seconds: float = QUICK_SECONDS
    ) -> None:
        self.code, self.answers = code, answers
        self._launcher, self._budget = launcher, budget
        self._slowness = costs.slowness(launcher.exercise.packages)
        self._process: Process | None = None
        self._judged: dict[tuple[int, bytes], bool] = {}
        self._seconds, self._run_cost, self._compiling_cost = seconds, costs.LEAST_RUN, costs.cost_of_compiling(code)
        # These are run without compiling anything.
        self._previewed: set[Edit] = set()
        self._most_lines = [MOST_LINES] * len(answers)

    def close(self) -> None:
        if self._process:
            self._process.close()

    def expect_work(self, run_cost: int, most: Mapping[int, int]) -> None:
        """Sets what a run is charged, and by case how long one may go on before it is taken to be endless."""
        self._run_cost = run_cost
        self._most_lines = [min(600 + most.get(case, MOST_LINES), MOST_LINES) for case in range(len(self.answers))]
        if self._process:
            self._process.run([self._vary()], self._seconds)

    def try_edits(self, tries: Sequence[tuple[int, Edit]]) -> list[TryResult]:
        return self._judge([TryEdit(case, edit, self._most_bytes(case)) for case, edit in tries])

    def try_transplants(self, tries: Sequence[tuple[int, int, list[bytes]]]) -> list[TryResult]:
        return self._judge([TryTransplant(case, site, values, self._most_bytes(case)) for case, site, values in tries])

    def record(self, steps: Sequence[Record]) -> list[Recording]:
        self._budget.spend(sum(20 * len(self.code) for step in steps[:1] if not step.edit))
        return [_decoded(outcome, _NOTHING_RECORDED) for outcome in self._run(steps)]

    def preview(self, case: int, start: int, end: int, edits: list[Edit], visits: list[int]) -> list[Preview]:
        """What an expression gives as it is, and then with each edit. Nothing, if that cannot be told."""
        found: list[Preview] = []
        for at in range(0, len(edits), _PREVIEWS_AT_ONCE):
            batch = edits[at : at + _PREVIEWS_AT_ONCE]
            (outcome,) = self._run([PreviewEdits(case, start, end, batch, visits)])
            previews = _decoded(outcome, Previews([], 0))
            cost = self._slowness * costs.cost_of_preview(end - start, len(visits))
            self._budget.spend(len(batch) * cost + previews.lines_run)
            if len(previews.versions) != 1 + len(batch):
                return []
            found += previews.versions[bool(found) :]
        self._previewed.update(edit for edit, each in zip(edits, found[1:], strict=True) if each.fingerprint)
        return found

    def _judge(self, steps: Sequence[TryEdit | TryTransplant]) -> list[TryResult]:
        outcomes = self._run(steps)
        # Most variations fail, or give a value that another has given.
        keys = [
            None if outcome.failure else (step.case, outcome.value)
            for step, outcome in zip(steps, outcomes, strict=True)
        ]
        fresh = list(dict.fromkeys(key for key in keys if key and key not in self._judged))
        results = judge(
            self._launcher, [self.answers[case] for case, _ in fresh], [Outcome(value) for _, value in fresh]
        )
        self._judged |= {key: result.is_right for key, result in zip(fresh, results, strict=True)}
        return [
            ("right" if self._judged[key] else "wrong") if key else "endless" if _is_endless(outcome) else "stopped"
            for key, outcome in zip(keys, outcomes, strict=True)
        ]

    def _run(self, steps: Sequence[TryEdit | TryTransplant | Record | PreviewEdits]) -> list[Outcome]:
        # Transplants are few, and are what still works where edits are too slow to try.
        edits = [step.edit for step in steps if isinstance(step, TryEdit)]
        compiled = sum(edit not in self._previewed for edit in edits) / len(edits) if edits else 0.5
        cost = (self._slowness if edits else 1) * self._run_cost + int(compiled * self._compiling_cost)
        outcomes: list[Outcome] = []
        while rest := steps[len(outcomes) : len(outcomes) + 1 + _COST_AT_ONCE // cost]:
            process = self._live_process()
            before = process.cpu_seconds or 0
            done = process.run(rest, self._seconds)
            self._budget.note_cpu((process.cpu_seconds or before + self._seconds) - before)
            if process.has_ended and len(done) > 1:
                done.pop()  # The others may have used up the batch's time, so it gets a process's first turn.
            wasted = [self._most_lines[step.case] for step, each in zip(rest, done, strict=False) if _is_endless(each)]
            has_ended_one = any(each.failure and each.failure.kind in FATAL for each in done)
            self._budget.spend(cost * len(done) + sum(wasted) + costs.ENDED_PROCESS * has_ended_one)
            outcomes += done
        return outcomes

    def _live_process(self) -> Process:
        if self._process is None or self._process.has_ended:
            self.close()
            self._process = self._launcher.start()
            self._process.run([self._vary()], self._seconds)
        return self._process

    def _vary(self) -> Vary:
        entrypoints = tuple(self._launcher.exercise.spec.entrypoint)
        return Vary(self.code, entrypoints, [answer.case.inputs for answer in self.answers], self._most_lines)

    def _most_bytes(self, case: int) -> int:
        return self.answers[case].call.most_bytes


def _is_endless(outcome: Outcome) -> bool:
    return outcome.failure is not None and (outcome.failure.exception == "OutOfLines" or outcome.failure.kind in FATAL)


def _decoded(outcome: Outcome, nothing: _T) -> _T:
    data = codec.decode_or_refuse(outcome.value)
    try:
        return msgspec.msgpack.decode(data, type=type(nothing)) if isinstance(data, bytes) else nothing
    except msgspec.DecodeError:
        return nothing
