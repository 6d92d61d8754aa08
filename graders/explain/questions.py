"""Sums up the answers to an exercise's questions. Each one's explanation stays with its part."""

from collections.abc import Mapping, Sequence

from graders.explain.words import join
from graders.report import PartResult, PartState, Report

# For one part, and for several.
_SAID: dict[PartState, tuple[str, str]] = {
    "wrong": ("is not right", "are not right"),
    "unreadable": ("has an answer that cannot be read", "have answers that cannot be read"),
    "unanswered": ("has no answer yet", "have no answer yet"),
    "awaiting_marking": ("is handed in, and awaits marking", "are handed in, and await marking"),
    "marked": ("has been marked", "have been marked"),
    "right": ("is right", "are right"),
}


def about_questions(results: list[PartResult]) -> list[str]:
    """A sentence for each state that a question with points is in, the worst first. `right` is told only alone."""
    sentences: list[str] = []
    for state, (one, several) in _SAID.items():
        alike = [each for each in results if each.variable and each.points and each.state == state]
        if alike and not (state == "right" and sentences):
            sentence = about_parts([each.letter for each in alike], one, several)
            if state == "awaiting_marking":
                waiting, total = (sum(each.points for each in group) for group in (alike, results))
                sentence += f": the score does not yet count {waiting:g} of the {total:g} points"
            sentences.append(f"{sentence}.")
    return sentences


def with_marks(report: Report, shares: Mapping[str, float], score: float) -> Report:
    """The report once staff have given some parts, by variable, these shares of their points."""
    parts = [
        part.model_copy(update={"state": "marked", "earned": round(shares[part.variable] * part.points, 6)})
        if part.variable and part.variable in shares
        else part
        for part in report.parts
    ]
    outdated = about_questions(report.parts)
    feedback = [*(each for each in report.feedback if each not in outdated), *about_questions(parts)]
    return report.model_copy(update={"parts": parts, "score": score, "feedback": feedback})


def about_parts(letters: Sequence[str], one: str, several: str) -> str:
    """The parts by name, and then what is said of one or of several."""
    names = join([f"({letter})" for letter in letters])
    return f"Parts {names} {several}" if len(letters) > 1 else f"Part {names} {one}"
