from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import create_engine, make_url
from sqlmodel import delete, select

from app.accounts.tables import User
from app.courses.tables.assignments import Extension, Override
from app.courses.tables.people import Course, LogEntry, Member
from app.storage.database import FILE_NAME, Database, migration_config

AT = "'2026-09-01 00:00:00.000000'"
# Rows as the tables stood at revision 003. Member 9 had deleted their account.
OLD_ROWS = f"""
INSERT INTO users VALUES ('t', 't@example.org', 'hash', true, 'k', NULL, {AT}),
    ('a', 'a@example.org', 'hash', false, 'k', NULL, {AT}), ('b', 'b@example.org', NULL, false, 'k', NULL, {AT}),
    ('guest', NULL, NULL, false, 'k', NULL, {AT});
INSERT INTO courses VALUES (1, 'Listed', 'UTC', 'A', {AT}), (2, 'Open', 'UTC', 'B', {AT});
INSERT INTO members VALUES (1, 1, 't', 't@example.org', true, true, '', '', '', {AT}),
    (2, 1, 'a', 'a@example.org', false, true, 'Ada', '007', '11', {AT}),
    (3, 1, 'b', 'b@example.org', false, false, '', '', '', {AT}),
    (4, 1, NULL, 'c@example.org', false, true, '', '', '', {AT}),
    (5, 2, 'a', 'a@example.org', false, true, '', '', '', {AT}),
    (9, 1, NULL, 'd@example.org', false, true, '', '', '', {AT});
DELETE FROM members WHERE id = 9;
INSERT INTO assignments VALUES (1, 1, 'Week 1', {AT}, NULL, 100, NULL, true, true, true, true);
INSERT INTO extensions VALUES (1, 2, NULL, 1);
INSERT INTO overrides VALUES (1, 3, 'doubling', 0.5, 'Agreed.');
INSERT INTO log_entries VALUES (1, 1, NULL, 't@example.org', 'Imported a roster: 3 added, 0 changed.', {AT}),
    (2, 1, 3, 't@example.org', 'Removed from the course.', {AT})
"""


@pytest.mark.both_databases
def test_members_and_all_that_refers_to_them_are_the_same_after_an_upgrade(tmp_path, database_url):
    url = make_url(database_url).set(drivername="postgresql+psycopg") if database_url else None
    engine = create_engine(url or f"sqlite:///{tmp_path / FILE_NAME}")
    with engine.begin() as connection:
        command.upgrade(migration_config(connection), "003")
        for statement in OLD_ROWS.split(";"):
            connection.exec_driver_sql(statement)
    engine.dispose()
    with closing(Database(tmp_path, database_url)) as database, database.write() as session:
        members = session.exec(select(Member).order_by(Member.id)).all()
        assert [
            (each.user_id, each.role, each.state, each.is_active, bool(each.invitation_code)) for each in members
        ] == [
            ("t", "instructor", "enrolled", True, False),
            ("a", "learner", "enrolled", True, False),
            ("b", "learner", "enrolled", False, False),
            (None, "learner", "invited", True, True),
            ("a", "learner", "enrolled", True, False),
        ]
        assert [each.id for each in members if not each.is_proven] == [5]
        assert (members[1].name, members[1].student_id, members[1].canvas_id) == ("Ada", "007", "11")
        assert set(session.exec(select(User.id).where(User.is_verified))) == {"t", "b"}
        assert session.exec(select(Course.title).where(Course.has_roster)).all() == ["Listed"]
        session.exec(delete(User))
        referring = [set(session.exec(select(table.member_id))) for table in (Extension, Override, LogEntry)]
        assert referring == [{2}, {3}, {None, 3}]
        if not database_url:
            session.add(newcomer := Member(course_id=1, email="e@example.org"))
            session.flush()
            assert newcomer.id == 10
