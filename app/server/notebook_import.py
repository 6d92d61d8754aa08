"""Publishes an imported notebook's exercises in the studio, and makes a course's assignment of them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sqlmodel import Session

from app.accounts.identity import Caller
from app.authoring.importing.naming import exercise_ids, free_id
from app.authoring.importing.notebooks.assignment import ImportedNotebook
from app.authoring.review import review
from app.authoring.studio import drafting, publishing
from app.authoring.studio.tables import Authored
from app.courses import access
from app.courses.assignments import editing
from app.courses.assignments.fields import AssignmentFields, ItemFields
from app.errors import Refusal
from app.practice.access import teachable_curriculum
from app.site import Site
from graders import PIECE_BYTES
from graders.spec import Content, Exercise


class Plan(NamedTuple):
    """The assignment to make. Its title may be left to the notebook."""

    membership: access.Membership
    fields: AssignmentFields


def courses_taught(site: Site, caller: Caller) -> list[access.Membership]:
    with site.database.read() as session:
        return [each for each in access.open_memberships(session, caller.user) if each.can("manage")]


def planned(site: Site, caller: Caller, course_id: int, title: str, opens: str | None, due: str | None) -> Plan:
    """Refuses at once what would otherwise be refused after the import, which can take minutes."""
    membership = next((each for each in courses_taught(site, caller) if each.course.id == course_id), None)
    if membership is None:
        raise Refusal(404, "You are not an instructor of an open course with this id.", field="course")
    fields = AssignmentFields(title=title or "-", exercises=[], opens=opens or None, due=due or None)
    editing.check_new(site, membership, fields)
    return Plan(membership, fields.model_copy(update={"title": title}))


def publish(site: Site, caller: Caller, notebook: ImportedNotebook, plan: Plan | None) -> list[str]:
    """Publishes each exercise as a private one, and gives their ids. Nothing is stored unless all are fit."""
    fields = plan and plan.fields.model_copy(update={"title": plan.fields.title or notebook.title})
    if plan and fields:
        editing.check_new(site, plan.membership, fields)
    for built in notebook.exercises:
        if problems := review(site.grader, built.exercise, ()).problems:
            raise Refusal(422, f"“{built.exercise.spec.title}” cannot be graded: {problems[0].message}.", field="file")
    with site.database.read() as session:
        stem = free_id(notebook.name, lambda each: any(_is_taken(site, session, id_) for id_ in (each, f"{each}-q1")))
    ids = exercise_ids(stem, len(notebook.exercises))
    for exercise_id, built in zip(ids, notebook.exercises, strict=True):
        _publish_one(site, caller, exercise_id, built.exercise)
    if plan and fields:
        items = [ItemFields(id=id_, points=built.points) for id_, built in zip(ids, notebook.exercises, strict=True)]
        whole = fields.model_copy(update={"exercises": items})
        editing.save(site, plan.membership, teachable_curriculum(site, caller), whole)
    return ids


def _is_taken(site: Site, session: Session, exercise_id: str) -> bool:
    is_known = exercise_id in site.library.entries or session.get(Authored, exercise_id) is not None
    return bool(is_known or site.sharing.uses(session, exercise_id))


def _publish_one(site: Site, caller: Caller, exercise_id: str, exercise: Exercise) -> None:
    files = {file.name: _stored(site, file.path) for file in exercise.all_files}
    drafting.create(site, caller, exercise_id, text=exercise.text, files=files)
    with site.database.read() as session:
        authored = drafting.current(session, exercise_id)
    verdict = publishing.publish(site, caller, authored, authored.draft, files, (), note="Imported from a notebook.")
    if not verdict.fit:
        raise Refusal(422, f"The draft `{exercise_id}` cannot be published: {verdict.problems[0].message}.")


def _stored(site: Site, path: Path) -> Content:
    def pieces() -> Iterator[bytes]:
        with path.open("rb") as file:
            yield from iter(partial(file.read, PIECE_BYTES), b"")

    return site.library.contents.put(pieces)
