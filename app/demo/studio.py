"""Gives the demo's instructor an exercise of their own."""

from typing import Any

from app.accounts import users
from app.authoring.studio.tables import Authored, Version
from app.demo.classroom import INSTRUCTOR
from app.library.tables import Editor
from app.site import Site
from graders.spec import Exercise, Manifest


def publish(site: Site, exercise_id: str, text: str, files: Manifest) -> Exercise:
    """Publishes a private exercise without its review, for which the demo would otherwise wait as it starts."""
    exercise = site.library.authored(text, exercise_id, files)
    with site.database.write() as session:
        session.add(Authored(id=exercise_id, saved_by=INSTRUCTOR, draft=text, files=dict(files), published=1))
        session.flush()
        content: dict[str, Any] = {"digest": exercise.version, "text": text, "files": exercise.manifest}
        session.add(Version(exercise_id=exercise_id, number=1, author=INSTRUCTOR, note="", **content))
        session.add(Editor(exercise_id=exercise_id, user_id=users.instructor_by_email(session, INSTRUCTOR).id))
    site.library.refresh()
    return exercise
