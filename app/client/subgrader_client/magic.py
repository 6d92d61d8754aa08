"""`%subgrader`: the commands, in a notebook's cell."""

from __future__ import annotations

import shlex
from contextlib import suppress
from typing import Any

from .commands import execute
from .kernel import Kernel
from .screens import CellScreen


def load_ipython_extension(shell: Any) -> None:
    kernel, screen = Kernel(shell), CellScreen(shell.display_pub.publish)

    def subgrader(line: str) -> None:
        """Runs a command of the Subgrader client. `%subgrader --help` lists them."""
        words = shlex.shlex(line, posix=True)
        # A backslash is part of a path on Windows.
        words.whitespace_split, words.escape = True, ""
        with suppress(SystemExit):  # How the parser ends after its help or a complaint.
            execute(list(words), "%subgrader", screen, kernel)

    shell.register_magic_function(subgrader, "line", "subgrader")
