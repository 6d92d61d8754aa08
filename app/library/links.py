"""Links from one exercise to another. A public exercise may show no link to a private one."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from graders.spec import ID_PATTERN, Exercise, FieldPath, Spec, parts_with_prose

_QUERY = r"(?:[/?#][^\s)>]*)?"
_FOLDER = r"[^\s()<>]*/(?:exercises|studio)/"
_TARGET = rf"<?(?:{_FOLDER}|\./)?(?P<id>{ID_PATTERN}){_QUERY}>?"
# Markdown's inline links, definitions of reference links, and addresses that are written out.
_LINKS = [
    re.compile(rf"(?<![\w\])])\[(?P<label>[^\[\]]*)\]\(\s*{_TARGET}(?:\s+[\"'][^)]*)?\s*\)"),
    re.compile(rf"^ {{0,3}}\[[^\[\]]+\]:\s*{_TARGET}(?: .*)?$", re.MULTILINE),
    re.compile(rf"(?<![^\s(])(?:<[^\s<>]*?|[^\s()<>]*?)/exercises/(?P<id>{ID_PATTERN})(?<!\.){_QUERY}>?"),
]


def links_to(exercise: Exercise, ids: Collection[str]) -> Iterator[tuple[FieldPath, str]]:
    """Each field that links to one of these exercises, with that exercise's id."""
    yield from ((("related", index), each) for index, each in enumerate(exercise.spec.related) if each in ids)
    found: dict[tuple[FieldPath, str], None] = {}

    def note(path: FieldPath, text: str) -> str:
        found.update({(path, link["id"]): None for each in _LINKS for link in each.finditer(text) if link["id"] in ids})
        return text

    _with_prose(exercise.spec, note)
    yield from found


@lru_cache(maxsize=512)
def without_links_to(exercise: Exercise, ids: frozenset[str]) -> Exercise:
    """The exercise as learners see it once those that it links to have been made private: the words stay."""

    def unlink(_: FieldPath, text: str) -> str:
        for each in _LINKS:
            text = each.sub(lambda link: link.groupdict().get("label", "") if link["id"] in ids else link[0], text)
        return text

    spec = _with_prose(exercise.spec, unlink)
    if spec == exercise.spec:
        return exercise
    # The grader keeps an exercise's examples by its version.
    return replace(exercise, spec=spec, version=f"{exercise.version}-{hash(ids):x}")


def _with_prose(spec: Spec, change: Callable[[FieldPath, str], str]) -> Spec:
    """The spec with each of its Markdown fields passed through `change`."""
    follow_up = spec.follow_up and spec.follow_up.model_copy(
        update={name: change(("follow_up", name), text) for name, text in spec.follow_up}
    )
    return spec.model_copy(
        update={
            "prompt": change(("prompt",), spec.prompt),
            "hints": [change(("hints", index), hint) for index, hint in enumerate(spec.hints)],
            "examples": [
                each.model_copy(update={"explain": change(("examples", index, "explain"), each.explain)})
                for index, each in enumerate(spec.examples)
            ],
            "plots": [
                each.model_copy(update={"caption": change(("plots", index, "caption"), each.caption)})
                for index, each in enumerate(spec.plots)
            ],
            "follow_up": follow_up,
            "parts": parts_with_prose(spec, change),
        }
    )
