"""The Markdown that authors write: CommonMark with tables and $math$, and without raw HTML."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

# The converter may recurse on each of these, and would end the whole process by overflowing its stack.
_NESTING_SIGNS, _MOST_NESTING_SIGNS = "{\\^_", 800


def parser(**options: Any) -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, **options}).enable("table")
    return markdown.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)


@cache
def message_parser() -> MarkdownIt:
    """Reads a mistake's message: only code and formulas, so that `a * b * c` and prices stay as typed."""
    options: dict[str, Any] = {"allow_labels": False, "allow_space": False, "allow_digits": False}
    return (
        MarkdownIt("zero").enable("backticks").use(dollarmath_plugin, double_inline=True, renderer=_formula, **options)
    )


def formula_fault(latex: str) -> str | None:
    try:
        mathml(latex, True)
    except LatexError as error:
        return str(error).partition(": ")[2] or str(error)
    return None


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return mathml(latex, options["display_mode"])
    except LatexError:
        return f"<code>{escape(latex)}</code>"


def mathml(latex: str, is_block: bool) -> str:
    if sum(map(latex.count, _NESTING_SIGNS)) > _MOST_NESTING_SIGNS:
        raise LatexError("it is too long; split it into several formulas")
    converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
    # A browser would fetch the whole math font in search of the variant that one of these selects.
    return re.sub("[\ufe00\ufe01]", "", converter.convert_with_local_state(latex, displaystyle=is_block))
