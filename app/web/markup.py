"""Authors' and learners' text as HTML. Raw HTML in it stays text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import pygments
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer
from pygments.lexers.special import TextLexer
from pygments.token import Text

from app.web import markdown_syntax
from graders import Mark
from graders.spec import picture_name

# The Content-Security-Policy forbids style attributes, so those that tables and formulas need become classes.
_STYLE = re.compile(r'(<\w+[^<>]*?) style="([^"]*)"')
_STYLE_CLASSES = {
    "text-align:left": "align-left",
    "text-align:right": "align-right",
    "text-align:center": "align-centre",
    "padding-left:0": "flush-left",
    "padding-right:0": "flush-right",
    "padding-left:1em": "spaced-left",
}
# A browser may break the line between a formula and its full stop.
_TRAILED_FORMULA = re.compile(r'<span class="math inline"><math>(?:(?!</math>).)*+</math></span>[.,;:?!)]+')
_PICTURE = re.compile(r'(?<=<img src=")[^"]*')
_LONGEST_HIGHLIGHTED = 20_000


@lru_cache(maxsize=4096)
def markdown(text: str) -> Markup:
    html = _TRAILED_FORMULA.sub(r'<span class="nowrap">\g<0></span>', _parser().render(text))
    html = html.replace("<table>", '<div class="scrolls" tabindex="0"><table>').replace("</table>", "</table></div>")
    html = html.replace('<div class="math block">', '<div class="math block" tabindex="0">')
    return Markup(_STYLE.sub(_style_as_classes, html.replace("<pre>", '<pre class="code" tabindex="0">')))


def with_pictures(html: Markup, addresses: Mapping[str, str]) -> Markup:
    """Rendered Markdown, in which each picture that is named by its file has that file's address."""

    def address(found: re.Match[str]) -> str:
        return addresses.get(picture_name(Markup(found[0]).unescape()) or "", found[0])

    return Markup(_PICTURE.sub(address, html)) if addresses else html


def learners_markdown(text: str) -> Markup:
    """Like `markdown`, but never cached, and plain where the text is long enough to be slow."""
    if len(text) > _LONGEST_HIGHLIGHTED:
        return Markup('<pre class="code wraps">{}</pre>').format(text)
    return markdown.__wrapped__(text)


def sentence(text: str, *, math: bool = False) -> Markup:
    """Renders feedback as HTML: plain text, in which backticks mark code.

    `math` typesets `$formulas$` too. It is for an author's message alone, since other sentences quote the learner.
    """
    if math and "$" in text:
        return Markup(_STYLE.sub(_style_as_classes, markdown_syntax.message_parser().renderInline(text)))
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def python(source: str, marks: Sequence[Mark] = ()) -> Markup:
    """Highlights code, and underlines the places that the marks are about."""
    lexer = PythonLexer if len(source) <= _LONGEST_HIGHLIGHTED else TextLexer
    tokens = list(lexer(stripnl=False).get_tokens(source))
    if not marks:
        return Markup(_highlighted(tokens).rstrip("\n"))
    # The lexer has made the line ends those that the marks count by.
    lines = "".join(text for _, text in tokens).split("\n")
    marked = {place for mark in marks for place in mark.places(lines)}
    is_marked = ((number, at) in marked for number, line in enumerate(lines, 1) for at in range(len(line) + 1))
    characters = ((kind, character) for kind, text in tokens for character in text)
    stretches = groupby(characters, lambda _: next(is_marked))
    html = (f"<mark>{_highlighted(run)}</mark>" if is_under else _highlighted(run) for is_under, run in stretches)
    return Markup("".join(html).rstrip("\n"))


def _highlighted(tokens: Iterable[tuple[Any, str]]) -> str:
    # The formatter would end an unfinished last line.
    return pygments.format([*tokens, (Text, "\n")], HtmlFormatter(nowrap=True)).removesuffix("\n")


@cache
def _parser() -> MarkdownIt:
    return markdown_syntax.parser(highlight=lambda code, language, _: python(code) if language == "python" else "")


def _style_as_classes(found: re.Match[str]) -> str:
    declarations = found[2].replace(" ", "").split(";")
    classes = " ".join(_STYLE_CLASSES[each] for each in declarations if each in _STYLE_CLASSES)
    return f'{found[1]} class="{classes}"' if classes else found[1]
