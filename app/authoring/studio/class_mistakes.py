"""Takes a learner's code out of the exercises into which version 0.1 copied it, when their account is deleted."""

import re
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from sqlmodel import Session, col, select

from app.authoring.studio.tables import Authored, EarlierDraft, Version
from app.library.library import parse_authored
from app.submissions.tables import Submission
from graders.spec import StoredFolder

_NOTE = "Added a mistake from a class's submissions."
# Found in the text and parsed one by one, since a draft need not parse as a whole.
_ENTRY = re.compile(r"^( *)- (?:message|code):.*(?:\n+\1 .*)*\n?", re.MULTILINE)
_EMPTY_LIST = re.compile(r"^mistakes:(?=[ \t]*(?:#.*)?(?:\n[ \t]*(?:#.*)?)*(?:\n[^\s#-]|\Z))", re.MULTILINE)


def withdraw(session: Session, user_id: str) -> list[tuple[str, str]]:
    """Erases a user's code from exercises. Gives the exercise id and message of each mistake that was still in use."""
    in_use = []
    for added in session.exec(select(Version).where(Version.note == _NOTE)).all():
        sent = select(Submission.code).where(Submission.user_id == user_id, Submission.exercise_id == added.exercise_id)
        if not (theirs := set(map(_comparable, session.exec(sent)))):
            continue
        before = session.get_one(Version, (added.exercise_id, added.number - 1))
        number = session.get_one(Authored, added.exercise_id).published
        current = _mistakes(session.get_one(Version, (added.exercise_id, number)).text)
        for code in theirs & _mistakes(added.text).keys() - _mistakes(before.text).keys():
            in_use += [(added.exercise_id, " ".join(current[code].split()))] if code in current else []
            _erase_everywhere(session, code)
    return in_use


def _erase_everywhere(session: Session, code: str) -> None:
    """Removes the code from every version and draft, since an exercise may have been copied."""
    piece = max(re.findall(r"[A-Za-z0-9_ .,()=+*-]+", code), key=len).strip()
    for version in session.exec(select(Version).where(col(Version.text).contains(piece, autoescape=True))).all():
        if (text := without(version.text, code)) != version.text:
            beside = StoredFolder(version.files, lambda _: Path())  # Only the digests count here.
            version.text, version.digest = text, parse_authored(text, version.exercise_id, beside).version
    for draft in session.exec(select(EarlierDraft).where(col(EarlierDraft.text).contains(piece, autoescape=True))):
        draft.text = without(draft.text, code)
    for authored in session.exec(select(Authored).where(col(Authored.draft).contains(piece, autoescape=True))):
        if (text := without(authored.draft, code)) != authored.draft:
            authored.draft, authored.revision = text, authored.revision + 1


def without(text: str, code: str) -> str:
    """The exercise's text, less the mistakes that have this code."""
    shorter = _ENTRY.sub(lambda entry: "" if code in _mistakes(entry[0]) else entry[0], text)
    return text if shorter == text else _EMPTY_LIST.sub("mistakes: []", shorter)


def _mistakes(text: str) -> dict[str, str]:
    """The messages of the mistakes in an exercise's text, by their code."""
    found = {}
    for entry in _ENTRY.finditer(text):
        try:
            (fields,) = YAML(typ="base").load(entry[0])
            found[_comparable(fields["code"])] = str(fields["message"])
        except (YAMLError, KeyError, TypeError, AttributeError, ValueError):
            continue
    return found


def _comparable(code: str) -> str:
    return "\n".join(code.removeprefix("\ufeff").splitlines()).strip()
