from contextlib import closing
from dataclasses import replace

import pytest

from app.submissions import jobs
from app.submissions.jobs import JobRunner
from app.submissions.scheduler import Scheduler
from tests.services import eventually


def add(site, *subjects):
    with site.database.write() as session:
        for subject in subjects:
            jobs.add(session, "test", subject)


def test_a_job_that_fails_is_tried_again_and_holds_up_no_other(site):
    tries = []

    def step(subject):
        tries.append(subject)
        if tries == [1]:
            raise OSError("Not yet.")
        with site.database.write() as session:
            assert jobs.finish(session, "test", subject)

    add(site, 1, 2)
    JobRunner(site).start({"test": step})
    eventually(lambda: not jobs.claim(site, "test"))
    assert tries == [1, 2, 1]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_lease_holds_while_it_is_renewed_and_ends_when_its_server_stops_or_dies(site, monkeypatch):
    monkeypatch.setattr(jobs, "_LEASE_SECONDS", 0.5)
    watcher, renewer = JobRunner(site), JobRunner(other := replace(site, server_id="other", scheduler=Scheduler()))
    add(site, 1)
    assert (jobs.claim(other, "test"), jobs.claim(site, "test")) == ([1], [])
    for _ in range(3):
        renewer._keep_leases()
        watcher._keep_leases()
    assert jobs.claim(site, "test") == []
    eventually(lambda: watcher._keep_leases() or jobs.claim(site, "test"))

    add(site, 2)
    with closing(other.scheduler):
        renewer.start({})
        assert jobs.claim(other, "test") == [2]
    assert jobs.claim(site, "test") == [1, 2]
