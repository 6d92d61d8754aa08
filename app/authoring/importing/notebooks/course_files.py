"""Finds the data, modules and pictures that a notebook uses, within its course's folder."""

import ast
import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from app.authoring.importing import syntax
from app.authoring.importing.files import read_text
from app.authoring.importing.notebooks.redaction import redacted
from app.authoring.importing.notebooks.worksheet import Worksheet
from app.authoring.importing.questions import UnreadableSource
from graders import limits
from graders.spec import Content, ExerciseFile, file_name, is_clutter
from graders.syntax import binds, called

_ROOT_MARKS = (".git", "nbgrader_config.py", "pyproject.toml", "setup.py")
_MOST_LEVELS = 4
_ABOUT_FOLDERS = re.compile(r"(?i)path|dir|folder|root|join|glob|walk|load")
_NEVER_GIVEN = re.compile(r"(?i)\.ipynb$|nbgrader_config|gradebook\.db|^autograder")
_SOUNDS_SECRET = re.compile(r"(?i)solution|hidden")
_SEARCHED = re.compile(r"""sys\.path\.\w+\([^'"\n]*['"]([^'"\n/][^'"\n]*)""")
_PATH_CHARS = 200


def folders_of(notebook: Path, root: Path | None) -> list[Path]:
    """The folders from the notebook's own up to the course's: `root`, or else the nearest that looks like one."""
    above = list(notebook.resolve().parents)
    if root is None:
        marked = (each for each in above[: _MOST_LEVELS + 1] if any((each / mark).exists() for mark in _ROOT_MARKS))
        root = next((each for each in marked if each != Path.home()), above[0])
    if root.resolve() not in above:
        raise UnreadableSource(f"{notebook}: it is not inside {root}")
    return above[: above.index(root.resolve()) + 1]


class CourseFiles:
    """Gathers files under the names that they have in an exercise. What it makes itself goes in `scratch`."""

    def __init__(self, folders: list[Path], sheet: Worksheet, scratch: Path) -> None:
        self.found: dict[str, ExerciseFile] = {}
        self._folders = folders
        self._search_path = list(folders)
        self._sheet = sheet
        self._scratch = scratch
        self._account = sheet.account
        # The files that each path in the code stands for, and those of each of the course's own modules.
        self._data: dict[str, list[str]] = {}
        self.modules: dict[str, list[str]] = {}
        self._sources: dict[str, str] = {}
        self._beside: set[str] = set()
        # Those that learners did not have, whichever code names them.
        self.secret: set[str] = set()

    def take(self, code: str) -> str:
        """Gathers what the code names, and gives it with each path as an exercise has it: with no `../`."""
        typed_code, statements = code, syntax.module(code)
        for typed in _paths_in(statements):
            name = re.sub(r"^(\.\.?/)+", "", typed)
            if names := [each for file in self._files_at(typed) if (each := self._add(file, self._name_of(file)))]:
                self._data[name] = names
                if typed.startswith("../"):
                    start = re.escape(name.partition("*")[0])
                    code = re.sub(rf"""(?<=['"])(\.\./)+(?={start})""", "", code)
        self._search_path += filter(
            self._is_inside, (self._folders[0] / each for each in _SEARCHED.findall(typed_code))
        )
        for module in sorted(syntax.packages(statements) - self.modules.keys()):
            self._take_module(module)
        return code

    def named_by(self, codes: Iterable[str]) -> set[str]:
        """The gathered files that this code needs, itself or through the course's modules."""
        names: set[str] = set()
        waiting = list(codes)
        while waiting:
            statements = syntax.module(waiting.pop())
            data = (self._data.get(re.sub(r"^(\.\.?/)+", "", each), []) for each in _paths_in(statements))
            modules = (self.modules.get(each, []) for each in syntax.packages(statements))
            new = {name for group in (*data, *modules) for name in group} - names
            waiting += [self._sources[name] for name in new if name in self._sources]
            names |= new
        return names

    def kept_from_learners(self, codes: Iterable[str]) -> set[str]:
        """The secret files, and those that were not handed out and that this code reaches only through a folder."""
        listed, text = self._sheet.handed_out, "\n".join(codes)
        unnamed = {name for names in self._data.values() for name in names if Path(name).name not in text}
        unlisted = {
            name
            for name in unnamed
            if listed is not None and not any(map(self.found[name].path.resolve().is_relative_to, listed))
        }
        return self.secret | unlisted

    def is_beside_notebook(self, name: str) -> bool:
        return name in self._beside

    @property
    def imported_packages(self) -> set[str]:
        """What the course's modules import."""
        return {each for source in self._sources.values() for each in syntax.packages(syntax.module(source))}

    def redact(self, answers: set[str], notebook_code: str) -> None:
        """Takes the answers out of the course's modules, since learners can download them."""
        for name, source in redacted(self._sources, answers, notebook_code, self._account).items():
            self.add_bytes(name, source.encode())

    def picture(self, address: str) -> str | None:
        """The exercise's name for the picture at this path, if there is one."""
        file = self._folders[0] / address
        return self._add(file, self._name_of(file)) if self._is_offered(file) else None

    def add_bytes(self, name: str, data: bytes) -> None:
        content = Content(hashlib.sha256(data).hexdigest(), len(data))
        (path := self._scratch / content.digest).write_bytes(data)
        self.found[name] = ExerciseFile(name, content, lambda _: path)

    def _take_module(self, module: str) -> None:
        for folder in self._search_path:
            files = (
                [folder / f"{module}.py"] if (folder / f"{module}.py").is_file() else (folder / module).rglob("*.py")
            )
            named = {file.relative_to(folder).as_posix(): file for file in sorted(files) if self._is_offered(file)}
            if names := [name for name, file in named.items() if self._add(file, name)]:
                self.modules[module] = names
                for name in names:
                    self._sources[name] = read_text(named[name])
                    self.take(self._sources[name])
                return

    def _files_at(self, typed: str) -> Iterator[Path]:
        here = self._folders[0]
        fixed, _, pattern = typed.partition("*")
        if ".." in pattern or not self._is_inside(here / fixed):
            return
        matches = sorted(here.glob(re.sub(r"\*+", "*", typed))) if "*" in typed else [here / typed]
        for path in matches:
            with suppress(OSError):
                if not path.is_dir():
                    yield from filter(self._is_offered, [path])
                elif self._is_inside(path) and not here.is_relative_to(path.resolve()):
                    below = (each for each in sorted(path.rglob("*")) if self._is_offered(each))
                    yield from (each for each in below if not _SOUNDS_SECRET.search(str(each.relative_to(path))))

    def _is_inside(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self._folders[-1])

    def _is_offered(self, file: Path) -> bool:
        real, root = Path(os.path.realpath(file)), self._folders[-1]
        if not real.is_relative_to(root) or _NEVER_GIVEN.search(real.name):
            return False
        try:
            if not real.is_file():
                return False
        except OSError:  # Any string may be tried, and some are too long for a name.
            return False
        return not (
            any(map(is_clutter, real.relative_to(root).parts)) or any(map(real.is_relative_to, self._sheet.withheld))
        )

    def _name_of(self, file: Path) -> str:
        return re.sub(r"^(\.\./)+", "", Path(os.path.relpath(file, self._folders[0])).as_posix())

    def _add(self, file: Path, name: str) -> str | None:
        if name in self.found:
            return name
        try:
            size = file.stat().st_size
            if file_name(name) != name:
                raise ValueError("needs a plainer name")
            if (
                len(self.found) >= limits.FILES_COUNT
                or size + sum(each.size for each in self.found.values()) > limits.FILES_BYTES
            ):
                raise ValueError("is past the limits on an exercise's files")
            with file.open("rb") as opened:
                content = Content(hashlib.file_digest(opened, "sha256").hexdigest(), size)
        except (OSError, ValueError) as why:
            self._account.leave_out(f"the file `{name}`", f"it {why}" if isinstance(why, ValueError) else why.strerror)
            return None
        self.found[name] = ExerciseFile(name, content, lambda _: file)
        if any(map(file.resolve().is_relative_to, self._sheet.secret)):
            self.secret.add(name)
        if file.resolve().is_relative_to(self._folders[0]):
            self._beside.add(name)
        return name


def _paths_in(statements: list[ast.stmt]) -> Iterator[str]:
    """The strings that may be paths, with `*` for each field of an f-string.

    A bare word counts only where a folder is meant, since a column can have a folder's name.
    """
    for node in (node for statement in statements for node in ast.walk(statement)):
        context = called(node) or " ".join(
            binds(node) if isinstance(node, ast.Assign) else [getattr(node, "arg", "") or ""]
        )
        if context in ("append", "insert", "chdir") and "path" in ast.unparse(node):
            continue
        for child in [] if isinstance(node, ast.JoinedStr) else ast.iter_child_nodes(node):
            if isinstance(child, ast.JoinedStr):
                text = "".join(str(each.value) if isinstance(each, ast.Constant) else "*" for each in child.values)
            elif isinstance(child, ast.Constant) and isinstance(child.value, str):
                text = child.value
            else:
                continue
            is_plain = len(text) < _PATH_CHARS and text.isprintable() and re.match(r"[./]*\w", text) and text[0] != "/"
            if is_plain and ("/" in text or "." in text or ("*" not in text and _ABOUT_FOLDERS.search(context))):
                yield text
