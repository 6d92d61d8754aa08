from datetime import timedelta

from app.courses.scoring import work
from app.lms.grades import outbox, sending
from app.storage.columns import now
from tests.app.classroom import ok, publish
from tests.app.lms.campus import ADA, TEACHER
from tests.challenge_files import FILES, challenge_yaml, scoring


def test_a_challenges_grade_follows_its_public_score_by_itself_once_it_has_closed(campus, lms, site, monkeypatch):
    campus.open_course()
    publish(site, challenge_yaml(), by=TEACHER.email, files=FILES)
    link = campus.assign(exercises=["exam"], opens="2020-01-01", due=(now() + timedelta(days=2)).date().isoformat())
    ok(campus.launch(ADA, link).submit(scoring(90, 70), "exam"))
    campus.until(lambda: campus.scores(state="arrived"))
    assert lms.points(link, ADA) == [10]
    monkeypatch.setattr(work, "now", lambda: now() + timedelta(days=4))
    monkeypatch.setattr(outbox, "now", work.now)
    monkeypatch.setattr(sending, "now", work.now)
    campus.until(lambda: len(lms.points(link, ADA)) == 2)
    assert lms.points(link, ADA) == [10, 5]
