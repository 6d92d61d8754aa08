"""Writes the formulas in an author's message as plain text, for a terminal."""

import re
from typing import TYPE_CHECKING

from graders import Report

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_FORMULA = re.compile(r"(`[^`]*`)|(?<!\d)\$\$?(?!\s)([^$]+)(?<!\s)\$\$?(?!\d)")
_SPACED = set("=+−-<>≤≥≠≈×∈→")
_COMBINING = str.maketrans("ˆ¯˜˙", "\u0302\u0304\u0303\u0307")
_LAYOUTS = {
    "mfrac": "{}/{}",
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{} ",
    "munder": "{}_{} ",
    "munderover": "{}_{}^{} ",
    "mroot": "{}^(1/{})",
}


def readable_feedback(report: Report) -> list[str]:
    """The report's sentences. Only the author's message can hold formulas; the others may quote the learner."""
    if not report.diagnosed:
        return report.feedback
    return [readable(report.feedback[0]), *report.feedback[1:]]


def readable(markdown: str) -> str:
    return _FORMULA.sub(lambda found: found[1] or _as_text(found[2]), markdown)


def _as_text(latex: str) -> str:
    # Loaded only when there is a formula, as they slow the command's start.
    import html
    from xml.etree import ElementTree

    from math_core import LatexError

    from app.web.markdown_syntax import mathml

    try:
        # XML does not know HTML's named characters.
        markup = re.sub(r"&(?!lt|gt|amp)\w+;", lambda found: html.unescape(found[0]), mathml(latex, False))
        text = _written(ElementTree.fromstring(markup)).replace("\u2061", "")
    except (LatexError, ElementTree.ParseError):
        return latex
    text = re.sub(r"(?<=[a-z]) \(", "(", " ".join(text.split())).replace(",", ", ").replace("  ", " ")
    return re.sub(r"(^|\() ?− ", r"\1−", text)


def _written(element: "Element") -> str:
    parts = list(map(_written, element))
    if element.tag in _LAYOUTS:
        return _LAYOUTS[element.tag].format(*map(_bracketed, parts))
    if element.tag == "msqrt":
        return f"√{_bracketed(''.join(parts))}"
    if element.tag == "mover":
        return parts[0] + parts[1].translate(_COMBINING)
    text = (element.text or "") + "".join(
        f"({part})" if child.tag == "mfrac" and len(parts) > 1 else part
        for child, part in zip(element, parts, strict=True)
    )
    is_word = element.tag == "mi" and len(text) > 1
    return f" {text} " if text in _SPACED or is_word or element.tag == "mspace" else text


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|\w\W?|.|[a-z]{3,}|\([^()]*\)", text) else f"({text})"
