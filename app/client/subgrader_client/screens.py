"""What a command has to show, as blocks, and how a terminal and a notebook each show them. Text stays text in both."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from html import escape
from textwrap import indent
from typing import NamedTuple, Union

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_COLOURS = {"good": "#2e9e5b", "bad": "#d9483b", "neutral": "#8a8f98"}
_CODE_STYLE = "white-space:pre-wrap;margin:.2em 0 .6em;padding:.4em .6em;background:rgba(128,128,128,.12)"
_CELL_STYLE = "text-align:left;vertical-align:top;white-space:pre-wrap"


class Heading(NamedTuple):
    text: str
    tone: str = "neutral"


class Line(NamedTuple):
    # Backticks mark code.
    text: str


class Link(NamedTuple):
    text: str
    address: str


class Code(NamedTuple):
    label: str
    text: str


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]


class Picture(NamedTuple):
    label: str
    media_type: str
    base64: str


Block = Union[Heading, Line, Link, Code, Table, Picture]


class Screen:
    """A terminal."""

    shows_pictures = False

    def say(self, text: str) -> None:
        self.show([Line(text)])

    def show(self, blocks: Sequence[Block]) -> None:
        encoding = sys.stdout.encoding or "utf-8"
        print(as_text(blocks).encode(encoding, "replace").decode(encoding), flush=True)


class CellScreen(Screen):
    """The output of a notebook's cell."""

    shows_pictures = True

    def __init__(self, publish: Callable[[dict[str, str]], object]) -> None:
        self._publish = publish

    def show(self, blocks: Sequence[Block]) -> None:
        # The classes keep MathJax from typesetting whatever lies between two dollar signs.
        html = f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_html, blocks))}</div>'
        self._publish({"text/html": html, "text/plain": as_text(blocks)})


def as_text(blocks: Sequence[Block]) -> str:
    return _CONTROL.sub("?", "\n".join(map(_text, blocks)))


def _text(block: Block) -> str:
    if isinstance(block, Link):
        return f"{block.text} {block.address}"
    if isinstance(block, Code):
        return f"{block.label}\n{indent(block.text, '    ')}"
    if isinstance(block, Picture):
        return f"({block.label}: a picture, which a notebook or the exercise's page shows)"
    if isinstance(block, Table):
        widths = [max(map(len, column)) for column in zip(*block.rows)]
        return "\n".join("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in block.rows)
    return block.text


def _html(block: Block) -> str:
    if isinstance(block, Heading):
        style = f"border-left:4px solid {_COLOURS[block.tone]};padding-left:.6em;font-size:1.15em;margin:.4em 0"
        return f'<p style="{style}"><strong>{escape(block.text)}</strong></p>'
    if isinstance(block, Link):
        address = escape(block.address)
        link = f'<a href="{address}" target="_blank" rel="noopener">{address}</a>'
        return f"<p>{escape(block.text)} {link if re.match('https?://', address) else address}</p>"
    if isinstance(block, Code):
        return f'<div>{escape(block.label)}</div><pre style="{_CODE_STYLE}">{escape(block.text)}</pre>'
    if isinstance(block, Picture):
        source, label = escape(f"data:{block.media_type};base64,{block.base64}"), escape(block.label)
        return f'<img src="{source}" alt="{label}" style="display:inline-block;max-width:100%;margin:.3em .6em .3em 0">'
    if isinstance(block, Table):
        rows = ("".join(f'<td style="{_CELL_STYLE}">{_sentence(each)}</td>' for each in row) for row in block.rows)
        return f'<table style="margin:.4em 0">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'
    return f'<p style="margin:.4em 0">{_sentence(block.text)}</p>'


def _sentence(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
