"""Checks an exercise's Markdown: that its math renders, and that its links and pictures lead somewhere."""

import re
from collections.abc import Collection, Iterator

from app.web import markdown_syntax
from graders.spec import Exercise, ExerciseError, FieldPath, picture_name, prose_of_parts

_PARSER = markdown_syntax.parser()
_EXERCISE_LINK = re.compile(r"(?:(?:\.\.)?/exercises/|\./|(?![\w+.-]+:|/|#|\.\.))([^/?#]+)")
_CODE_OR_MATH = re.compile(r"(`+|\$+).*?\1", re.DOTALL)
# Without a sign of LaTeX inside, these are Markdown's escaped brackets.
_OTHER_DELIMITERS = re.compile(r"\\[(\[][^\\_^]*+(?:[_^]|\\[a-zA-Z]{2})")


def check_prose(exercise: Exercise, known_ids: Collection[str]) -> Iterator[ExerciseError]:
    for index, related in enumerate(exercise.spec.related):
        if related not in known_ids:
            yield exercise.error(("related", index), f"`related` names `{related}`, and there is no such exercise")
    for path, text in _markdown_fields(exercise):
        for line, cause in faults_in(text, known_ids, {each.name for each in exercise.pictures}):
            yield exercise.error(path, cause, line)


def faults_in(text: str, known_ids: Collection[str], pictures: Collection[str]) -> Iterator[tuple[int, str]]:
    for block in _PARSER.parse(text):
        line = block.map[0] + 1 if block.map else 1
        if block.type == "inline" and _OTHER_DELIMITERS.search(_CODE_OR_MATH.sub("", block.content)):
            yield line, r"a formula here is shown as text; write `$...$` or `$$...$$`, not `\(...\)` or `\[...\]`"
        for token in block.children or [block]:
            line += token.type in ("softbreak", "hardbreak")
            if token.type.startswith("math_") and (fault := markdown_syntax.formula_fault(token.content)):
                yield line, f"the formula `{' '.join(token.content.split())[:60]}` does not render: {fault}"
            elif token.type == "text" and re.search(r"\$.*\\[a-zA-Z]{2}|\\[a-zA-Z]{2}.*\$|\$\$", token.content):
                yield line, "a formula here is shown as text; close it with `$`, and set `$$` off with blank lines"
            elif token.type == "image" and (fault := _picture_fault(str(token.attrs["src"]), pictures)):
                yield line, f"this image will not show: {fault}"
            elif token.type == "link_open":
                link = _EXERCISE_LINK.match(str(token.attrs["href"]))
                if link and link[1] not in known_ids:
                    yield line, f"the link to `{link[1]}` is broken: there is no such exercise"


def _picture_fault(address: str, pictures: Collection[str]) -> str | None:
    name = picture_name(address)
    if address.startswith("data:") or name in pictures:
        return None
    if name:
        return f"`{name}` is not beside the exercise file, or is secret, or is past the limits on files"
    if "//" in address:
        return "pages load nothing from other hosts; put it beside the exercise file, and give its name"
    return "it must be a PNG, JPEG, GIF, WebP or SVG file inside the exercise's folder"


def _markdown_fields(exercise: Exercise) -> Iterator[tuple[FieldPath, str]]:
    spec = exercise.spec
    yield ("prompt",), spec.prompt
    yield from ((("hints", index), hint) for index, hint in enumerate(spec.hints))
    yield from ((("examples", index, "explain"), example.explain) for index, example in enumerate(spec.examples))
    yield from ((("plots", index, "caption"), plot.caption) for index, plot in enumerate(spec.plots))
    yield from prose_of_parts(spec)
    if spec.follow_up:
        yield ("follow_up", "question"), spec.follow_up.question
        yield ("follow_up", "answer"), spec.follow_up.answer
