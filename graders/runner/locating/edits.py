"""Lists the small changes that might mend a program. It is only parsed here, never run."""

import ast
from collections.abc import Collection, Iterator

from graders.runner.code_records import Edit
from graders.runner.locating import additions, replacements, statement_edits, substitutions
from graders.runner.locating.scopes import Scope
from graders.runner.locating.text import ParsedCode, expressions, is_value, statements
from graders.syntax import names


def list_edits(code: str, chosen: Collection[int], rarity: int, most: int) -> list[Edit]:
    """The edits of one rarity to the statements at the chosen offsets."""
    parsed, scopes = ParsedCode(code), dict[ast.AST | None, Scope]()
    found: dict[tuple[int, int, str], Edit] = {}
    by_offset = {parsed.span(statement)[0]: (statement, function) for statement, function in statements(parsed.tree)}
    for statement, function in (by_offset[offset] for offset in chosen if offset in by_offset):
        function = statement if isinstance(statement, names.FUNCTIONS) else function
        if function not in scopes:
            scopes[function] = Scope(parsed, function)
        for edit in _edits(statement, scopes[function], rarity):
            if edit.text != code[edit.start : edit.end]:
                found.setdefault((edit.start, edit.end, edit.text), edit)
            if len(found) >= most:
                return list(found.values())
    return list(found.values())


def _edits(statement: ast.stmt, scope: Scope, rarity: int) -> Iterator[Edit]:
    parsed = scope.parsed
    at = parsed.span(statement)[0]
    if rarity == 0:
        yield from (Edit(*change, at) for change in statement_edits.of(statement, scope))
    elif rarity == 2:
        yield from (Edit(*change, at) for change in statement_edits.forgotten_updates(statement, scope))
    for node, parent in expressions(statement):
        span = parsed.span(node)
        if rarity == 0:
            yield from (Edit(*span, text, slip, at) for text, slip in replacements.of(node, parent, scope))
        else:
            yield from (Edit(*span, text, slip, at) for text, slip in substitutions.of(node, parent, scope, rarity))
        if is_value(node, parent, parsed.modules) and not isinstance(node, ast.Constant):
            added = additions.of(node, parent, scope, rarity)
            yield from (Edit(*span, text, slip, at, needs) for text, slip, needs in added)


def tidied(code: str, edit: Edit) -> Edit:
    """The edit without the brackets that it was given for safety, where they change nothing."""
    meaning = ast.dump(ast.parse(edit.applied_to(code)))
    text, opened, pairs = edit.text, [], []
    for at, character in enumerate(text):
        if character == "(":
            opened.append(at)
        elif character == ")" and opened:
            pairs.append((opened.pop(), at))
    dropped: set[int] = set()
    for pair in pairs:
        shorter = "".join(character for at, character in enumerate(text) if at not in {*dropped, *pair})
        shortened = Edit(edit.start, edit.end, shorter, edit.slip, edit.statement)
        try:
            if ast.dump(ast.parse(shortened.applied_to(code))) == meaning:
                edit, dropped = shortened, {*dropped, *pair}
        except SyntaxError:
            continue
    return edit
