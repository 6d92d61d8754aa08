import signal
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from sqlalchemy import select, update

from app import demo
from app.accounts.tables import Credential
from app.server import backups
from app.server.schema import metadata
from app.server.startup import open_site
from app.storage.database import Database
from app.submissions.tables import Submission
from tests.app.samples import RIGHT
from tests.servers import environment, run_command
from tests.services import eventually


def contents(database):
    with database.engine.connect() as connection:
        return {table.name: sorted(connection.execute(select(table)), key=repr) for table in metadata.sorted_tables}


def url_setting(url):
    return {"database_url": url} if url else {}


@pytest.mark.both_databases
@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_backup_restores_whole_into_either_database(
    site, web_app, guest, grader, database_url, target, request, tmp_path
):
    demo.populate(site, demo.Size(learners=5, exercises=2))
    guest.submit(RIGHT)
    guest.register()
    eventually(lambda: not contents(site.database)["jobs"])
    file, restored = tmp_path / "backup.sqlite3", tmp_path / "restored"
    url = request.getfixturevalue("postgres").new_database() if target == "postgresql" else None
    assert run_command("backup", file, "--data", site.settings.data, **url_setting(database_url)).returncode == 0
    assert run_command("restore", file, "--data", restored, **url_setting(url)).returncode == 0
    settings = type(site.settings)(**dict(site.settings) | {"data": restored, "database_url": url})
    with open_site(settings, grader) as web_app.state.site:
        assert contents(web_app.state.site.database) == contents(site.database)
        assert guest.progress()["solved"] == ["doubling"]
        assert guest.submit(RIGHT).json()["id"] == len(contents(site.database)["submissions"]) + 1


@pytest.mark.both_databases
def test_a_backup_taken_under_load_is_of_one_moment(site, guest, database_url, tmp_path, reconfigure):
    site.throttle.is_on = False
    done, acknowledged = threading.Event(), []

    def submit():
        while not done.is_set():
            acknowledged.append(guest.submit(RIGHT).json()["id"])

    load = threading.Thread(target=submit)
    load.start()
    before = set(eventually(lambda: acknowledged))
    (tmp_path / "copy").mkdir()
    made = run_command(
        "backup", tmp_path / "copy/subgrader.sqlite3", "--data", site.settings.data, **url_setting(database_url)
    )
    done.set()
    load.join()
    assert made.returncode == 0, made.stderr
    with closing(Database(tmp_path / "copy")) as copy:
        rows = contents(copy)
    stored, graded = ({row[0] for row in rows[name]} for name in ("submissions", "results"))
    pending = {int(row[1]) for row in rows["jobs"] if row[0] == "grade"}
    assert before <= stored == graded ^ pending


def test_nothing_is_overwritten(site, guest, tmp_path):
    guest.submit(RIGHT)
    data, file, junk = site.settings.data, tmp_path / "backup", tmp_path / "junk"
    junk.write_text("not a database" * 100)
    assert run_command("backup", file, "--data", data).returncode == 0
    for arguments, cause in [
        (["backup", file, "--data", data], "exists already"),
        (["backup", tmp_path / "other", "--data", tmp_path / "absent"], "There is no database"),
        (["restore", file, "--data", data], "not empty"),
        (["restore", junk, "--data", tmp_path / "new"], "is not a backup"),
    ]:
        done = run_command(*arguments)
        assert (done.returncode, cause in done.stderr) == (2, True)
    assert guest.progress()["solved"] == ["doubling"]


def test_a_nul_does_not_stop_the_move_to_postgresql(site, learner, postgres, tmp_path):
    learner.submit(RIGHT)
    with site.database.write() as session:
        session.exec(update(Credential).values(label="a\0b"))
        session.exec(update(Submission).values(code="\0"))
    url = postgres.new_database()
    assert run_command("backup", tmp_path / "backup", "--data", site.settings.data).returncode == 0
    restored = run_command("restore", tmp_path / "backup", database_url=url)
    assert "credentials.label, submissions.code" in restored.stdout, restored.stderr
    with closing(Database(tmp_path, url)) as moved, moved.read() as session:
        assert session.scalar(select(Credential.label)) == "a\ufffdb"


@pytest.mark.parametrize(("command", "step"), [("backup", "os.fsync"), ("restore", "backups._copy_rows")])
def test_a_killed_command_leaves_no_copy(site, learner, tmp_path, command, step):
    (folder := tmp_path / "backups").mkdir()
    file, data = folder / "backup", site.settings.data
    if command == "restore":
        backups.back_up(site.database, file)
        data = tmp_path / "new"
    dying = (
        "import os, runpy\nfrom app.server import backups\n"
        f"{step} = lambda *_: os.kill(os.getpid(), 9)\nrunpy.run_module('app', run_name='__main__')"
    )
    scratch = {"TMPDIR": str(folder), "SQLITE_TMPDIR": str(folder)}
    done = subprocess.run([sys.executable, "-c", dying, command, file, "--data", data], env=environment() | scratch)
    assert done.returncode == -signal.SIGKILL
    assert list(folder.iterdir()) == ([file] if command == "restore" else [])


@pytest.mark.parametrize("can_name_later", [True, False])
def test_a_backup_is_one_private_file(site, tmp_path, monkeypatch, can_name_later):
    if not can_name_later:
        monkeypatch.setattr("os.O_TMPFILE", 0)  # As a kernel that does not know the flag reads it.
    (folder := tmp_path / "backups").mkdir()
    backups.back_up(site.database, folder / "backup")
    with closing(Database(tmp_path / "new")) as new:
        backups.restore(folder / "backup", new)
    assert [(file.name, file.stat().st_mode & 0o777) for file in folder.iterdir()] == [("backup", 0o600)]
