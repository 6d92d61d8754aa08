"""What is wrong with an exercise file, and where."""


class LineError(Exception):
    """A fault at a line of a text whose file is not known here."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause


class SpecTooLarge(LineError):
    """The text is past one of the limits, and is not worth reading further."""


class ExerciseError(Exception):
    """A fault in an exercise file, for authors and operators. It can quote hidden tests, so no learner sees it."""

    def __init__(self, file: str, line: int, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file = file
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


class PackagesMissing(ExerciseError):
    """The exercise needs packages that are not installed where code is graded. Anyone may be shown the cause."""
