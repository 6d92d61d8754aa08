"""Tells whether one text was edited from another, with no clock.

Each opened page is a writer with a random name, and counts its edits. A text's lineage lists the writers that it has
passed through, each with the last of their edits that it holds, and the latest writer last: a version vector. A
revision alone would not do, as a page whose reply was lost never learns the revision that its save made.

`static/js/workspace/lineages.js` is the browser's half.
"""

import secrets
from collections.abc import Iterable
from itertools import chain
from typing import Annotated

from pydantic import Field, StringConstraints

from app.web.parameters import RowId

MOST_WRITERS = 20
Writer = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{1,32}$")]
Lineage = Annotated[list[tuple[Writer, RowId]], Field(max_length=MOST_WRITERS)]


def includes(lineage: Lineage, other: Lineage) -> bool:
    """Whether a text is the other one, or was edited from it."""
    if not other:
        return False
    writer, edit = other[-1]
    return dict(lineage).get(writer, 0) >= edit


def extended(lineage: Lineage, later: Lineage) -> Lineage:
    """The lineage of a text that replaces another. A save that names no writer counts as a new one's."""
    later = later or [(secrets.token_hex(8), 1)]
    earlier = [(writer, edit) for writer, edit in lineage if writer not in dict(later)]
    return [*earlier, *later][-MOST_WRITERS:]


def combined(lineages: Iterable[Lineage]) -> list[tuple[str, int]]:
    """Each writer's last edit in any of them, by which a page knows what it need not send again."""
    return list(dict(sorted(chain.from_iterable(lineages))).items())
