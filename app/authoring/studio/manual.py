"""The manual's pages as HTML, so that authors have them without a network."""

import re
from functools import cache

from markupsafe import Markup

from app.errors import Refusal
from app.web import markup
from app.web.rendering import TEMPLATES

_FOLDER = TEMPLATES.parent / "docs"


def page(name: str) -> Markup:
    if name not in (path.stem for path in _FOLDER.glob("*.md")):
        raise Refusal(404, "The manual has no such page.")
    return _rendered(name)


@cache
def _rendered(name: str) -> Markup:
    html = markup.markdown((_FOLDER / f"{name}.md").read_text(encoding="utf-8"))
    return Markup(re.sub(r"<(h[1-6])>(.*?)</\1>", _with_anchor, html))


def _with_anchor(heading: re.Match[str]) -> str:
    """Gives a heading the id that GitHub would, since the pages link to each other's headings by those."""
    anchor = re.sub(r"[^\w -]", "", Markup(heading[2]).striptags().lower()).replace(" ", "-")
    return f'<{heading[1]} id="{anchor}">{heading[2]}</{heading[1]}>'
