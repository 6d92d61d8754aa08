"""Gives marks, and takes them back."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from sqlmodel import Session

from app import dates, numbers
from app.courses.access import Membership
from app.courses.marking import leases, names, rubrics
from app.courses.marking.parts import HandPart
from app.courses.marking.rubrics import Points, RubricItem
from app.courses.tables.marking import Answer, Rubric
from app.courses.tables.people import Member
from app.errors import Refusal
from app.site import Site
from app.storage.columns import now
from app.web.forms import SentForm

CommentText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000, pattern=r"^[^\x00]*$")]
RandomId = Annotated[str, StringConstraints(pattern="^[0-9a-f]{1,40}$")]


class MarkFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    items: list[int] = Field([], max_length=rubrics.MOST_ITEMS, description="The ids of the rubric's items that apply.")
    points: Points | None = Field(None, description="Added to those of the items. With no rubric, the mark itself.")
    comment: CommentText = Field("", description="Markdown, for the learner.")
    revision: int = Field(0, description="The answer's, as it was read. A mark that has changed since is not replaced.")
    also: list[RandomId] = Field([], max_length=500, description="Unmarked answers to give the same mark.")


class Given(BaseModel):
    points: float
    out_of: float
    marked: list[str]
    skipped: list[str] = Field(description="Those of `also` that a colleague has marked, or is marking.")

    def in_words(self) -> str:
        said = f"Gave {numbers.points(self.points)} of {numbers.points(self.out_of)}"
        said += f" to {len(self.marked)} answers." if len(self.marked) > 1 else "."
        if self.skipped:
            said += f" Left {numbers.counted(len(self.skipped), 'answer')} that a colleague had taken meanwhile."
        return said


def give(
    site: Site,
    membership: Membership,
    part: HandPart,
    answer_id: str,
    fields: MarkFields,
    sent: SentForm,
    new_item: RubricItem | None = None,
) -> Given:
    """Marks an answer, and those of `fields.also` that are still free. A `new_item` joins the rubric and the mark."""
    marker = membership.member
    with site.database.write() as session:
        answer, rubric = session.get_one(Answer, answer_id), rubrics.of(session, part)
        _check_current(session, membership, rubric, answer, fields.revision, sent)
        item_ids = set(fields.items)
        if len(rubrics.chosen(rubric, item_ids)) < len(item_ids):
            raise Refusal(409, "An item that you chose is no longer in the rubric. Check the mark, and save it again.")
        if new_item:
            item_ids.add(rubrics.add_item(session, membership, part, rubric, new_item))
        if not (item_ids or rubric.starts_full) and fields.points is None:
            raise Refusal(422, "Choose an item of the rubric, or give the points: 0 for none.", field="points")
        if abs(fields.points or 0) > rubric.out_of:
            raise Refusal(422, f"The part is marked out of {numbers.points(rubric.out_of)}.", field="points")
        # From now on its full marks stay as they are, whatever becomes of the part's points.
        session.add(rubric)
        others = [_like(session, membership, part, each) for each in dict.fromkeys(fields.also) if each != answer_id]
        marked = [answer, *(each for each in others if leases.is_free(each, marker))]
        skipped = [each.id for each in others if not leases.is_free(each, marker)]
        for each in marked:
            _set(session, membership, part, rubric, each, sorted(item_ids), fields)
        rubrics.rescore(session, part, marked)
        points = round((answer.share or 0) * rubric.out_of, 6)
        return Given(points=points, out_of=rubric.out_of, marked=[each.id for each in marked], skipped=skipped)


def remove(site: Site, membership: Membership, part: HandPart, answer_id: str, revision: int, sent: SentForm) -> None:
    """Takes a mark back, so that the answer awaits marking again."""
    with site.database.write() as session:
        answer, rubric = session.get_one(Answer, answer_id), rubrics.of(session, part)
        if answer.share is None:
            return
        _check_current(session, membership, rubric, answer, revision, sent)
        said = f"{part.full_name}: took back the mark of {rubrics.in_words(rubric, answer.share)}."
        membership.record(session, said, session.get_one(Member, answer.member_id))
        answer.sqlmodel_update({"share": None, "item_ids": [], "adjustment": 0, "comment": "", "is_new": False})
        answer.marker_id, answer.marked_at, answer.revision = None, None, answer.revision + 1
        rubrics.rescore(session, part, [answer])


def _check_current(
    session: Session, membership: Membership, rubric: Rubric, answer: Answer, revision: int, sent: SentForm
) -> None:
    """Refuses to touch a colleague's work. On a page, a mark that is newer than the page can be replaced on purpose."""
    leases.refuse_if_held(session, answer, membership.member)
    if answer.revision == revision or answer.share is None or answer.marked_at is None:
        return
    said = f"{names.of_staff(session, answer.marker_id)} gave this {rubrics.in_words(rubric, answer.share)}"
    said += f" at {dates.shown(answer.marked_at, membership.course.timezone)}, after you opened it."
    if not sent.origin.id:
        raise Refusal(409, f"{said} To change that, send its revision, {answer.revision}.")
    sent.confirm(f"{said} Change that mark (its version {answer.revision})?")


def _like(session: Session, membership: Membership, part: HandPart, answer_id: str) -> Answer:
    answer = session.get(Answer, answer_id)
    is_of_part = answer and (answer.exercise_id, answer.variable) == (part.exercise_id, part.variable)
    if not (answer and is_of_part and membership.sees(session, answer.member_id)):
        raise Refusal(404, "One of the answers to mark alike is no longer here. Nothing was marked.")
    return answer


def _set(
    session: Session,
    membership: Membership,
    part: HandPart,
    rubric: Rubric,
    answer: Answer,
    item_ids: list[int],
    fields: MarkFields,
) -> None:
    answer.holder_id = answer.held_until = None
    before, mark = answer.share, (item_ids, fields.points or 0, fields.comment)
    if before is not None and mark == (answer.item_ids, answer.adjustment, answer.comment):
        return
    answer.item_ids, answer.adjustment, answer.comment = mark
    answer.share = rubrics.share(rubric, answer)
    answer.marker_id, answer.marked_at, answer.is_new = membership.member.id, now(), True
    answer.revision += 1
    was = "" if before is None else f", in place of {rubrics.in_words(rubric, before)}"
    said = f"{part.full_name}: marked {rubrics.in_words(rubric, answer.share)}{was}."
    membership.record(session, said, session.get_one(Member, answer.member_id))
