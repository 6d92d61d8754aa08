"""What the library asks of the studio above it. `app.server.plugins` supplies it."""

from typing import NamedTuple, Protocol

from sqlmodel import Session

from graders.spec import Manifest


class Publication(NamedTuple):
    exercise_id: str
    # Of the version that learners get.
    digest: str
    is_public: bool
    # Its solution has been public at some time.
    is_exposed: bool


class Publisher(Protocol):
    def publications(self, session: Session) -> list[Publication]: ...

    def published_text(self, session: Session, exercise_id: str) -> tuple[str, Manifest]:
        """The text that learners get, with the files that it names."""
