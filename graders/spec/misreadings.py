"""Finds text that YAML reads, without complaint, as something other than what its author meant."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from graders.spec.errors import LineError
from graders.spec.outline import CODE_KEYS, PROSE_KEYS, SENTENCE_KEYS, Shape

_COMMENT = re.compile(r"( *+\n? *+)#([^\n]*+)")
# Words after which a sentence or a name cannot end.
_UNFINISHED = re.compile(
    r"(?i)(?:\b(?:the|an|of|by|per|with|for|and|or|to|from|is|are|its|their|than|as|if|when|each|every|same|total"
    r"|see|use|return|returns|count|what|which|equals?)|(?-i:\ba)|[,(=+/*<>-])$"
)
# `#3`, `#samples`, `# of rows`, `# 2`: a number sign. A comment begins with a space and a word of its own.
_NUMBER_SIGN = re.compile(r"[^\s#]| of\b| \d+(?:$|[:,.)])| [=<>/]")
_REMINDER = re.compile(r" *(?:TODO|FIXME|NOTE|XXX|noqa)")
_COLON = re.compile(r"\s*+:")
_QUOTE_IT = "put the text in quotes or under `|`"


def in_text(source: str, node: ScalarNode, key: str, owner: Shape, end: int) -> Iterator[LineError]:
    """What befell one value of `key`, which ends at `end` in the source. `owner` is the mapping that it is in."""
    line = int(node.start_mark.line) + 1
    if not node.style and (cut := _cut_at_hash(source, node, key, end)):
        yield cut
    if not node.style and key in SENTENCE_KEYS:
        written = source[node.start_mark.index : node.end_mark.index]
        if re.search(r"\n *+(?:\n|[-*] |\d\. |\$\$)", written) and not _before(source, node).strip():
            yield LineError(line - 1, f"a `|` is missing, so YAML joins the lines and paragraphs of `{key}`")
    if not node.style and key in PROSE_KEYS and node.anchor and f"*{node.anchor}" not in source:
        yield LineError(line, f"YAML reads `&{node.anchor[:40]}` as an anchor, and drops it; {_QUOTE_IT}")
    if node.style == "|" and key in CODE_KEYS | SENTENCE_KEYS:
        lines = node.value.rstrip("\n").split("\n")
        last = re.match(r"(\w+): [^=]*$", lines[-1])
        if last and last[1] in owner.keys and len(lines) > 1:
            cause = f"`{last[1]}` is indented so far that YAML reads it as a line of `{key}`; line it up with `{key}`"
            yield LineError(line + len(lines), cause)


def in_brackets(source: str, node: SequenceNode | MappingNode, key: str) -> Iterator[LineError]:
    """Between brackets or braces, every comma ends an item."""
    if isinstance(node, MappingNode):
        for name, _ in node.value:
            if isinstance(name, ScalarNode) and not _COLON.match(source, name.end_mark.index):
                yield _at(
                    name, f"YAML ends a value at each comma, so `{name.value[:40]}` is lost; put the value in quotes"
                )
        return
    pairs = [(one, other) for one, other in pairwise(node.value) if _is_plain(one) and _is_plain(other)]
    is_spaced = any(other.start_mark.index - one.end_mark.index > 1 for one, other in pairwise(node.value))
    for one, other in pairs:
        written = source[one.start_mark.index : other.end_mark.index]
        if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}(\.\d+)?", written) and (is_spaced or other.value[0] == "0"):
            advice = f"write `{written.replace(',', '')}`, or `{one.value}, {other.value}`"
            yield _at(one, f"YAML reads `{written}` as two items; {advice}")
        elif (
            key in PROSE_KEYS
            and " " in one.value + other.value
            and other.value[:1].islower()
            and one.value[:1].isupper()
        ):
            yield _at(one, f"YAML splits this text in two at the comma before `{other.value[:40]}`; put it in quotes")


def _cut_at_hash(source: str, node: ScalarNode, key: str, end: int) -> LineError | None:
    text: str = node.value
    found = _COMMENT.match(source, end)
    if not found or key in ("expect", "sizes"):
        return None
    gap, comment = found.groups()
    is_open = (text.count("`") % 2 and "`" in comment) or (text.count("$") % 2 and "$" in comment)
    is_open = is_open or (text.count("(") > text.count(")") and ")" in comment)
    # A comment is mostly set off by two spaces, or has a line to itself that is no deeper than the key.
    margin = len(before := _before(source, node)) - len(before.lstrip(" "))
    is_close = gap == " " or ("\n" in gap and len(gap.partition("\n")[2]) > margin and bool(text))
    is_ended = text.endswith((".", "!", "?"))
    # Nothing tells `large # samples` from a comment, and a lost word costs more than a second space does.
    is_within_line = bool(text) and gap == " "
    may_be_text = (is_within_line or _NUMBER_SIGN.match(comment)) and not _REMINDER.match(comment)
    goes_on = may_be_text or _UNFINISHED.search(text[-20:])
    if key in SENTENCE_KEYS and is_within_line:
        is_ended = is_ended and not re.match(r" of\b|\d", comment)
    if is_open or (key in PROSE_KEYS and is_close and goes_on and not is_ended):
        cause = (
            f"YAML reads ` #` as the start of a comment, so `{key}` loses “#{comment.rstrip()[:40]}”; {_QUOTE_IT}, "
            "or set a real comment off with two spaces"
        )
        return LineError(source.count("\n", 0, found.end()) + 1, cause)
    return None


def _before(source: str, node: Node) -> str:
    """What stands before the node on its line."""
    return source[node.start_mark.index - node.start_mark.column : node.start_mark.index]


def _is_plain(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style


def _at(node: Node, cause: str) -> LineError:
    return LineError(int(node.start_mark.line) + 1, cause)
