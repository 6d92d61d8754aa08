"""Says what to type for a line of YAML that fits nowhere, going by what it looks like and what is around it."""

import re
from dataclasses import dataclass, field

from graders.spec.outline import ANY, EXERCISE, Shape

KEY = re.compile(r"""(["']?)([\w.][\w.-]*+|<<)\1 *+:(?: ++|$)""")


@dataclass
class Level:
    """A mapping or a list that is being read."""

    name: str
    shape: Shape
    indent: int
    # The row of each key so far.
    seen: dict[str, int] = field(default_factory=dict)


def explain_stray(
    text: str, indent: int, level: Level | None, levels: list[Level], last_text: tuple[str, int] | None
) -> str:
    """Advice for the line, which stands where `level` expects a key, if one does.

    `levels` are those that it may belong to, nearest first. `last_text` is the key and indent of a text just above.
    """
    lists = [each for each in levels if each.shape.kind == "list"]
    word = re.match(r"(- *)?(\w*)(.?)", text)
    assert word is not None
    dash, key, after = word.groups()
    homes = [each for each in levels if key in each.shape.keys]
    home = next((each for each in homes if key not in each.seen), None)
    owner = next((each for each in lists if each.shape.item and key in each.shape.item.keys), None)
    if dash and lists and (owner or not lists[0].shape.item or not lists[0].shape.item.keys):
        owner = owner or lists[0]
        if indent == owner.indent:
            return "put a space after the dash"
        return f"this item is out of line with the others of `{owner.name}`; {start_with(owner.indent)}"
    is_key_here = level and (home is level or level.shape.kind == "named") and not text.endswith(".")
    if is_key_here and not dash and after in (" ", "", ":", "=") and not KEY.match(text):
        return f"put a space after `{key}:`" if after == ":" else f"put a colon after `{key}`"
    if not dash and after == ":" and owner and indent == owner.indent and not home:
        return f"each item of `{owner.name}` begins with a dash and a space: `- `"
    if homes and not dash and after == ":":
        home = home or homes[0]
        return f"`{key}` is out of line with the other keys of {_quoted(home)}; {start_with(home.indent)}"
    if text.startswith("{") and lists:
        return f"each item of `{lists[0].name}` begins with a dash and a space: `- `"
    if lists and indent == lists[0].indent and not (lists[0].shape.item or ANY).keys:
        return f"a new item of `{lists[0].name}` begins with `- `; more of the last item is indented further"
    if last_text and indent < last_text[1]:
        name, least = last_text
        return f"this line is not indented enough to be part of `{name}`; {start_with(least)} or more"
    if level:
        return f"a key and a colon are expected here: one of {', '.join(level.shape.keys) or 'your names'}"
    return "this line is out of line with those above it; check its indentation"


def start_with(spaces: int) -> str:
    return f"start it with {spaces} spaces" if spaces else "start it at the left edge"


def _quoted(level: Level) -> str:
    return level.name if level.shape is EXERCISE else f"`{level.name}`"
