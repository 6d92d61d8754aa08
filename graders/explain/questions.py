"""Sums up the answers to an exercise's questions. Each one's explanation stays with its part."""

from graders.explain.words import join
from graders.report import PartResult, PartState

# For one part, and for several.
_SAID: dict[PartState, tuple[str, str]] = {
    "wrong": ("is not right", "are not right"),
    "unreadable": ("has an answer that cannot be read", "have answers that cannot be read"),
    "unanswered": ("has no answer yet", "have no answer yet"),
    "right": ("is right", "are right"),
    "awaiting_marking": ("is handed in, and awaits marking", "are handed in, and await marking"),
}


def about_questions(results: list[PartResult]) -> list[str]:
    """A sentence for each state that a question with points is in, the worst first."""
    sentences = []
    for state, (one, several) in _SAID.items():
        alike = [each for each in results if each.kind != "code" and each.points and each.state == state]
        if alike:
            letters = join([f"({each.letter})" for each in alike])
            sentence = f"Parts {letters} {several}" if alike[1:] else f"Part {letters} {one}"
            if state == "awaiting_marking":
                waiting, total = (sum(each.points for each in group) for group in (alike, results))
                sentence += f": the score does not yet count {waiting:g} of the {total:g} points"
            sentences.append(f"{sentence}.")
    return sentences
