"""Publishes an exercise that passes its review. Every version is kept."""

from collections.abc import Collection, Iterable

from sqlmodel import Session, col, select

from app.accounts.identity import Caller
from app.authoring.review import ExerciseReview, review, unreadable
from app.authoring.studio import draft_files, drafting, visibility
from app.authoring.studio.published import IS_CURRENT, published_text
from app.authoring.studio.tables import Authored, Version
from app.errors import Refusal
from app.site import Site
from graders.spec import Exercise, ExerciseError, Manifest


def review_text(
    site: Site, exercise_id: str, text: str, files: Manifest, known_ids: Collection[str], *, is_public: bool
) -> ExerciseReview:
    try:
        exercise = site.library.authored(text, exercise_id, files)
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
    files: Manifest,
    known_ids: Collection[str],
    choice: visibility.VisibilityChoice | None = None,
    note: str = "",
) -> ExerciseReview:
    """Publishes the text and the files that it names, if it is fit and nobody has since `authored` was read."""
    if not authored.published and getattr(site.library.entries.get(authored.id), "is_file", False):
        raise Refusal(409, f"An exercise file has taken the id `{authored.id}`. Upload this draft under another.")
    is_public = choice.applied_to(authored) if choice else authored.is_public
    verdict = review_text(site, authored.id, text, files, known_ids, is_public=is_public)
    if verdict.fit:
        exercise = site.library.authored(text, authored.id, files)
        with site.database.write() as session:
            current = drafting.current(session, authored.id)
            previous = version(session, current, current.published) if current.published else None
            is_new = previous is None or (previous.text, previous.files) != (text, exercise.manifest)
            if current.published != authored.published and is_new:
                raise Refusal(409, "Another editor published this a moment ago. Look at its versions first.")
            # A review takes seconds, in which a colleague may have changed who can see it.
            visibility.record(
                current, is_public=visibility.VisibilityChoice(is_public, authored.is_public).applied_to(current)
            )
            if is_new:
                # A draft with unpublished work in it is left alone.
                if previous and not with_unpublished_changes(session, [current.id]):
                    drafting.replace_draft(session, current, caller, text)
                    unused = {name: each for name, each in current.files.items() if name not in previous.files}
                    current.files = unused | exercise.manifest
                _add_version(session, caller, current, text, exercise, note)
        site.library.refresh()
    return verdict


def roll_back(site: Site, caller: Caller, authored: Authored, number: int, known_ids: Collection[str]) -> None:
    with site.database.read() as session:
        old = version(session, authored, number)
    verdict = publish(site, caller, authored, old.text, old.files, known_ids, note=f"Rolled back to version {number}.")
    if not verdict.fit:
        raise Refusal(422, f"Version {number} no longer passes its check: {verdict.problems[0].message}.")


def with_unpublished_changes(session: Session, exercise_ids: Iterable[str]) -> set[str]:
    """The exercises, of those given, whose draft differs from the version that learners get."""
    query = select(Authored.id).join(Version, IS_CURRENT).where(col(Authored.id).in_(exercise_ids))
    in_text = set(session.exec(query.where(Authored.draft != Version.text)))
    others = session.exec(query.where(Authored.draft == Version.text, Authored.files != Version.files)).all()
    return in_text | {each for each in others if _has_changed_files(session, session.get_one(Authored, each))}


def file_changes(old: Manifest, new: Manifest) -> dict[str, str]:
    """What became of each file that differs."""
    return {
        name: "added" if name not in old else "replaced" if name in new else "removed"
        for name in sorted({*old, *new})
        if old.get(name) != new.get(name)
    }


def versions(session: Session, authored: Authored) -> list[Version]:
    return list(
        session.exec(select(Version).where(Version.exercise_id == authored.id).order_by(col(Version.number).desc()))
    )


def version(session: Session, authored: Authored, number: int) -> Version:
    found = session.get(Version, (authored.id, number))
    if found is None:
        raise Refusal(404, "There is no such version.")
    return found


def _has_changed_files(session: Session, authored: Authored) -> bool:
    """Whether the files that its text names have changed. One that is only uploaded makes no difference yet."""
    text, files = published_text(session, authored.id)
    return bool(file_changes(files, draft_files.in_use(authored.files, text)))


def _add_version(
    session: Session, caller: Caller, authored: Authored, text: str, exercise: Exercise, note: str
) -> None:
    authored.published = (authored.published or 0) + 1
    session.add(
        Version(
            exercise_id=authored.id,
            number=authored.published,
            digest=exercise.version,
            author=caller.email,
            note=note,
            text=text,
            files=exercise.manifest,
        )
    )
