"""Slips that any template could make."""

import re

from app.web.rendering import TEMPLATES

# Jinja drops the line break after a tag and the indent before the next one.
RUN_TOGETHER = re.compile(r"[.,;:?!\w]\{% end(?:if|for) %\}\n *\{% (?:if|for) [^%]*%\}(?:\w|\{\{)")


def test_no_two_sentences_run_together():
    found = {path.name: RUN_TOGETHER.findall(path.read_text()) for path in TEMPLATES.rglob("*.html")}
    assert {name: slips for name, slips in found.items() if slips} == {}
