"""Adapts Markdown written for Jupyter or Deep-ML to the Markdown that renders here."""

import re

from app.authoring.importing.questions import Account

_CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
# Formulas that already render match first, so that they stay as they are.
_MATH = re.compile(
    r"(?P<kept>\$[^$\n]+\$(?!\$))"
    r"|\$\$(?P<dollars>.{1,5000}?)\$\$"
    r"|\\{1,2}\((?P<inline>.{1,1000}?)\\{1,2}\)"
    r"|\\{1,2}\[(?P<display>.{1,5000}?)\\{1,2}\]"
    r"|(?P<bare>\\begin\{(?P<environment>equation|align|eqnarray|gather)\*?\}.{1,5000}?\\end\{(?P=environment)\*?\})",
    re.DOTALL,
)
_IMAGE = re.compile(r"!\[[^\]\n]{0,500}\]\(([^)\s]*)[^)\n]{0,500}\)|<img\b[^>]{0,500}?src=[\"']([^\"']*)[^>]{0,500}>")
_TAG = re.compile(r"</?(b|i|p|br|div|span|font|center|code|table|ul|li|a|em|strong|sub|sup)\b[^<>\n]{0,200}>")
_COMMENT = re.compile(r"<!--.{0,5000}?-->", re.DOTALL)


def adapt(text: str, account: Account) -> str:
    parts = _CODE.split(text.replace("\r\n", "\n"))
    parts[::2] = [_adapt_words(part, account) for part in parts[::2]]
    if tag := _TAG.search(" ".join(parts[::2])):
        account.notes.append(f"HTML such as `{tag[0]}` is shown as text; rewrite it in Markdown")
    return "".join(parts).strip() + "\n"


def _adapt_words(text: str, account: Account) -> str:
    text = _COMMENT.sub("", text)
    for found in _IMAGE.finditer(text):
        account.leave_out(f"the image `{(found[1] or found[2] or '')[:60]}`", "an exercise file holds no images")
    return re.sub(r"\n{3,}", "\n\n", _MATH.sub(_with_dollars, _IMAGE.sub("", text)))


def _with_dollars(found: re.Match[str]) -> str:
    if found["kept"]:
        return found[0]
    if found["inline"]:
        return f"${' '.join(found['inline'].split())}$"
    formula = found["dollars"] or found["display"] or found["bare"]
    formula = re.sub(r"\\(begin|end)\{equation\*?\}", "", formula)
    formula = re.sub(r"\\(begin|end)\{(align|eqnarray)\*?\}", r"\\\1{aligned}", formula)
    before = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
    if before.strip() or found.start() == len(before) > 0:
        return f"$${' '.join(formula.split())}$$"
    # As a block of its own, or a line that starts with `-` or `=` would be read as Markdown.
    lines = ["$$", *filter(None, map(str.strip, formula.splitlines())), "$$"]
    return "\n" + "".join(f"{before}{line}\n" for line in lines)
