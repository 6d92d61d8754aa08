"""The client's download and sign-in, and exercises and assignments as files."""

from dataclasses import replace
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from app.accounts import credentials
from app.accounts.identity import CurrentCaller, SignedIn
from app.client import distribution, sign_ins
from app.client.handouts import Form, handout
from app.courses.access import InCourse
from app.courses.api import get_course
from app.errors import Refusal
from app.practice.access import OpenExercise, open_exercise, policy_on
from app.site import CurrentSite, Site
from app.web import downloads
from app.web.parameters import RowId
from app.web.site_address import site_address
from graders.spec import Exercise

router = APIRouter()


@router.get(distribution.ADDRESS, include_in_schema=False)
def download_client(request: Request) -> Response:
    archive = distribution.source_archive(site_address(request))
    return Response(archive, media_type="application/x-gzip", headers=downloads.AS_IT_IS)


@router.post("/api/sign-ins")
def start_sign_in(
    request: Request, site: CurrentSite, caller: CurrentCaller, body: sign_ins.SignInBody
) -> sign_ins.StartedSignIn:
    """A token, and the code that makes it someone's when they type it on the site."""
    return sign_ins.start(site, caller.address, body.device, site_address(request))


@router.delete("/api/token", status_code=204)
def revoke_token(request: Request, site: CurrentSite, caller: SignedIn) -> None:
    """Revokes the API token that the request is sent with."""
    if "authorization" not in request.headers or caller.credential_id is None:
        raise Refusal(409, "This request has no API token to revoke.")
    with site.database.write() as session:
        credentials.revoke(session, caller.user, caller.credential_id)


@router.get("/api/exercises/{exercise_id}/handout", response_class=Response)
def download_exercise(
    request: Request, site: CurrentSite, exercise: OpenExercise, form: Form = "ipynb", data: bool = False
) -> Response:
    """The exercise as a notebook or a Python file. With `data`, one that has files comes as a zip with them."""
    if data and exercise.files:
        return _archive(site, exercise.id, [exercise], form, site_address(request))
    name, text = handout(site, exercise, form, site_address(request))
    headers = {"Content-Disposition": f'attachment; filename="{quote(name)}"'}
    return Response(text, media_type="application/octet-stream", headers=headers)


@router.get("/api/courses/{course_id}/assignments/{assignment_id}/handout", response_class=Response)
async def download_assignment(
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    membership: InCourse,
    assignment_id: RowId,
    form: Form = "ipynb",
) -> Response:
    """A zip with a folder for each exercise, which holds its notebook or Python file and its data."""
    sheet = await run_in_threadpool(get_course, site, membership)
    assignment = next((each for each in sheet.assignments if each.id == assignment_id), None)
    if assignment is None:
        raise Refusal(404, "This course has no such assignment.")
    if not assignment.exercises:
        raise Refusal(409, "You get its exercises once it has opened and you have started its timer.")
    exercises = [
        await open_exercise(site, await policy_on(request, site, caller, each.id), each.id)
        for each in assignment.exercises
    ]
    return await run_in_threadpool(_archive, site, assignment.title, exercises, form, site_address(request))


def _archive(site: Site, title: str, exercises: list[Exercise], form: Form, home: str) -> Response:
    handouts = {each.id: handout(site, each, form, home) for each in exercises}
    texts = {f"{folder}/{name}": text for folder, (name, text) in handouts.items()}
    files = [replace(file, name=f"{each.id}/{file.name}") for each in exercises for file in each.files]
    return downloads.archive("-".join(title.replace("/", " ").split()), files, texts, is_compressed=False)
