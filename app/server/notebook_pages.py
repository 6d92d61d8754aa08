"""The studio's page for importing a notebook, which ends in a report of what came across."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import Form, Request, Response
from starlette.concurrency import run_in_threadpool

from app.accounts.identity import Caller, Instructor
from app.authoring.importing.notebooks.assignment import ImportedNotebook, import_notebook
from app.authoring.importing.questions import Unconvertible, UnreadableSource
from app.authoring.studio import notebook_uploads
from app.authoring.studio.queueing import run_queued
from app.errors import Refusal
from app.practice.access import GradingLane
from app.server import notebook_import
from app.site import CurrentSite, Site
from app.web import forms
from app.web.parameters import FormText
from app.web.rendering import render

router = forms.page_router("/studio/notebook/import")


@router.get("")
def ask(request: Request, site: CurrentSite, caller: Instructor) -> Response:
    courses = [each.course for each in notebook_import.courses_taught(site, caller)]
    return render(request, "studio/notebook.html", courses=courses)


@router.post("")
async def take(
    request: Request,
    site: CurrentSite,
    caller: Instructor,
    lane: GradingLane,
    sent: forms.Sent,
    course: Annotated[int | None, Form(ge=0, lt=2**31)] = None,
    title: FormText = "",
    opens: FormText = "",
    due: FormText = "",
) -> Response:
    if (upload := sent.file("file")) is None:
        raise Refusal(422, "Choose a notebook, or a zip of one with its files.", field="file")
    plan = None
    if course is not None:
        plan = await run_in_threadpool(notebook_import.planned, site, caller, course, title.strip(), opens, due)
    notebook, ids = await run_queued(site, lane, partial(_imported, site, caller, upload, plan))
    exercises = list(zip(ids, notebook.exercises, strict=True))
    return render(request, "studio/notebook_report.html", notebook=notebook, exercises=exercises, plan=plan)


def _imported(
    site: Site, caller: Caller, upload: forms.Upload, plan: notebook_import.Plan | None
) -> tuple[ImportedNotebook, list[str]]:
    with tempfile.TemporaryDirectory() as course, tempfile.TemporaryDirectory() as scratch:
        root = Path(course).resolve()
        try:
            notebook = import_notebook(site.grader, notebook_uploads.unpack(upload, root), root, Path(scratch))
        except (UnreadableSource, Unconvertible) as why:
            cause = str(why).replace(f"{root}/", "").rstrip(".")
            raise Refusal(422, f"It cannot be imported: {cause}.", field="file") from None
        return notebook, notebook_import.publish(site, caller, notebook, plan)
