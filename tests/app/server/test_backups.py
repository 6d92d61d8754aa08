import threading
from contextlib import closing

import pytest
from sqlalchemy import select

from app.courses import demo
from app.server.schema import metadata
from app.server.startup import open_site
from app.storage.database import Database
from tests.app.samples import RIGHT
from tests.servers import run_command
from tests.services import eventually


def contents(database):
    with database.engine.connect() as connection:
        return {table.name: set(connection.execute(select(table))) for table in metadata.sorted_tables}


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
    stored, graded, pending = ({row[0] for row in rows[name]} for name in ("submissions", "results", "pending"))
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
