"""Reads a notebook file of nbformat 3 or 4.

Outputs, attachments and metadata stay undecoded until they are asked for, since they can be most of the file.
"""

import codecs
import re
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct

from graders import limits

_T = TypeVar("_T")
_Text = str | list[str]
_OPENING = re.compile(r'\ufeff?\s*\{\s*"(?:cells|metadata|nbformat|nbformat_minor|worksheets)"\s*:')
# Jupyter writes these in outputs, though JSON has no such numbers. No string ends a line without its quote.
_NOT_A_NUMBER = re.compile(rb" (?:NaN|-?Infinity)(?=,?\r?\n)")
# Half of a character, as where Colab has cut an output short.
_LONE_SURROGATE = re.compile(rb"\\ud(?<!\\\\ud)(?:[89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..\\ud)[c-f]..)")
_VERSION_3_TYPES = {"text": "text/plain", "png": "image/png", "jpeg": "image/jpeg", "svg": "image/svg+xml"}
TOO_LARGE = f"The notebook is larger than the limit of {limits.NOTEBOOK_BYTES // limits.MIB} MB. Clear its outputs."


class UnreadableNotebook(ValueError):
    """A file that cannot be taken as a notebook. The message is for whoever gave it."""


class Output(Struct):
    # `stdout` or `stderr`, for printed text.
    stream: str
    # By media type. Printed text is `text/plain`, and a PNG or a JPEG is in base 64.
    data: dict[str, str]


class Cell(Struct):
    cell_type: Literal["code", "markdown", "raw", "heading", "html"]
    # Set by the client alone, on the cells that it takes from a kernel.
    kernel_count: int = 0
    _source: _Text = msgspec.field(default="", name="source")
    _input: _Text = msgspec.field(default="", name="input")
    _level: int = msgspec.field(default=1, name="level")
    _metadata: Raw = msgspec.field(default=Raw(b"{}"), name="metadata")
    _outputs: Raw = msgspec.field(default=Raw(b"[]"), name="outputs")
    _attachments: Raw = msgspec.field(default=Raw(b"{}"), name="attachments")

    @property
    def is_code(self) -> bool:
        return self.cell_type == "code"

    @property
    def is_markdown(self) -> bool:
        return self.cell_type in ("markdown", "heading")

    @property
    def source(self) -> str:
        text = "".join(self._source or self._input).replace("\r\n", "\n").replace("\r", "\n")
        return f"{'#' * min(self._level, 6)} {text}" if self.cell_type == "heading" else text

    @property
    def metadata(self) -> dict[str, Any]:
        return _decoded(self._metadata, dict[str, Any])

    @property
    def outputs(self) -> list[Output]:
        return [_output(each) for each in _decoded(self._outputs, list[dict[str, Any]])]

    @property
    def attachments(self) -> dict[str, dict[str, str]]:
        """By name, and then by media type."""
        bundles = _decoded(self._attachments, dict[str, dict[str, Any]])
        return {name: _texts(bundle) for name, bundle in bundles.items()}


class _Kernel(Struct):
    language: str | None = None


class _Metadata(Struct):
    kernelspec: _Kernel | None = None


class _Worksheet(Struct):
    cells: list[Cell] = []


class Notebook(Struct):
    nbformat: int = 4
    cells: list[Cell] = []
    _worksheets: list[_Worksheet] = msgspec.field(default=[], name="worksheets")
    _metadata: Raw = msgspec.field(default=Raw(b"{}"), name="metadata")

    def __post_init__(self) -> None:
        self.cells += [cell for sheet in self._worksheets for cell in sheet.cells]

    @property
    def metadata(self) -> dict[str, Any]:
        return _decoded(self._metadata, dict[str, Any])

    @property
    def language(self) -> str:
        kernel = _decoded(self._metadata, _Metadata).kernelspec
        return (kernel and kernel.language) or "python"


def is_notebook(text: str) -> bool:
    """Whether the text opens as a notebook's JSON does."""
    return bool(_OPENING.match(text))


def read_notebook(data: bytes) -> Notebook:
    """Raises UnreadableNotebook, as do the properties that decode more of it."""
    if len(data) > limits.NOTEBOOK_BYTES:
        raise UnreadableNotebook(TOO_LARGE)
    data = _NOT_A_NUMBER.sub(b" null", data.removeprefix(codecs.BOM_UTF8))
    notebook = _decoded(_LONE_SURROGATE.sub(rb"\\ufffd", data), Notebook)
    if notebook.nbformat not in (3, 4):
        raise UnreadableNotebook(f"The notebook has format {notebook.nbformat}, and only 3 and 4 can be read.")
    if len(notebook.cells) > limits.NOTEBOOK_CELLS:
        raise UnreadableNotebook(f"The notebook has more than the limit of {limits.NOTEBOOK_CELLS:,} cells.")
    return notebook


def _decoded(data: bytes | Raw, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UnreadableNotebook(
            f"This cannot be read as a notebook ({error}). Open it in Jupyter, and save it again."
        ) from None


def _output(fields: dict[str, Any]) -> Output:
    loose = {media_type: fields[key] for key, media_type in _VERSION_3_TYPES.items() if key in fields}
    bundle = fields.get("data")
    stream = str(fields.get("name") or fields.get("stream") or "")
    return Output(stream, _texts(bundle if isinstance(bundle, dict) else loose))


def _texts(bundle: dict[str, Any]) -> dict[str, str]:
    return {key: "".join(map(str, value)) for key, value in bundle.items() if isinstance(value, str | list)}
