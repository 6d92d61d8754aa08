"""An exercise as a notebook or a Python file to work in. It holds what the exercise's page shows, and no more."""

import base64
import json
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import urljoin

from app import numbers
from app.client import distribution
from app.practice import statements
from app.practice.statements import ShownPart, Statement
from app.site import Site
from app.web import downloads
from graders.limits import MIB
from graders.spec import Exercise, Spec, picture_name, picture_type
from graders.syntax import binds, parse_module

Form = Literal["ipynb", "py"]

_MOST_PICTURE_BYTES = 2 * MIB
# The address of an inline picture or link, or of one that is given by reference.
_ADDRESS = re.compile(r"((?:!|(?<![\w\])]))\[[^\]]*\]\( *|^ {0,3}\[[^\]]+\]: *)(<[^>\n]*>|[^\s)]+)", re.MULTILINE)
_PART_LABEL = re.compile(r"^(?=# Part \(([a-z])\)$)", re.MULTILINE)
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_SETUP = "%pip install -q {home}{client}\n%load_ext subgrader_client"
_RUN = "Run the cells above, and then this one, to try your code on the examples. It costs no attempt."
_SUBMIT = "To hand in what you have run, take away the `#` and run this cell. Put it back before you run all the cells."


class Handout(NamedTuple):
    name: str
    text: str


class _Piece(NamedTuple):
    kind: Literal["markdown", "code"]
    text: str


def handout(site: Site, exercise: Exercise, form: Form, home: str) -> Handout:
    shown = statements.statement(site, exercise)
    pieces = [each for each in _pieces(shown, exercise.spec, home) if each.text.strip()]
    name = f"{exercise.id}.{form}"
    while name in exercise.manifest:
        name = f"my-{name}"
    return Handout(name, _script(pieces, name, shown.id) if form == "py" else _notebook(pieces, shown, exercise, home))


def _script(pieces: list[_Piece], name: str, exercise_id: str) -> str:
    # These two lines go first, where Python would take a title such as "Encoding: labels" for the file's encoding.
    usage = "\n".join(f"subgrader-client {command} {exercise_id} {name}" for command in ("run", "submit"))
    texts = (
        text if kind == "code" else "\n".join(f"# {line}".rstrip() for line in text.splitlines())
        for kind, text in [_Piece("markdown", usage), *pieces]
    )
    return "\n\n".join(texts) + "\n"


def _notebook(pieces: list[_Piece], shown: Statement, exercise: Exercise, home: str) -> str:
    setup = _SETUP.format(home=home, client=distribution.ADDRESS) + f"\n%subgrader data {shown.id}" * bool(shown.files)
    run = [_Piece("markdown", _RUN), _Piece("code", f"%subgrader run {shown.id}")] if shown.entrypoint else []
    submit = [_Piece("markdown", _SUBMIT), _Piece("code", f"# %subgrader submit {shown.id}")]
    cells: list[dict[str, object]] = []
    for number, (kind, text) in enumerate([pieces[0], _Piece("code", setup), *pieces[1:], *run, *submit], 1):
        source = text if kind == "code" else _self_contained(text, exercise, home)
        cells.append({"id": f"cell-{number}", "cell_type": kind, "metadata": {}, "source": source})
        if kind == "code":
            cells[-1].update(execution_count=None, outputs=[])
    notebook = {"cells": cells, "metadata": {"kernelspec": _KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _pieces(shown: Statement, spec: Spec, home: str) -> Iterator[_Piece]:
    heading = f"# {shown.title}\n\n<{home}/exercises/{shown.id}>"
    conditions = "".join(f"\n- {each}" for each in shown.conditions)
    yield _Piece("markdown", _paragraphs(heading, shown.prompt, conditions and f"## Conditions\n{conditions}"))
    starters = _cut_at_labels(spec) or _cut_after_definitions(spec)
    yield _Piece("markdown", (examples := _examples(shown, "")) and f"## Examples\n\n{examples}")
    yield _Piece("code", starters.get("", ""))
    for part in shown.parts:
        worth = f"{numbers.points(part.points)} point{'s' * (part.points != 1)}" if part.points else "For practice"
        heading = f"## ({part.letter}) {part.title}\n\n*{worth}{', all or nothing' * part.all_or_nothing}*"
        options = [f"**{option.letter}.** {option.text}" for option in part.options]
        yield _Piece("markdown", _paragraphs(heading, part.prompt, *options, _examples(shown, part.letter)))
        yield _Piece("code", starters.get(part.letter, ""))
        yield _Piece("code", _stand_in(part) if part.variable else "")


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip() for text in texts if text)


def _examples(shown: Statement, letter: str) -> str:
    blocks = []
    for example in shown.examples:
        if example.part == letter:
            result = re.sub("(?m)^", "# ", f"→ {example.expected}") if example.expected else ""
            code = "\n".join(filter(None, (example.setup, example.call, result)))
            blocks += [f"````python\n{code}\n````", example.explain]
    return _paragraphs(*blocks)


def _stand_in(part: ShownPart) -> str:
    if part.kind == "written":
        return f'# Write your answer between the quotes, in Markdown.\n{part.variable} = r"""\n\n"""'
    if part.kind == "figure":
        how = "In a notebook, draw in this cell: its last picture is your answer. Keep this line as it is."
    elif part.kind == "number":
        how = "The number itself, such as 0.25 or 1 / 4." + f" Tolerance: {part.tolerance}" * bool(part.tolerance)
    else:
        how = 'A list of letters, such as ["A", "B"].' if part.several else "One letter, in quotes."
    return f"# {how}\n{part.variable} = ..."


def _cut_at_labels(spec: Spec) -> dict[str, str]:
    """The starter by part, where comments such as `# Part (b)` say where each begins, as an imported one's do."""
    opening, *rest = _PART_LABEL.split(spec.starter)
    letters = rest[::2]
    if not letters or letters != [each for each in spec.lettered if each in letters]:
        return {}
    return {letter: text.strip("\n") for letter, text in zip(["", *letters], [opening, *rest[1::2]], strict=True)}


def _cut_after_definitions(spec: Spec) -> dict[str, str]:
    """The starter in its own order, cut after the last definition that each part is the first to need."""
    lines = spec.starter.split("\n")
    try:
        body = parse_module(spec.starter).body
    except SyntaxError:  # A starter may leave gaps.
        return {"": spec.starter.rstrip()}
    tests = {"": spec.tests} | {letter: part.tests for letter, part in spec.lettered.items()}
    ends, end = {}, 0
    for letter, cases in tests.items():
        if cases:
            used = set(re.findall(r"\w+", " ".join(f"{case.setup} {case.call}" for case in cases)))
            needed = (each for each in body if binds(each) & used & set(spec.entrypoint))
            ends[letter] = end = max([end, *(each.end_lineno or 0 for each in needed)])
    cuts = [0, *list(ends.values())[:-1], len(lines)]
    return {letter: "\n".join(lines[cuts[at] : cuts[at + 1]]).strip("\n") for at, letter in enumerate(ends or [""])}


def _self_contained(markdown: str, exercise: Exercise, home: str) -> str:
    """With its pictures inside it, and its links leading to the site."""
    pictures = {file.name: file for file in exercise.pictures}

    def rewritten(found: re.Match[str]) -> str:
        address = found[2].strip("<>")
        if file := pictures.get(picture_name(address) or ""):
            if file.size > _MOST_PICTURE_BYTES:
                return f"{found[1]}{home}/api/exercises/{exercise.id}/pictures/{file.digest}"
            encoded = base64.b64encode(downloads.local_path(file).read_bytes()).decode()
            return f"{found[1]}data:{picture_type(file.name)};base64,{encoded}"
        is_local = re.fullmatch(r"(?:\./|/(?!/))?[\w-]{2,}(?:/[\w-]+)*", address)
        return found[1] + urljoin(f"{home}/exercises/", address) if is_local else found[0]

    return _ADDRESS.sub(rewritten, markdown)
