"""`subgrader import --course`: makes assignments of notebooks, in the site's database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from app.accounts import users
from app.accounts.identity import Caller
from app.authoring.importing.notebooks.assignment import ImportedNotebook
from app.cli.configuration import settings_from
from app.cli.transactions import transaction
from app.errors import Refusal
from app.server import notebook_import
from app.server.startup import open_site
from graders import Grader


@contextmanager
def assigner(
    grader: Grader, course_id: int, email: str, opens: str | None, due: str | None, data: Path | None
) -> Iterator[Callable[[ImportedNotebook], list[str]]]:
    """Gives the function that assigns a notebook, and returns a line for each of its exercises."""
    settings = settings_from(data=data)
    with transaction(settings) as session:
        user = users.by_email(session, email) if email else None
        if user is None or not user.is_instructor:
            raise Refusal(422, "With --course, give the email of one of its instructors after --as.")
    with open_site(settings, grader, with_jobs=False) as site:
        caller = Caller(user, "command line")
        plan = notebook_import.planned(site, caller, course_id, "", opens, due)
        yield lambda notebook: [f"published {each}" for each in notebook_import.publish(site, caller, notebook, plan)]
