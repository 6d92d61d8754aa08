"""The answers that staff mark. The queue is worked out from the ledger, so nothing has to keep it up to date."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.courses.marking.parts import HandPart
from app.courses.people.scope import Scope
from app.courses.scoring import standings, work
from app.courses.scoring.rules import AttemptFacts
from app.courses.tables.marking import Answer
from app.courses.tables.people import Member
from app.errors import Refusal
from app.submissions.tables import Submission
from graders import normalise_code
from graders.spec import read_answers


@dataclass(frozen=True)
class Entry:
    """An answer, with a submission that holds it."""

    answer: Answer
    kind: str
    submission_id: int
    # The submission's place among the learner's to this exercise, from 1. Unlike its id, that names nobody.
    number: int

    @property
    def is_marked(self) -> bool:
        return self.answer.share is not None


def entries(session: Session, scope: Scope, exercise_id: str) -> dict[str, list[Entry]]:
    """For each variable, the answers that await marking and those that have been marked, in their random order."""
    member_ids = session.exec(select(Member.id).where(*scope.learners)).all()
    theirs = select(Answer).where(Answer.exercise_id == exercise_id)
    unsettled = standings.unsettled(session, scope.membership.course.id)
    found: dict[str, dict[str, Entry]] = defaultdict(dict)
    for some in work.batches(member_ids):
        works = work.load(session, some, work.Reading(unsettled.verdicts(session, some)), exercise_id=exercise_id)
        rows = session.exec(theirs.where(col(Answer.member_id).in_(some)))
        answers = {(each.member_id, each.variable, each.digest): each for each in rows}
        for each in works:
            numbers = {attempt.id: number for number, attempt in enumerate(each.attempts, 1)}
            for attempt in (*each.scored, *filter(None, [each.to_mark])):
                for given in attempt.by_hand or ():
                    answer = answers.get((each.member_id, *given.key))
                    if answer and attempt.submission_id and (given.share is not None or attempt is each.to_mark):
                        entry = Entry(answer, given.kind, attempt.submission_id, numbers[attempt.id])
                        found[given.variable][answer.id] = entry
    return {variable: [by_id[each] for each in sorted(by_id)] for variable, by_id in found.items()}


def of_part(session: Session, scope: Scope, part: HandPart) -> list[Entry]:
    return entries(session, scope, part.exercise_id).get(part.variable, [])


def attempts_at(session: Session, member_id: int, exercise_id: str, reading: work.Reading) -> list[AttemptFacts]:
    return work.attempts_of(session, [member_id], [exercise_id], reading).get((member_id, exercise_id), [])


def entry_of(session: Session, answer: Answer) -> Entry:
    """An answer with the latest submission that holds it, whether or not it is in the queue."""
    attempts = attempts_at(session, answer.member_id, answer.exercise_id, work.AS_STORED)
    for number, attempt in reversed(list(enumerate(attempts, 1))):
        for given in attempt.by_hand or ():
            if attempt.submission_id and given.key == (answer.variable, answer.digest):
                return Entry(answer, given.kind, attempt.submission_id, number)
    raise Refusal(404, "No submission holds this answer any more.")


def texts(session: Session, some: Sequence[Entry]) -> dict[str, str]:
    """What each answer says, by its id."""
    codes: dict[int, str] = {}
    for ids in work.batches([each.submission_id for each in some]):
        codes.update(session.exec(select(Submission.id, Submission.code).where(col(Submission.id).in_(ids))).all())
    return {each.answer.id: text_in(codes.get(each.submission_id, ""), each.answer.variable) for each in some}


def text_in(code: str, variable: str) -> str:
    given = read_answers(normalise_code(code), [variable]).get(variable, "")
    return given if isinstance(given, str) else "\n".join(given)
