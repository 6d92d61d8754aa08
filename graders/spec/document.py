"""Reads an exercise's YAML into plain data that remembers its lines."""

import re
import warnings
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer, MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from graders import limits
from graders.spec import misreadings
from graders.spec.errors import LineError, SpecTooLarge
from graders.spec.outline import CODE_KEYS, PROSE_KEYS, shape_at
from graders.spec.python_text import is_python

FieldPath = tuple[str | int, ...]

_TAG = "tag:yaml.org,2002:"
_TYPED_TAGS = frozenset(_TAG + name for name in ("int", "float", "bool"))
_TOO_DEEP = f"the file is nested more than {limits.SPEC_DEPTH} levels deep"
# LaTeX commands that begin like one of YAML's escapes, and so are read without complaint.
_EATEN_COMMAND = re.compile(
    r"(?<!\\)(?:\\\\)*(\\(?:[abefvLNP][a-zA-Z]+|r[a-z]{2,}"
    r"|(?:t(?:heta|au|imes|ext[a-z]*|op|anh?|ilde|o|frac)|n(?:abla|u|eq?|ot|otin))(?![a-z])))"
)
_ODD_SPACE = re.compile(r"[ -]*(?:\w+:)?\u00a0")
_SURROGATE = re.compile("[\ud800-\udfff]")
_BRACKET_RUN = re.compile(r"(?:[\[{]\s*+){100}")


@dataclass
class Document:
    data: Any = None
    # Where each field's key, or each list item, stands.
    lines: dict[FieldPath, int] = field(default_factory=dict)
    # Where each scalar's text begins, which for a `|` block is the next line.
    text_lines: dict[FieldPath, int] = field(default_factory=dict)
    # Where YAML read something other than what the author seems to have meant. The file loads all the same.
    misreadings: list[LineError] = field(default_factory=list)

    def line(self, path: FieldPath, within: int = 0) -> int:
        """The line of a field, or of its nearest parent; with `within`, that line of the field's text."""
        if within and path in self.text_lines:
            return self.text_lines[path] + within - 1
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 1)


def read_yaml(text: str) -> Document:
    """Parses the YAML. Scalars outside `expect` stay text for the model, so `title: 1.10` keeps its zero."""
    if run := _BRACKET_RUN.search(text):  # The scanner takes quadratic time over open brackets.
        raise SpecTooLarge(text.count("\n", 0, run.start()) + 1, _TOO_DEEP)
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer = _CountingComposer
    yaml.max_depth = limits.SPEC_DEPTH
    try:
        with warnings.catch_warnings(action="ignore"):
            root = yaml.compose(text)
    except YAMLError as error:
        raise _explain(error, text) from None
    except (ValueError, OverflowError, AssertionError):  # How the library refuses `"\UFFFFFFFF"` and `%YAML 1.3`.
        raise LineError(1, "this is not valid YAML 1.2: look at its `%YAML` line or its `\\U` escapes") from None
    if not isinstance(root, MappingNode):
        raise LineError(1, "an exercise is a set of keys, beginning with `format: 1`")
    builder = _Builder(text, yaml)
    builder.document.data = builder.build(root, (), 1)
    return builder.document


class _CountingComposer(Composer):
    """Gives up on a file of too many values without reading it to its end."""

    _count = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self._count += 1
        if self._count > limits.SPEC_NODES:
            raise SpecTooLarge(_line(parent), f"the file is too large ({limits.SPEC_NODES:,} values at most)")
        return super().compose_node(parent, index)


class _Builder:
    def __init__(self, text: str, yaml: YAML) -> None:
        self.document = Document()
        self._text = text
        self._constructor = yaml.constructor
        self._nodes = 0
        self._characters = 0
        self._key_end = 0
        self._met: set[int] = set()

    def build(self, node: Node, path: FieldPath, line: int, depth: int = 0) -> Any:
        self.document.lines[path] = line
        self._spend(node, line, depth)
        if isinstance(node, ScalarNode):
            return self._scalar(node, path)
        if isinstance(node, MappingNode | SequenceNode) and node.flow_style and self._is_new(node):
            self.document.misreadings += misreadings.in_brackets(self._text, node, _key_of(path))
        if isinstance(node, MappingNode):
            return self._mapping(node, path, depth)
        return [self.build(item, (*path, index), _line(item), depth + 1) for index, item in enumerate(node.value)]

    def _is_new(self, node: Node) -> bool:
        """Whether the node is met for the first time, and not through an alias."""
        is_new = id(node) not in self._met
        self._met.add(id(node))
        return is_new

    def _spend(self, node: Node, line: int, depth: int) -> None:
        """Counts what an alias stands for each time that it is used."""
        self._nodes += 1
        self._characters += len(node.value)
        if isinstance(node, ScalarNode) and _SURROGATE.search(node.value):
            raise LineError(line, "a `\\u` escape here is half of a character; type the character itself")
        if depth > limits.SPEC_DEPTH:
            raise SpecTooLarge(line, _TOO_DEEP)
        if self._nodes > limits.SPEC_NODES or self._characters > 4 * limits.SPEC_BYTES:
            raise SpecTooLarge(line, f"with its aliases expanded, the file is too large ({limits.SPEC_NODES:,} values)")

    def _mapping(self, node: MappingNode, path: FieldPath, depth: int) -> dict[Any, Any]:
        merged: dict[Any, Any] = {}
        own: dict[Any, Any] = {}
        for key_node, value in node.value:
            line = _line(key_node)
            if not isinstance(key_node, ScalarNode):
                raise LineError(line, "a key must be a single word or number")
            self._spend(key_node, line, depth)
            if key_node.tag == _TAG + "merge":
                for source in value.value if not isinstance(value, MappingNode | ScalarNode) else [value]:
                    if not isinstance(source, MappingNode):
                        raise LineError(line, "`<<` can only merge a set of keys")
                    self._spend(source, line, depth + 1)
                    merged = self._mapping(source, path, depth + 1) | merged
                continue
            key = self._typed(key_node) if "expect" in path else key_node.value
            if key in own:
                first = self.document.lines[(*path, key)]
                raise LineError(line, f"the key `{key}` is given twice; it is also on line {first}")
            self._key_end = key_node.end_mark.index + 1
            own[key] = self.build(value, (*path, key), line, depth + 1)
        # A key with nothing after it counts as left out.
        keeps_null = "expect" in path
        return {
            key: item for key, item in (merged | own).items() if item is not None or keeps_null or _is_set(key, node)
        }

    def _scalar(self, node: ScalarNode, path: FieldPath) -> Any:
        line = _line(node)
        self.document.text_lines[path] = line + (node.style in ("|", ">"))
        if "expect" in path:
            return self._typed(node)
        key = _key_of(path)
        if self._is_new(node):
            # The parser places a key's empty value at the next key, past any comment.
            end = node.end_mark.index if node.value or isinstance(path[-1], int) else self._key_end
            self.document.misreadings += misreadings.in_text(self._text, node, key, shape_at(path[:-1]), end)
        if node.tag == _TAG + "null":
            return None
        if not str(node.tag).startswith(_TAG):
            raise LineError(line, "YAML reads a leading `!` as a tag; put this text in quotes")
        written = self._text[node.start_mark.index : node.end_mark.index]
        # YAML writers wrap one long statement over several lines, and joining those does no harm.
        is_wrapped = not node.style and "\n" in written
        if key in CODE_KEYS and (node.style == ">" or (is_wrapped and not is_python(node.value))):
            raise LineError(line, f"write `{key}` under `|`; with `>` or no marker, YAML joins the lines of code")
        if key in PROSE_KEYS and node.style == '"' and (command := _EATEN_COMMAND.search(written)):
            raise LineError(line + written.count("\n", 0, command.start()), _backslash_advice(command[1]))
        return node.value

    def _typed(self, node: ScalarNode) -> Any:
        if node.tag == _TAG + "null":
            return None
        try:
            return self._constructor.construct_object(node) if node.tag in _TYPED_TAGS else node.value
        except (ValueError, KeyError, IndexError):
            raise LineError(_line(node), f"{node.value[:40]!r} cannot be read as a number") from None


def _key_of(path: FieldPath) -> str:
    """The field that a value belongs to. A snippet counts as a `setup`."""
    return "setup" if path[:1] == ("snippets",) else next((p for p in reversed(path) if isinstance(p, str)), "")


def _is_set(key: str, mapping: MappingNode) -> bool:
    """Whether a null is spelt out where it means something: `expect: null`, `decimals: null`."""
    return key in ("expect", "decimals", "up_to") and any(
        name.value == key and value.value for name, value in mapping.value
    )


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _backslash_advice(command: str) -> str:
    return f"in double quotes, YAML reads `{command}` as an escape; use single quotes or a `|` block"


def _explain(error: YAMLError, text: str) -> LineError:
    if isinstance(error, ReaderError):
        line = text.count("\n", 0, error.position) + 1
        return LineError(line, f"the control character U+{error.character:04X} is not allowed")
    if not isinstance(error, MarkedYAMLError) or error.problem_mark is None:
        return LineError(1, str(error))
    mark = error.problem_mark
    line, problem = mark.line + 1, error.problem or ""
    written = text.split("\n")[mark.line] if mark.line <= text.count("\n") else ""
    if isinstance(error, MaxDepthExceededError):
        return SpecTooLarge(line, _TOO_DEEP)
    if "'\\t'" in problem or re.match(r" *\t", written):
        return LineError(line, "there is a tab here; YAML is indented and separated with spaces")
    for number, nearby in enumerate(text.split("\n")[:line], 1):
        if number >= line - 1 and _ODD_SPACE.match(nearby):
            return LineError(number, "there is a non-breaking space here; use ordinary spaces")
    if "cannot start any token" in problem:
        return LineError(line, f"YAML allows no text to begin with {text[mark.index]!r}; put it in quotes or under `|`")
    if "double-quoted" in (error.context or "") and "escape" in problem:
        command = re.match(r"\\[a-zA-Z]*", text[text.rfind("\\", 0, mark.index + 1) :])
        return LineError(line, _backslash_advice(command[0] if command else "\\"))
    if "another document" in problem:
        return LineError(line, "a second `---` starts another document; a file holds one exercise")
    began = f" ({error.context} from line {error.context_mark.line + 1})" if error.context_mark else ""
    return LineError(line, f"this is not valid YAML: {problem}{began}")
