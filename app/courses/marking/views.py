"""What markers are shown, on a page or in the API."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlmodel import Session, col, select

from app.courses.marking import leases, likeness, names, parts, queue, rubrics
from app.courses.marking.names import Learner
from app.courses.marking.parts import HandPart
from app.courses.marking.queue import Entry
from app.courses.marking.rubrics import RubricFields, RubricItem
from app.courses.people.scope import Scope
from app.courses.tables.marking import Answer, Rubric
from app.courses.tables.people import Member
from app.library.library import Library


class MarkView(BaseModel):
    points: float
    out_of: float
    items: list[RubricItem]
    adjustment: float = Field(description="The points that were given besides the items'.")
    comment: str
    by: str
    at: datetime


class AnswerView(BaseModel):
    id: str
    kind: str = Field(description="`written`, `figure` for a picture that was uploaded, or `drawn` by the code.")
    text: str = Field(description="A written answer's Markdown.")
    learner: Learner | None = Field(description="Null while you mark with names hidden.")
    attempt: int = Field(description="Which of the learner's submissions to the exercise holds it, from 1.")
    mark: MarkView | None
    revision: int
    held_by: str | None = Field(description="The colleague who is marking it now.")


class LikeAnswer(AnswerView):
    is_same: bool
    adds: list[str] = Field(description="The words that only this one has.")
    lacks: list[str]


class PartView(BaseModel):
    exercise: str
    exercise_title: str
    variable: str
    name: str
    points: float | None = Field(description="Null if the exercise no longer has the part.")
    marked: int
    waiting: int


class ListedPart(PartView):
    assignments: list[str]


class QueueView(PartView):
    rubric: RubricFields
    answers: list[AnswerView]


class Desk(BaseModel):
    """An answer, with all that is needed to mark it."""

    part: PartView
    rubric: RubricFields
    answer: AnswerView
    is_in_queue: bool = Field(description="False if it has no mark and needs none, as when a later answer replaced it.")
    alike: list[LikeAnswer]
    earlier: AnswerView | None = Field(description="The learner's last other answer to the part that has a mark.")


def mark_of(session: Session, rubric: Rubric, answer: Answer) -> MarkView | None:
    if answer.share is None or answer.marked_at is None:
        return None
    return MarkView(
        points=round(answer.share * rubric.out_of, 6),
        out_of=rubric.out_of,
        items=rubrics.chosen(rubric, answer.item_ids),
        adjustment=answer.adjustment,
        comment=answer.comment,
        by=names.of_staff(session, answer.marker_id),
        at=answer.marked_at,
    )


def kind_of(kind: str, text: str) -> str:
    return "drawn" if kind == "figure" and not text.strip().startswith("figure:") else kind


def overview(session: Session, library: Library, scope: Scope) -> list[ListedPart]:
    course_id, found = scope.membership.course.id, []
    for exercise_id, titles in parts.to_look_at(session, library, course_id).items():
        entries = queue.entries(session, scope, exercise_id)
        found += [
            ListedPart(**dict(_part(part, entries.get(variable, []))), assignments=titles)
            for variable, part in parts.of_exercise(session, library, course_id, exercise_id).items()
            if part.spec or variable in entries
        ]
    return found


def queue_view(session: Session, scope: Scope, part: HandPart) -> QueueView:
    entries, rubric = queue.of_part(session, scope, part), rubrics.of(session, part)
    answers = _answers(session, scope, rubric, entries)
    return QueueView(**dict(_part(part, entries)), rubric=RubricFields.model_validate(rubric), answers=answers)


def desk(session: Session, scope: Scope, part: HandPart, answer: Answer) -> Desk:
    entries, rubric = queue.of_part(session, scope, part), rubrics.of(session, part)
    queued = next((each for each in entries if each.answer.id == answer.id), None)
    entry = queued or queue.entry_of(session, answer)
    others = leases.beside(session, entries, entry, scope.membership.member)
    theirs = [each for each in entries if each.answer.member_id == answer.member_id and each.number < entry.number]
    earlier = sorted((each for each in theirs if each.is_marked), key=lambda each: each.number)[-1:]
    own, *alike = _answers(session, scope, rubric, [entry, *others])
    return Desk(
        part=_part(part, entries),
        rubric=RubricFields.model_validate(rubric),
        answer=own,
        is_in_queue=queued is not None or entry.is_marked,
        alike=[
            LikeAnswer(
                **dict(view),
                is_same=other.answer.digest == answer.digest,
                adds=likeness.words_only_in(view.text, own.text),
                lacks=likeness.words_only_in(own.text, view.text),
            )
            for view, other in zip(alike, others, strict=True)
        ],
        earlier=next(iter(_answers(session, scope, rubric, earlier)), None),
    )


def marked_before(session: Session, scope: Scope, answer: Answer) -> str | None:
    """The id of the answer that this marker marked last, or last before this one."""
    marker = scope.membership.member
    query = select(Answer.id).filter_by(marker_id=marker.id, exercise_id=answer.exercise_id, variable=answer.variable)
    if answer.marker_id == marker.id:
        query = query.where(col(Answer.marked_at) < answer.marked_at)
    query = query.join(Member, col(Member.id) == Answer.member_id).where(*scope.learners)
    return session.exec(query.order_by(col(Answer.marked_at).desc()).limit(1)).first()


def _part(part: HandPart, entries: list[Entry]) -> PartView:
    marked = sum(each.is_marked for each in entries)
    return PartView(
        exercise=part.exercise_id,
        exercise_title=part.exercise_title,
        variable=part.variable,
        name=part.name,
        points=part.spec.points if part.spec else None,
        marked=marked,
        waiting=len(entries) - marked,
    )


def _answers(session: Session, scope: Scope, rubric: Rubric, entries: list[Entry]) -> list[AnswerView]:
    texts, is_hidden = queue.texts(session, entries), names.are_hidden(session, scope.membership)
    # Read together, and held so that the session has each at hand.
    _members = session.exec(select(Member).where(*scope.membership.visible)).all() if len(entries) > 50 else None
    found = []
    for entry in entries:
        answer, holder_id = entry.answer, leases.other_holder(entry.answer, scope.membership.member)
        view = AnswerView(
            id=answer.id,
            kind=kind_of(entry.kind, texts[answer.id]),
            # A figure's name would be the same wherever else the picture is shown.
            text=texts[answer.id] if entry.kind == "written" else "",
            learner=names.learner(session, answer.member_id, entry.submission_id, is_hidden=is_hidden),
            attempt=entry.number,
            mark=mark_of(session, rubric, answer),
            revision=answer.revision,
            held_by=names.of_staff(session, holder_id) if holder_id else None,
        )
        found.append(view)
    return found
