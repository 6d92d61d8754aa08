"""A part's rubric. A mark stores which items were chosen, so an edit changes every mark that was given by it."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from sqlmodel import Session, col, select

from app import numbers
from app.courses.access import Membership
from app.courses.marking.parts import HandPart
from app.courses.scoring import dependencies
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.marking import Answer, Rubric
from app.courses.tables.people import Member
from app.errors import Refusal
from app.site import Site
from app.web.forms import SentForm
from app.web.parameters import RowId, Title
from app.web.validation import as_refusal

MOST_ITEMS = 50
Points = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False)]
FullMarks = Annotated[float, Field(gt=0, le=1000, allow_inf_nan=False)]
_FIELD_TYPES: dict[str, TypeAdapter[Any]] = {
    "out_of": TypeAdapter(FullMarks),
    "starts_full": TypeAdapter(bool),
    "text": TypeAdapter(Title),
    "points": TypeAdapter(Points),
}


class RubricItem(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: RowId | None = Field(None, description="Leave it out of a new item.")
    text: Title = Field(description="Learners see it on the answers that it is chosen for.")
    points: Points = Field(description="Negative to take points away.")


class RubricFields(BaseModel):
    model_config = ConfigDict(extra="forbid", from_attributes=True)

    out_of: FullMarks = Field(description="Marks are scaled from this to the part's points.")
    starts_full: bool = Field(False, description="An answer starts from full marks, and not from none.")
    items: list[RubricItem] = Field([], description="An item that is left out is removed from every mark.")
    revision: int = Field(0, description="As it was read. A rubric that has changed since is not replaced.")


def of(session: Session, part: HandPart) -> Rubric:
    """The stored rubric, or else an empty one that is out of the part's points."""
    out_of = (part.spec.points if part.spec else 0) or 1
    key: dict[str, Any] = dict(zip(("course_id", "exercise_id", "variable"), part.key, strict=True))
    return session.get(Rubric, part.key) or Rubric(**key, out_of=out_of)


def chosen(rubric: Rubric, item_ids: Collection[int]) -> list[RubricItem]:
    return [RubricItem(**each) for each in rubric.items if each["id"] in item_ids]


def share(rubric: Rubric, answer: Answer) -> float:
    """What a mark comes to, kept between none and all of the points."""
    points = sum(each["points"] for each in rubric.items if each["id"] in answer.item_ids) + answer.adjustment
    return round(min(max(rubric.starts_full + points / rubric.out_of, 0), 1), 9)


def in_words(rubric: Rubric, share: float) -> str:
    return f"{numbers.points(share * rubric.out_of)} of {numbers.points(rubric.out_of)}"


def marked_answers(session: Session, part: HandPart) -> list[Answer]:
    query = select(Answer).join(Member, col(Member.id) == Answer.member_id).where(col(Answer.share).is_not(None))
    within = (Member.course_id == part.course_id, Answer.exercise_id == part.exercise_id)
    return list(session.exec(query.where(*within, Answer.variable == part.variable)))


def rescore(session: Session, part: HandPart, answers: Collection[Answer]) -> None:
    """Has the standings follow these answers' marks, when the transaction commits."""
    holding = select(Assignment.id).join(Item).where(Item.exercise_id == part.exercise_id)
    assignment_ids = session.exec(holding.where(Assignment.course_id == part.course_id)).all()
    dependencies.note(session, [(each, answer.member_id) for each in assignment_ids for answer in answers])


def replace(site: Site, membership: Membership, part: HandPart, fields: RubricFields) -> RubricFields:
    with site.database.write() as session:
        rubric = of(session, part)
        if fields.revision != rubric.revision:
            raise Refusal(409, f"The rubric is now at revision {rubric.revision}. Read it again, and then change it.")
        _store(session, membership, part, rubric, fields)
    return RubricFields.model_validate(rubric)


def add_item(session: Session, membership: Membership, part: HandPart, rubric: Rubric, item: RubricItem) -> int:
    """Adds an item, unless the rubric has the very same, and gives its id."""
    for each in rubric.items:
        if (each["text"], each["points"]) == (item.text, item.points):
            return int(each["id"])
    fields = RubricFields.model_validate(rubric)
    fields.items.append(item)
    _store(session, membership, part, rubric, fields)
    return rubric.last_item_id


def by_input(rubric: Rubric) -> dict[str, Any]:
    """The rubric's values, by the names of its form's fields."""
    items = {f"{name}-{each['id']}": each[name] for each in rubric.items for name in ("text", "points")}
    return {"out_of": rubric.out_of, "starts_full": rubric.starts_full, **items}


def typed_value(sent: SentForm, name: str) -> Any:
    """The checked value of a field of the form, such as `points-3`."""
    kind = name.partition("-")[0]
    try:
        return _FIELD_TYPES[kind].validate_python(dict(sent.typed).get(name, ""))
    except ValidationError as error:
        raise Refusal(422, str(as_refusal([{**each, "loc": (kind,)} for each in error.errors()])), field=name) from None


def typed_item(sent: SentForm, row: str) -> RubricItem | None:
    """The new item in a row of the form, unless the row was left blank."""
    is_blank = {name: not dict(sent.typed).get(f"{name}-{row}", "").strip() for name in ("text", "points")}
    if all(is_blank.values()):
        return None
    # A fault in what was typed is told before a field that was left blank.
    return RubricItem(
        **{name: typed_value(sent, f"{name}-{row}") for name in sorted(is_blank, key=is_blank.__getitem__)}
    )


def edit(site: Site, membership: Membership, part: HandPart, sent: SentForm) -> int:
    """Applies the rubric's form, keeping what colleagues have changed or added. Gives how many marks it changed."""
    names = [name for name, _ in sent.typed]
    removed = {value for name, value in sent.typed if name == "remove"}
    edited = [name for name in names if re.fullmatch(r"out_of|starts_full|(text|points)-\d+", name)]
    typed = {name: typed_value(sent, name) for name in edited if name.partition("-")[2] not in removed}
    added = [typed_item(sent, name.removeprefix("text-")) for name in names if name.startswith("text-new")]
    with site.database.write() as session:
        rubric = of(session, part)
        current = by_input(rubric)
        for name in (name for name in typed if name not in current and sent.has_changed(name, typed[name])):
            raise Refusal(409, f"Someone removed the item that you changed to “{typed[name]}”. Add it as a new one.")
        values = current | sent.merged(typed, current)
        kept = [
            RubricItem(id=id_, text=values[f"text-{id_}"], points=values[f"points-{id_}"])
            for id_ in (each["id"] for each in rubric.items)
            if str(id_) not in removed
        ]
        if used := sum(not removed.isdisjoint(map(str, each.item_ids)) for each in marked_answers(session, part)):
            sent.confirm(f"What you are removing is in {numbers.counted(used, 'mark')}. Remove it from all of them?")
        items = [*kept, *filter(None, added)]
        fields = RubricFields(out_of=values["out_of"], starts_full=values["starts_full"], items=items)
        return _store(session, membership, part, rubric, fields)


def _store(session: Session, membership: Membership, part: HandPart, rubric: Rubric, fields: RubricFields) -> int:
    """Stores a rubric and works its marks out again. Gives how many of them changed."""
    before = RubricFields.model_validate(rubric)
    changes = _changes(before, fields)
    _check(membership, before, fields)
    if not changes:
        return 0
    for item in (each for each in fields.items if each.id is None):
        item.id = rubric.last_item_id = rubric.last_item_id + 1
    rubric.sqlmodel_update(fields.model_dump() | {"revision": rubric.revision + 1})
    session.add(rubric)
    changed, ids = [], {each.id for each in fields.items}
    for answer in marked_answers(session, part):
        answer.item_ids = [each for each in answer.item_ids if each in ids]
        if (new := share(rubric, answer)) != answer.share:
            answer.share, answer.is_new = new, True
            changed.append(answer)
    rescore(session, part, changed)
    effect = f" That changed {numbers.counted(len(changed), 'mark')}." if changed else ""
    membership.record(session, f"The rubric of {part.full_name}: {'; '.join(changes)}.{effect}")
    return len(changed)


def _check(membership: Membership, before: RubricFields, after: RubricFields) -> None:
    kept = [each for each in after.items if each.id]
    ids = [each.id for each in kept]
    if len(set(ids)) < len(ids) or not set(ids) <= {each.id for each in before.items}:
        raise Refusal(422, "Give each of the rubric's items at most once, and no `id` for a new one.")
    if len(after.items) > MOST_ITEMS:
        raise Refusal(422, f"A rubric can have up to {MOST_ITEMS} items.")
    only_adds = after.model_copy(update={"items": kept, "revision": before.revision}) == before
    if membership.member.sections_only and not only_adds:
        raise Refusal(403, "You can only add items, since other changes would reach marks outside your sections.")


def _changes(before: RubricFields, after: RubricFields) -> list[str]:
    old: Mapping[int | None, RubricItem] = {each.id: each for each in before.items}
    kept = [each.id for each in after.items if each.id]
    changes = [f"out of {after.out_of:g}"] * (after.out_of != before.out_of)
    changes += [f"starts from {'full marks' if after.starts_full else 'none'}"] * (
        after.starts_full != before.starts_full
    )
    changes += [f"removed {_said(each)}" for each in before.items if each.id not in kept]
    for each in after.items:
        if each != old.get(each.id):
            changes.append(
                f"changed {_said(old[each.id])} to {_said(each)}" if each.id in old else f"added {_said(each)}"
            )
    return changes + ["reordered"] * (kept != [each for each in old if each in kept])


def _said(item: RubricItem) -> str:
    return f"“{item.text}” ({item.points:+g})"
