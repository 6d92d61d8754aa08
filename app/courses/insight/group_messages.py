"""Turns a group of wrong submissions into a listed mistake."""

from typing import Any

from sqlmodel import col, select

from app.accounts.identity import Caller
from app.authoring.studio import editors, publishing
from app.courses.access import Membership
from app.courses.scoring import policy
from app.courses.tables.assignments import Item
from app.courses.tables.insight import NamedMistake
from app.courses.tables.standings import Behaviour
from app.errors import Refusal
from app.library.variants import with_mistakes
from app.site import Site
from app.submissions.tables import Submission
from graders import learner_code
from graders.spec.errors import ExerciseError


def name_group(site: Site, caller: Caller, membership: Membership, item: Item, behaviour: str, message: str) -> None:
    """It goes into the exercise if the caller may edit that in the studio, and otherwise holds for this course."""
    message = " ".join(message.split())
    entry = site.library.required(item.exercise_id)
    with site.database.read() as session:
        samples = select(Submission).join(Behaviour, col(Behaviour.submission_id) == Submission.id)
        samples = samples.where(
            Behaviour.assignment_id == item.assignment_id, Behaviour.exercise_id == item.exercise_id
        )
        sample = session.exec(
            samples.where(Behaviour.behaviour == behaviour).order_by(col(Submission.id).desc())
        ).first()
        earlier = session.get(NamedMistake, (membership.course.id, item.exercise_id, behaviour))
        named = policy.named_mistakes(session, {membership.course.id}, item.exercise_id)
        may_edit = editors.may_edit(session, caller.user.id, item.exercise_id) and not entry.is_file
    if sample is None:
        raise Refusal(404, "No submission behaves like this any more.")
    code = learner_code.normalise(sample.code)
    others = tuple(each for each in named if earlier is None or each != (earlier.message, earlier.code))
    try:
        report = site.grader.grade(with_mistakes(entry.exercise, (*others, (message, code))), code)
    except ExerciseError as error:
        raise Refusal(422, f"This cannot be added to the exercise's mistakes: {error.cause}.") from None
    if report.feedback[:1] != [message]:
        cause = "it matches a listed mistake already, gives right values, does not load, or does not end"
        raise Refusal(422, f"This group cannot be recognised by its results: {cause}.")
    if may_edit:
        publishing.add_mistake(site, caller, entry.exercise, message, code)
    with site.database.write() as session:
        key: dict[str, Any] = {
            "course_id": membership.course.id,
            "exercise_id": item.exercise_id,
            "behaviour": behaviour,
        }
        session.merge(NamedMistake(**key, becomes=report.behaviour, message=message, code=None if may_edit else code))
        membership.record(session, f"Added a mistake to {item.exercise_id}: {message}")
