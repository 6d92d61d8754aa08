"""The pictures that an exercise's Markdown takes from its folder."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from graders.spec.file_names import file_name

PICTURE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}


def picture_type(name: str) -> str | None:
    return PICTURE_TYPES.get(PurePosixPath(name).suffix.lower())


def picture_name(address: str) -> str | None:
    """The file that a picture's address in Markdown names, unless that is elsewhere or is no picture."""
    try:
        name = file_name(unquote(address))
    except ValueError:
        return None
    return name if picture_type(name) else None


def pictures_in(data: object) -> list[str]:
    """The names of the pictures in all the text of a document."""
    return sorted({name for address in _addresses(data) if (name := picture_name(address))})


def _addresses(data: object) -> Iterator[str]:
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _addresses(each)
    elif isinstance(data, str) and "![" in data:
        from markdown_it import MarkdownIt  # Few exercises need it, and `subgrader grade` would wait for it.

        for block in MarkdownIt("commonmark", {"html": False}).parse(data):
            yield from (str(each.attrs["src"]) for each in block.children or () if each.type == "image")
