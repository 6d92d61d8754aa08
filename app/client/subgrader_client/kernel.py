"""What a running IPython kernel holds, as a notebook to send. No saved file is read, since it may be behind."""

from __future__ import annotations

import base64
import re
from collections.abc import Collection
from typing import Any

from .history import current_runs

_PICTURE_TYPES = ("image/png", "image/jpeg")


class Kernel:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        # The last picture that each run of a cell showed.
        self._pictures: dict[int, dict[str, Any]] = {}
        if hasattr(shell.display_pub, "register_hook"):  # A terminal has none.
            shell.display_pub.register_hook(self._note_picture)

    def notebook(self, wanted: Collection[str], drawn: Collection[str]) -> dict[str, Any]:
        """The cells behind the `wanted` names. Those that set a `drawn` one come with their picture."""
        runs = current_runs(self._sources, wanted, self._shell.transform_cell)
        return {"nbformat": 4, "cells": [self._cell(count, source, drawn) for count, source in runs.items()]}

    @property
    def _sources(self) -> list[str]:
        """By execution count."""
        return list(self._shell.history_manager.input_hist_raw)

    def _cell(self, count: int, source: str, drawn: Collection[str]) -> dict[str, Any]:
        outputs = self._outputs(count) if any(sets(source, name) for name in drawn) else []
        return {"cell_type": "code", "source": source, "kernel_count": count, "outputs": outputs}

    def _outputs(self, count: int) -> list[dict[str, Any]]:
        shown = self._pictures.get(count, {})
        value = self._shell.history_manager.output_hist.get(count)
        if not shown and value is not None:
            shown = self._shell.display_formatter.format(value, include=_PICTURE_TYPES)[0]
        encoded = {
            kind: each if isinstance(each, str) else base64.b64encode(each).decode() for kind, each in shown.items()
        }
        return [{"data": encoded}]

    def _note_picture(self, message: dict[str, Any]) -> dict[str, Any]:
        data = message["content"].get("data", {})
        if picture := {kind: data[kind] for kind in _PICTURE_TYPES if kind in data}:
            self._pictures[len(self._sources) - 1] = picture
        return message


def sets(source: str, variable: str) -> bool:
    return bool(re.search(rf"^{re.escape(variable)} *=(?!=)", source, re.MULTILINE))
