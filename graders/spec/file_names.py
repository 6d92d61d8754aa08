"""The names of an exercise's files: paths that stay inside its folder, however they are typed."""

import re
from pathlib import PureWindowsPath

_MOST_BYTES = 200
# Windows allows none of these in a name, so a learner there could not save the file.
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f-\x9f\ud800-\udfff<>:"|?*]')


def file_name(typed: str) -> str:
    """The path in its one spelling, such as `data/train.csv`. Raises ValueError, worded to follow its subject."""
    path = PureWindowsPath(typed.strip())  # It takes either kind of slash.
    if path.anchor or ".." in path.parts or path.parts[:1] == ("~",):
        raise ValueError(f"must be a path inside the exercise's folder, such as data/train.csv, not {typed[:80]!r}")
    if not path.parts:
        raise ValueError("must name a file, or a folder inside the exercise's own")
    name = path.as_posix()
    if found := _FORBIDDEN.search(name):
        advice = "; to take every file in a folder, name the folder" if found[0] == "*" else ""
        raise ValueError(f"cannot have {found[0]!r} in its name{advice}")
    if len(name.encode()) > _MOST_BYTES:
        raise ValueError(f"has a name of more than {_MOST_BYTES} bytes")
    return name
