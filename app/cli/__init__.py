"""The `subgrader` command. Each command imports what it needs when it runs, so that all start quickly."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import typer

import graders
from app.cli.loading import lasting_imports
from app.cli.terminal import exit_on_fault, say

cli = typer.Typer(
    help="Learn machine learning by implementing it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
user = typer.Typer(help="Manage accounts.", no_args_is_help=True)
cli.add_typer(user, name="user")
lti = typer.Typer(help="Manage the LMSs that may launch this site, by LTI 1.3.", no_args_is_help=True)
cli.add_typer(lti, name="lti")

Exercises = Annotated[
    Path | None,
    typer.Option(
        envvar="SUBGRADER_EXERCISES",
        exists=True,
        file_okay=False,
        help="A folder of exercises to add to the built-in catalogue.",
    ),
]
LandlockAbi = Annotated[
    int | None,
    typer.Option(envvar="SUBGRADER_LANDLOCK_ABI", min=0, help="Use no more of Landlock than this version has."),
]
Data = Annotated[Path | None, typer.Option(help="The folder for the database. Default: ./data", file_okay=False)]
Issuer = Annotated[str, typer.Argument(help="The LMS's issuer, or platform id.")]
Into = Annotated[Path, typer.Option(file_okay=False, help="The folder to write to.")]


@contextmanager
def _grader(landlock_abi: int | None) -> Iterator["graders.LocalGrader"]:
    """Opens the sandbox before a command's imports, so that the fork server loads NumPy while this process does."""
    with exit_on_fault(), graders.Sandbox(landlock_abi) as sandbox:
        with lasting_imports():
            grader = graders.LocalGrader(sandbox)
        yield grader


@cli.command()
def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on. Default: 127.0.0.1")] = None,
    port: Annotated[int | None, typer.Option(help="The port; 0 picks a free one. Default: 8000")] = None,
    data: Data = None,
    exercises: Exercises = None,
    demo: Annotated[bool, typer.Option("--demo", help="Serve a throwaway course of synthetic learners.")] = False,
) -> None:
    """Run the web app."""
    with lasting_imports():
        from app.cli import serving
        from app.cli.configuration import settings_from

    with exit_on_fault():
        serving.serve(settings_from(host=host, port=port, data=data, exercises=exercises), demo=demo)


@cli.command()
def worker() -> None:
    """Grade what arrives through the broker at SUBGRADER_BROKER_URL."""
    from app.cli import serving
    from app.cli.configuration import settings_from

    with exit_on_fault():
        serving.work(settings_from())


@cli.command()
def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")], data: Data = None) -> None:
    """Write a consistent copy of the database, even while it is being served."""
    from app.cli import storing

    with exit_on_fault():
        storing.back_up(data, file)


@cli.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")], data: Data = None
) -> None:
    """Load a backup into an empty database, SQLite or PostgreSQL."""
    from app.cli import storing

    with exit_on_fault():
        storing.restore(data, file)


@cli.command()
def grade(
    exercise: Annotated[str, typer.Argument(help="An exercise's id, or the path of its YAML file.")],
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="The Python files to grade.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one report a line, in order.")] = False,
    locate: Annotated[bool, typer.Option(help="Search a wrong file for its faulty line.")] = True,
    private: Annotated[bool, typer.Option("--private", help="Score challenges on their private rows.")] = False,
    exercises: Exercises = None,
    landlock_abi: LandlockAbi = None,
) -> None:
    """Grade files. Exit 0: all accepted; 1: some not; 2: a bad call or a bad exercise."""
    with _grader(landlock_abi) as grader:
        from app.cli import grading

        raise typer.Exit(
            grading.run(grader, exercise, files, exercises, as_json=as_json, locate=locate, private=private)
        )


@cli.command()
def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(exists=True, help="Files or folders. Default: the built-in catalogue."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one review a line.")] = False,
    exercises: Exercises = None,
    landlock_abi: LandlockAbi = None,
) -> None:
    """Verify exercises. Exit 0 only if all are fit to publish."""
    with _grader(landlock_abi) as grader:
        from app.cli import checking

        raise typer.Exit(checking.run(grader, paths or [], exercises, as_json=as_json))


@cli.command()
def new(
    exercise_id: Annotated[str, typer.Argument(metavar="ID", help="The exercise's id, which names its file.")],
    solution: Annotated[
        Path | None, typer.Option("--from", exists=True, dir_okay=False, help="A working Python file to start from.")
    ] = None,
    into: Into = Path(),
    landlock_abi: LandlockAbi = None,
) -> None:
    """Write a new exercise file, and check it."""
    with _grader(landlock_abi) as grader:
        from app.cli import creating

        creating.run(grader, exercise_id, solution, into)


@cli.command()
def schema() -> None:
    """Print the JSON Schema of an exercise file."""
    from graders.spec import json_schema

    say(json.dumps(json_schema(), indent=1))


@cli.command("import")
def import_exercises(
    sources: Annotated[
        list[Path], typer.Argument(exists=True, help="Deep-ML question folders, or nbgrader or Otter source notebooks.")
    ],
    into: Into = Path(),
    root: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="The folder within which a notebook's data and modules lie."),
    ] = None,
    course: Annotated[
        int | None, typer.Option(help="Make each notebook an assignment in the course with this id.")
    ] = None,
    author: Annotated[str, typer.Option("--as", help="With --course: the email of one of its instructors.")] = "",
    opens: Annotated[str | None, typer.Option(help="With --course: when it opens, in ISO 8601. Default: now")] = None,
    due: Annotated[str | None, typer.Option(help="With --course: when it is due, in ISO 8601.")] = None,
    data: Data = None,
    landlock_abi: LandlockAbi = None,
) -> None:
    """Turn exercises from other tools into exercise files and check them, or make an assignment of a notebook."""
    with _grader(landlock_abi) as grader:
        from app.cli import importing

        raise typer.Exit(
            importing.run(grader, sources, into, root, importing.Assigning(course, author, opens, due, data))
        )


@cli.command()
def doctor(landlock_abi: LandlockAbi = None) -> None:
    """Try the sandbox on this host, and say which protections hold."""
    from app.cli import doctoring

    raise typer.Exit(doctoring.run(landlock_abi))


@user.command("add")
def add_user(
    email: str,
    instructor: Annotated[bool, typer.Option("--instructor", help="Make an instructor's account.")] = False,
    operator: Annotated[bool, typer.Option("--operator", help="Make an operator's, which manages people too.")] = False,
    token: Annotated[bool, typer.Option("--token", help="Print an API token in place of a link.")] = False,
    data: Data = None,
) -> None:
    """Make an account, and print a one-time sign-in link."""
    from app.cli import user_admin

    with exit_on_fault():
        say(user_admin.add(data, email, instructor=instructor, operator=operator, token=token))


@user.command("reset")
def reset_user(email: str, data: Data = None) -> None:
    """Print a one-time link with which the account's owner sets a new password."""
    from app.cli import user_admin

    with exit_on_fault():
        say(user_admin.admit(data, email, token=False))


@user.command("token")
def make_token(email: str, data: Data = None) -> None:
    """Print a new API token for an account."""
    from app.cli import user_admin

    with exit_on_fault():
        say(user_admin.admit(data, email, token=True))


@user.command("role")
def set_role(email: str, role: Literal["learner", "instructor", "operator"], data: Data = None) -> None:
    """Make an account a learner's, an instructor's or an operator's."""
    from app.cli import user_admin

    with exit_on_fault():
        say(user_admin.give_role(data, email, role))


@user.command("erase")
def erase_user(email: str, data: Data = None) -> None:
    """Erase a person for good: their account, their work, and every course's record of them."""
    from app.cli import user_admin

    if sys.stdin.isatty():
        typer.confirm(f"Erase {email}, with their grades in every course? This cannot be undone.", abort=True)
    with exit_on_fault():
        say(user_admin.erase(data, email))


@lti.command("add")
def add_platform(
    issuer: Issuer,
    client_id: Annotated[str, typer.Option(help="The id that the LMS gave this tool.")],
    deployment: Annotated[list[str], typer.Option(help="A deployment id. It can be given more than once.")],
    auth_url: Annotated[str, typer.Option(help="The LMS's address for authentication requests.")],
    token_url: Annotated[str, typer.Option(help="The LMS's address for access tokens.")],
    jwks_url: Annotated[str, typer.Option(help="The LMS's address for its public keys.")],
    data: Data = None,
) -> None:
    """Register an LMS; or, for one that is registered, change its addresses and add deployments."""
    from app.cli import lti_admin

    addresses = {"auth_url": auth_url, "token_url": token_url, "jwks_url": jwks_url}
    with exit_on_fault():
        say(lti_admin.add(data, deployment, issuer=issuer, client_id=client_id, **addresses))


@lti.command("invite")
def invite_platform(data: Data = None) -> None:
    """Print a one-time link with which an LMS registers itself."""
    from app.cli import lti_admin

    with exit_on_fault():
        say(lti_admin.invite(data))


@lti.command("list")
def list_platforms(data: Data = None) -> None:
    """Show the registered LMSs."""
    from app.cli import lti_admin

    with exit_on_fault():
        say(lti_admin.listing(data))


@lti.command("replace-key")
def replace_tool_key(data: Data = None) -> None:
    """Replace the key that this site signs with, as after a backup has gone astray."""
    from app.cli import lti_admin

    with exit_on_fault():
        say(lti_admin.replace_key(data))


@lti.command("remove")
def remove_platform(
    issuer: Issuer,
    client_id: Annotated[str, typer.Option(help="Needed where the issuer is registered more than once.")] = "",
    data: Data = None,
) -> None:
    """End an LMS's launches, and unlink its courses."""
    from app.cli import lti_admin

    if sys.stdin.isatty():
        typer.confirm(f"Remove {issuer}? Grades stop going to it, and its courses must be linked again.", abort=True)
    with exit_on_fault():
        say(lti_admin.remove(data, issuer, client_id))


def main() -> None:
    cli()
