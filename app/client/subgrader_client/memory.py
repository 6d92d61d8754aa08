"""What the client keeps between commands, apart for each site, in files that only their owner can read."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
from pathlib import Path
from typing import Any


class Memory:
    def __init__(self, site: str) -> None:
        settings = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA") or Path.home() / ".config"
        self._folder = Path(settings, "subgrader-client")
        self._site = site

    def get(self, name: str) -> Any:
        try:
            return json.loads(self._path(name).read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def set(self, name: str, value: object) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is private from the start, and another command never reads half of it.
        with tempfile.NamedTemporaryFile("w", dir=self._folder, delete=False) as file:
            json.dump(value, file)
        Path(file.name).replace(self._path(name))

    def forget(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return self._folder / hashlib.sha256(f"{self._site} {name}".encode()).hexdigest()[:32]
