"""Works through regrades in the background, a batch at a time, so that one which is interrupted resumes."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from sqlalchemy import bindparam, update
from sqlmodel import col, func, or_, select

from app.courses.scoring import policy
from app.courses.tables.regrades import Regrade, Rerun
from app.library.variants import with_mistakes_if_possible
from app.site import Site
from app.storage.columns import now
from app.submissions.tables import Submission
from graders.report import Report

_BATCH = 100
_HOLD = timedelta(seconds=60)
_STORE = (
    update(Rerun)
    .where(col(Rerun.regrade_id) == bindparam("regrade"), col(Rerun.submission_id) == bindparam("submission"))
    .values({name: bindparam(f"new_{name}") for name in ("status", "score", "behaviour", "report")})
)


def advance(site: Site) -> bool:
    """Does one batch, and says whether there may be more."""
    free = or_(Regrade.holder == site.name, col(Regrade.held_until) <= now(), not site.database.is_shared)
    with site.database.read() as session:
        regrade = session.exec(
            select(Regrade).where(Regrade.state == "running", free).order_by(col(Regrade.held_until))
        ).first()
        if regrade is None:
            return False
        waiting = select(Submission).join(Rerun).where(Rerun.regrade_id == regrade.id, col(Rerun.status).is_(None))
        batch = session.exec(waiting.limit(_BATCH)).all()
        policies = {
            user: policy.policy_for(session, user, regrade.exercise_id) for user in {each.user_id for each in batch}
        }
    entry = site.library.entries.get(regrade.exercise_id)
    is_current = entry is not None and entry.version == regrade.exercise_version

    def rerun(submission: Submission) -> Report | None:
        assert entry is not None
        site.queue.let_others_go_first()
        if site.scheduler.is_stopping:
            return None
        theirs = policies[submission.user_id]
        exercise = with_mistakes_if_possible(entry.exercise, theirs.mistakes)
        return site.grading.grade(
            exercise, submission.code, counterexample=theirs.allows("counterexamples"), priority="yielding"
        )

    with ThreadPoolExecutor(site.settings.cores + 1) as pool:
        reports = list(pool.map(rerun, batch)) if is_current else []
    rows = [
        {"regrade": regrade.id, "submission": submission.id}
        | {
            "new_status": report.status,
            "new_score": report.score,
            "new_behaviour": report.behaviour,
            "new_report": report.model_dump_json(),
        }
        for submission, report in zip(batch, reports, strict=False)
        if report
    ]
    with site.database.write() as session:
        regrade = session.get(Regrade, regrade.id)
        if regrade and regrade.state == "running":
            if rows:
                session.connection().execute(_STORE, rows)
            left = session.exec(
                select(func.count()).where(Rerun.regrade_id == regrade.id, col(Rerun.status).is_(None))
            ).one()
            regrade.done, regrade.holder = regrade.total - left, site.name
            # A server that is stopping lets go, so that the next need not wait.
            regrade.held_until = now() if site.scheduler.is_stopping else now() + _HOLD
            regrade.state = "outdated" if not is_current else "running" if left else "ready"
    return True
