"""Publishing, which only an exercise that passes its review gets. Versions are never changed or deleted."""

from collections.abc import Collection

from sqlmodel import Session, col, select

from app.accounts.identity import Caller
from app.authoring.review import Review, review, unreadable
from app.authoring.studio.drafting import replace_draft
from app.authoring.studio.tables import Authored, Version
from app.errors import Refusal
from app.library.library import parse_authored
from app.site import Site
from graders.spec.editing import with_mistake
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise


def review_text(site: Site, exercise_id: str, text: str, known_ids: Collection[str]) -> Review:
    try:
        return review(site.grader, parse_authored(text, exercise_id), known_ids)
    except ExerciseError as error:
        return unreadable(exercise_id, error)


def publish(
    site: Site,
    caller: Caller,
    authored: Authored,
    text: str,
    known_ids: Collection[str],
    note: str = "",
    *,
    is_public: bool | None = None,
) -> Review:
    """Publishes the text if it is fit, provided that nobody has published since `authored` was read."""
    if not authored.published and getattr(site.library.entries.get(authored.id), "is_file", False):
        raise Refusal(409, f"An exercise file has taken the id `{authored.id}`. Upload this draft under another.")
    verdict = review_text(site, authored.id, text, known_ids)
    if verdict.fit:
        with site.database.write() as session:
            current = session.get_one(Authored, authored.id)
            if current.published != authored.published:
                raise Refusal(409, "Another editor published this a moment ago. Look at its versions first.")
            _add_version(session, caller, current, text, note)
            _set_visibility(current, is_public=current.is_public if is_public is None else is_public)
        site.library.refresh()
    return verdict


def roll_back(site: Site, caller: Caller, authored: Authored, number: int, known_ids: Collection[str]) -> None:
    with site.database.read() as session:
        old = version(session, authored, number)
    verdict = publish(site, caller, authored, old.text, known_ids, f"Rolled back to version {number}.")
    if not verdict.fit:
        raise Refusal(422, f"Version {number} no longer passes its check: {verdict.problems[0].message}.")


def add_mistake(site: Site, caller: Caller, exercise: Exercise, message: str, code: str) -> None:
    """Publishes the current version with one more mistake."""
    with site.database.read() as session:
        authored = session.get_one(Authored, exercise.id)
        published = parse_authored(version(session, authored, authored.published or 0).text, exercise.id)
    text = with_mistake(published, message, code)
    verdict = publish(site, caller, authored, text, site.library.entries, "Added a mistake from a class's submissions.")
    if not verdict.fit:
        raise Refusal(422, f"With this mistake the exercise fails its check: {verdict.problems[0].message}.")
    with site.database.write() as session:
        current = session.get_one(Authored, exercise.id)
        # Unpublished edits would otherwise drop the mistake when their turn came.
        if current.draft != text:
            try:
                replace_draft(current, caller, with_mistake(parse_authored(current.draft, exercise.id), message, code))
            except ExerciseError:
                return


def set_visibility(site: Site, authored: Authored, *, is_public: bool) -> None:
    with site.database.write() as session:
        _set_visibility(session.get_one(Authored, authored.id), is_public=is_public)
    site.library.refresh()


def versions(session: Session, authored: Authored) -> list[Version]:
    return list(
        session.exec(select(Version).where(Version.exercise_id == authored.id).order_by(col(Version.number).desc()))
    )


def version(session: Session, authored: Authored, number: int) -> Version:
    found = session.get(Version, (authored.id, number))
    if found is None:
        raise Refusal(404, "There is no such version.")
    return found


def _set_visibility(authored: Authored, *, is_public: bool) -> None:
    authored.is_public = is_public
    authored.is_exposed |= is_public and authored.published is not None


def _add_version(session: Session, caller: Caller, authored: Authored, text: str, note: str) -> None:
    previous = version(session, authored, authored.published).text if authored.published else None
    if text == previous:
        return
    # A draft with unpublished work in it is left alone.
    if authored.draft == previous:
        replace_draft(authored, caller, text)
    authored.published = (authored.published or 0) + 1
    digest = parse_authored(text, authored.id).version
    session.add(
        Version(
            exercise_id=authored.id,
            number=authored.published,
            digest=digest,
            author=caller.email,
            note=note,
            text=text,
        )
    )
