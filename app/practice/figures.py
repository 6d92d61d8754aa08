"""The pictures that learners hand in. An answer names one by its digest, so a submission's text fixes its figures."""

import base64
import hashlib
from typing import Any

from pydantic import Base64Bytes, BaseModel, Field
from sqlmodel import Session, col, delete, select, update

from app.accounts.identity import Caller, writer_id
from app.errors import Refusal
from app.practice.tables import Draft, Figure
from app.site import Site
from app.submissions.tables import Submission
from graders.limits import KIB
from graders.spec import FIGURE, Exercise, read_answers

# In base 64, this fits in an ordinary request.
MOST_BYTES = 700 * KIB
MOST_KEPT = 50
_SIGNATURES = {"image/png": b"\x89PNG\r\n\x1a\n", "image/jpeg": b"\xff\xd8\xff"}


class FigureBody(BaseModel):
    data: Base64Bytes = Field(description="A PNG or JPEG file, in base 64.")


class StoredFigure(BaseModel):
    answer: str = Field(description="What to give as the part's answer.")


def store(site: Site, caller: Caller, exercise: Exercise, data: bytes) -> StoredFigure:
    if not any(part.kind == "figure" for part in exercise.spec.parts):
        raise Refusal(422, "This exercise asks for no figure.")
    if len(data) > MOST_BYTES:
        raise Refusal(413, f"The picture is larger than the limit of {MOST_BYTES // KIB} KB.")
    media_type = next((name for name, start in _SIGNATURES.items() if data.startswith(start)), None)
    if media_type is None:
        raise Refusal(422, "The picture must be a PNG or a JPEG.")
    digest = hashlib.sha256(data).hexdigest()
    with site.database.write() as session:
        key = {"user_id": writer_id(session, caller), "exercise_id": exercise.id}
        kept = set(session.exec(select(Figure.digest).filter_by(**key)))
        if digest not in kept:
            if len(kept) >= MOST_KEPT:
                _make_room(session, key, kept)
            session.add(Figure(**key, digest=digest, media_type=media_type, data=data))
    return StoredFigure(answer=f"figure:{digest}")


def require_stored(session: Session, exercise: Exercise, user_id: str, code: str) -> None:
    """Refuses an answer that names a picture which its sender has not uploaded, before that costs an attempt."""
    lettered = exercise.spec.lettered.items()
    letters = {part.variable: letter for letter, part in lettered if part.kind == "figure" and part.variable}
    for variable, given in (read_answers(code, letters) if letters else {}).items():
        named = FIGURE.search("".join(given))
        if named and not session.exec(select(Figure.digest).filter_by(user_id=user_id, digest=named[1])).first():
            raise Refusal(422, f"The picture for part ({letters[variable]}) is not on this site. Attach it again.")


def find(site: Site, user_id: str, digest: str, submission: Submission | None) -> Figure:
    """A figure of the user's own or, given a submission that they may read, one that it names."""
    if submission is None or digest in FIGURE.findall(submission.code):
        owner = submission.user_id if submission else user_id
        with site.database.read() as session:
            if figure := session.exec(select(Figure).filter_by(user_id=owner, digest=digest).limit(1)).first():
                return figure
    raise Refusal(404, "There is no such figure.")


def hand_over(session: Session, from_id: str, to_id: str) -> None:
    """Moves a guest's figures to their account."""
    for exercise_id, digest in session.exec(select(Figure.exercise_id, Figure.digest).filter_by(user_id=to_id)).all():
        session.exec(delete(Figure).filter_by(user_id=from_id, exercise_id=exercise_id, digest=digest))
    session.exec(update(Figure).filter_by(user_id=from_id).values(user_id=to_id))


def exported(session: Session, user_id: str) -> list[dict[str, Any]]:
    return [
        figure.model_dump(exclude={"user_id"}) | {"data": base64.b64encode(figure.data).decode()}
        for figure in session.exec(select(Figure).filter_by(user_id=user_id))
    ]


def _make_room(session: Session, key: dict[str, str], kept: set[str]) -> None:
    """Deletes the figures that no draft or submission names."""
    texts = (
        *session.exec(select(Draft.code).filter_by(**key)),
        *session.exec(select(Submission.code).filter_by(**key)),
    )
    unused = kept.difference(*map(FIGURE.findall, texts))
    if not unused:
        raise Refusal(409, f"You have handed in {MOST_KEPT} different pictures for this exercise, which is the limit.")
    session.exec(delete(Figure).filter_by(**key).where(col(Figure.digest).in_(unused)))
