"""The state and points of each part, and the verdict that they add up to."""

from collections.abc import Collection

from graders.judge import statements, verdict
from graders.judge.judgement import Judgement
from graders.judge.questions import blank_result
from graders.report import PartResult, Status
from graders.spec.model import Part, Spec

MAIN_TITLE = "The code"


def unwritten_parts(spec: Spec, judgement: Judgement, source: str) -> list[str]:
    """The letters of the parts that earn nothing, and whose own entrypoints are still the starter's stubs."""
    failed = {each.case.part for each in judgement.results if each.case.part}
    failed -= {each.case.part for each in judgement.results if each.is_right}
    if not failed:
        return []
    stubs = statements.untouched_stubs(source, spec.starter)
    unwritten, earlier = [], set[str]()
    for letter in spec.lettered:
        used = {name for each in judgement.results if each.case.part == letter for name in each.case.uses}
        if letter in failed and stubs >= (used - earlier or used):
            unwritten.append(letter)
        earlier |= used
    return unwritten


def code_results(spec: Spec, judgement: Judgement, unwritten: Collection[str]) -> list[PartResult]:
    """A result for each part that is answered in code, led by one for the tests outside the parts."""
    main = {"": Part.model_construct(prompt="", title=MAIN_TITLE, points=spec.points, tests=spec.tests)}
    results = []
    for letter, part in (main | spec.lettered).items():
        if not part.tests:
            continue
        own = [result for result in judgement.results if result.case.part == letter]
        share = verdict.share_earned(judgement, own)
        share = 0 if part.all_or_nothing and share < 1 else share
        result = blank_result(letter, part)
        is_missing = all(each.failure and each.failure.kind == "missing_entrypoint" for each in own)
        results.append(with_share(result, share) if share or not (letter in unwritten or is_missing) else result)
    return results


def with_share(result: PartResult, share: float) -> PartResult:
    """The result of a part that has been begun, and earns this share of its points."""
    state = "right" if share == 1 else "partly_right" if share else "wrong"
    return result.model_copy(
        update={"state": state, "earned": round(share * result.points, 6) if share < 1 else result.points}
    )


def unmet(results: list[PartResult]) -> list[PartResult]:
    """The questions that keep a submission from being accepted."""
    return [
        result
        for result in results
        if result.variable and result.points and result.state not in ("right", "awaiting_marking")
    ]


def status(of_code: Status, results: list[PartResult]) -> Status:
    return "wrong_answer" if of_code == "accepted" and unmet(results) else of_code


def score(results: list[PartResult]) -> float:
    """The share of the points that is earned. Those that await marking are not yet."""
    if all(result.earned == result.points for result in results):
        return 1.0
    return verdict.short_of_full(sum(each.earned for each in results) / sum(each.points for each in results))
