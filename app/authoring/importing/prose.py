"""Adapts Markdown written for Jupyter or Deep-ML to the Markdown that renders here."""

import re
from collections.abc import Callable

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
_IMAGE = re.compile(
    r"!\[(?P<words>[^\]\n]{0,500})\]\(\s*<?(?P<address>[^)\n\"]*?)>?(?:\s+\"[^\"\n]*\")?\s*\)"
    r"|<img\b[^<>]{0,500}?src\s*=\s*[\"']?(?P<source>[^\"'<>]*)[^<>]{0,500}>",
    re.IGNORECASE,
)
_LINK = re.compile(r"(?is)<a\b[^<>]{0,500}?href\s*=\s*[\"']([^\"'\s]*)[^<>]{0,500}>(.{0,500}?)</a>")
# A link to a file beside the source would lead nowhere.
_LOCAL_LINK = re.compile(r"(?<!!)\[([^\[\]\n]{1,500})\]\((?![\w+.-]+:|/)[^()\n]{0,500}\)")
_TABLE = re.compile(r"(?is)<table\b.{0,20000}?</table>")
# What each tag becomes, as it opens and as it closes.
_TAGS = {
    **dict.fromkeys(("b", "strong"), ("**", "**")),
    **dict.fromkeys(("i", "em"), ("*", "*")),
    **dict.fromkeys(("code", "tt", "kbd"), ("`", "`")),
    **dict.fromkeys(
        ("p", "div", "center", "ul", "ol", "details", "summary", "blockquote", "hr", "figure"), ("\n\n", "\n\n")
    ),
    **dict.fromkeys(("span", "font", "a", "u", "small", "mark", "img", "figcaption"), ("", "")),
    **{f"h{level}": (f"\n\n{'#' * level} ", "\n\n") for level in range(1, 7)},
    "br": ("  \n", "  \n"),
    "li": ("\n- ", ""),
    "pre": ("\n\n```\n", "\n```\n\n"),
    "sub": ("_", ""),
    "sup": ("^", ""),
}
_TAG = re.compile(
    rf"(?i)(\$[^$\n]+\$)|(?:^[ \t]+)?<(/?)({'|'.join(_TAGS)})(?:\s+\w+\s*=[^<>]{{0,500}})?\s*/?>", re.MULTILINE
)
_UNSEEN = r"<!--.*?(?:-->|\Z)|<(?:style|script)\b.{0,20000}?</(?:style|script)>"


def adapt(text: str, account: Account, find_picture: Callable[[str], str | None] = lambda _: None) -> str:
    """`find_picture` gives a picture's address in the exercise, if it has one."""

    def picture(found: re.Match[str]) -> str:
        address, words = (found["address"] or found["source"] or "").strip(), found["words"] or ""
        if own := find_picture(address):
            return f"![{words}]({own})"
        if re.match(r"https?://\S+$", address):
            account.notes.append(f"the image `{address[:60]}` is now a link, since pages load nothing from other hosts")
            return f"[{words or 'Picture'}]({address})"
        account.leave_out(f"the image `{address[:60]}`", "it is not among the source's files")
        return ""

    # A comment can hold code, and code can hold what looks like a comment.
    seen = re.sub(f"(?is){_CODE.pattern}|{_UNSEEN}", lambda found: found[1] or "", text.replace("\r\n", "\n"))
    parts = _CODE.split(seen)
    parts[::2] = [_adapt_words(_IMAGE.sub(picture, part)) for part in parts[::2]]
    return "".join(parts).strip() + "\n"


def _adapt_words(text: str) -> str:
    text = _TABLE.sub(_as_table, _LINK.sub(r"[\2](\1)", text))
    text = _TAG.sub(lambda found: found[1] or _TAGS[found[3].lower()][bool(found[2])], text)
    return re.sub(r"\n{3,}", "\n\n", _MATH.sub(_with_dollars, _LOCAL_LINK.sub(r"\1", text)))


def _as_table(found: re.Match[str]) -> str:
    rows = [re.findall(r"(?is)<t[dh]\b[^<>]*>(.*?)</t[dh]>", row) for row in re.split(r"(?i)<tr\b", found[0])[1:]]
    lines = [f"| {' | '.join(' '.join(cell.split()) for cell in row)} |" for row in rows if row]
    width = max(map(len, rows), default=0)
    return "\n".join(["\n", *lines[:1], "| --- " * width + "|", *lines[1:], "\n"]) if lines else ""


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
