"""Publishes an exercise that passes its review. Every version is kept."""

from collections.abc import Collection, Iterable

from sqlmodel import Session, col, select

from app.accounts.identity import Caller
from app.authoring.review import ExerciseReview, review, unreadable
from app.authoring.studio import drafting, visibility
from app.authoring.studio.published import IS_CURRENT
from app.authoring.studio.tables import Authored, Version
from app.errors import Refusal
from app.library.library import parse_authored
from app.site import Site
from graders.spec import ExerciseError


def review_text(
    site: Site, exercise_id: str, text: str, known_ids: Collection[str], *, is_public: bool
) -> ExerciseReview:
    try:
        exercise = parse_authored(text, exercise_id)
        verdict = review(site.grader, exercise, known_ids)
    except ExerciseError as error:
        return unreadable(exercise_id, error)
    # One that the editor cannot see has been reported as a broken link, which does not tell that it exists.
    for link in visibility.private_links(site, exercise, among=known_ids) if is_public else ():
        verdict.problems += unreadable(exercise_id, link).problems
    return verdict


def publish(
    site: Site,
    caller: Caller,
    authored: Authored,
    text: str,
    known_ids: Collection[str],
    choice: visibility.VisibilityChoice | None = None,
    note: str = "",
) -> ExerciseReview:
    """Publishes the text if it is fit, provided that nobody has published another since `authored` was read."""
    if not authored.published and getattr(site.library.entries.get(authored.id), "is_file", False):
        raise Refusal(409, f"An exercise file has taken the id `{authored.id}`. Upload this draft under another.")
    is_public = choice.applied_to(authored) if choice else authored.is_public
    verdict = review_text(site, authored.id, text, known_ids, is_public=is_public)
    if verdict.fit:
        with site.database.write() as session:
            current = drafting.current(session, authored.id)
            previous = version(session, current, current.published).text if current.published else None
            if current.published != authored.published and text != previous:
                raise Refusal(409, "Another editor published this a moment ago. Look at its versions first.")
            # A review takes seconds, in which a colleague may have changed who can see it.
            visibility.record(
                current, is_public=visibility.VisibilityChoice(is_public, authored.is_public).applied_to(current)
            )
            if text != previous:
                # A draft with unpublished work in it is left alone.
                if current.draft == previous:
                    drafting.replace_draft(session, current, caller, text)
                _add_version(session, caller, current, text, note)
        site.library.refresh()
    return verdict


def roll_back(site: Site, caller: Caller, authored: Authored, number: int, known_ids: Collection[str]) -> None:
    with site.database.read() as session:
        old = version(session, authored, number)
    verdict = publish(site, caller, authored, old.text, known_ids, note=f"Rolled back to version {number}.")
    if not verdict.fit:
        raise Refusal(422, f"Version {number} no longer passes its check: {verdict.problems[0].message}.")


def with_unpublished_changes(session: Session, exercise_ids: Iterable[str]) -> set[str]:
    """The exercises, of those given, whose draft differs from the version that learners get."""
    query = select(Authored.id).join(Version, IS_CURRENT).where(col(Authored.id).in_(exercise_ids))
    return set(session.exec(query.where(Authored.draft != Version.text)))


def versions(session: Session, authored: Authored) -> list[Version]:
    return list(
        session.exec(select(Version).where(Version.exercise_id == authored.id).order_by(col(Version.number).desc()))
    )


def version(session: Session, authored: Authored, number: int) -> Version:
    found = session.get(Version, (authored.id, number))
    if found is None:
        raise Refusal(404, "There is no such version.")
    return found


def _add_version(session: Session, caller: Caller, authored: Authored, text: str, note: str) -> None:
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
