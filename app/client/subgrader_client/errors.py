"""What stops a command. Each message is for the learner."""


class Problem(Exception):
    pass


class Refused(Problem):
    """The site has answered no."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class NoAnswer(Problem):
    """The site may or may not have acted."""
