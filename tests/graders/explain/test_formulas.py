"""Formulas in a mistake's message, on a page and in a terminal."""

import pytest

from app.cli.formulas import readable_feedback
from app.web.markup import sentence
from graders.report import Report


def test_only_an_authors_message_is_typeset():
    assert "<mfrac>" in sentence(r"Divide by `n`: $\frac{1}{n}$.", math=True)
    assert sentence("raised $x^2$") == "raised $x^2$"


@pytest.mark.parametrize("text", ["It costs $5 or $10.", "a * b * c, `$x$`, <b> and [a](b) for $1", r"$\text{<b>}$"])
def test_the_rest_of_a_message_stays_text(text):
    html = sentence(text, math=True)
    assert "<b>" not in html
    assert "\\text" in text or html == sentence(text)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (r"Use $\frac{1}{n-1}$.", "Use 1/(n − 1)."),
        (r"$\lambda \|w\|^2$ and $e^{-z}$", "λ‖w‖^2 and e^(−z)"),
        (r"$\max(0, 1 - m)$", "max(0, 1 − m)"),
        (r"$-\log p$", "−log p"),
        (r"$\sqrt{d_k}$", "√(d_k)"),
        (r"`$x$`, $5 or $10, $\bad{$", r"`$x$`, $5 or $10, \bad{"),
    ],
)
def test_a_formula_is_readable_in_a_terminal(message, shown):
    report = Report(status="wrong_answer", score=0, feedback=[message, "got $x^2$"], diagnosed=True)
    assert readable_feedback(report) == [shown, "got $x^2$"]
