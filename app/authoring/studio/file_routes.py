"""Uploads, lists, gives out and removes a draft's files. An upload is a request's whole body, streamed to disk."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from app.accounts.identity import Instructor
from app.authoring.studio import archives, draft_files, drafting, file_lists
from app.authoring.studio.editors import Editable
from app.authoring.studio.panels import TextBody
from app.authoring.studio.tables import Authored
from app.errors import Refusal
from app.practice import exercise_files, file_previews
from app.site import CurrentSite, Site
from app.web import downloads
from app.web.rendering import render
from graders import pieces_of
from graders.limits import FILES_BYTES
from graders.spec import ExerciseFile, LineError, read_yaml

router = APIRouter(prefix="/studio/{exercise_id}", include_in_schema=False)


class RemovalBody(BaseModel):
    name: str
    seen: str | None = None


class ListingBody(TextBody):
    name: str
    field: Literal["files", "secret_files"]


@router.post("/files")
async def upload(request: Request, site: CurrentSite, authored: Editable, name: str, seen: str | None = None) -> str:
    """Adds or replaces a file, and gives the name that it is stored under."""
    name = draft_files.checked_name(name, authored.id)
    announced = int(request.headers.get("content-length", 0))
    draft_files.check_fit(draft_files.sizes_of(authored.files) | {name: announced})
    async with _received(request, site, FILES_BYTES) as path:
        content = await run_in_threadpool(site.library.contents.put, partial(pieces_of, path))
    await run_in_threadpool(draft_files.change, site, authored.id, name, content, seen)
    return name


@router.post("/archive")
async def upload_archive(request: Request, site: CurrentSite, caller: Instructor, authored: Editable) -> None:
    """Replaces the draft's text and files with those in a zip."""
    async with _received(request, site, archives.MOST_BYTES) as path:
        with path.open("rb") as file:
            unpacked = await run_in_threadpool(archives.unpack, site, file, authored.id)
    await run_in_threadpool(drafting.replace_whole, site, caller, authored.id, unpacked.text, unpacked.files)


@router.post("/files/remove")
def remove(site: CurrentSite, authored: Editable, body: RemovalBody) -> None:
    draft_files.change(site, authored.id, body.name, None, body.seen)


@router.post("/files/panel")
def panel(request: Request, authored: Editable, body: TextBody) -> Response:
    files = draft_files.listed(authored.files, drafting.checked_text(body.text))
    try:
        read_yaml(body.text)
        fault = None
    except LineError as error:
        fault = error
    return render(request, "studio/files.html", authored=authored, files=files, fault=fault, most_bytes=FILES_BYTES)


@router.post("/files/list")
def list_in_text(authored: Editable, body: ListingBody) -> str:
    """The text, with the file listed in it."""
    name = draft_files.checked_name(body.name, authored.id)
    return file_lists.with_listed(drafting.checked_text(body.text), body.field, name)


@router.get("/files/{name:path}")
def download(site: CurrentSite, authored: Editable, name: str) -> Response:
    return downloads.attachment(exercise_files.named(_files(site, authored), name))


@router.get("/previews/{name:path}")
async def preview(request: Request, site: CurrentSite, caller: Instructor, authored: Editable, name: str) -> Response:
    shown = await file_previews.preview(site, caller, exercise_files.named(_files(site, authored), name))
    return render(request, "practice/file_preview.html", name=name, preview=shown)


@router.get("/pictures/{digest}")
def picture(site: CurrentSite, authored: Editable, digest: str) -> Response:
    return downloads.picture(_files(site, authored), digest)


def _files(site: Site, authored: Authored) -> list[ExerciseFile]:
    return site.library.contents.files(authored.files)


@asynccontextmanager
async def _received(request: Request, site: Site, most_bytes: int) -> AsyncIterator[Path]:
    """The request's body, in a file that lasts for the block."""
    request.state.most_bytes = most_bytes
    try:
        with site.library.contents.cache.scratch_file() as path:
            with path.open("wb") as file:
                async for piece in request.stream():
                    await run_in_threadpool(file.write, piece)
            yield path
    except ClientDisconnect:
        raise Refusal(400, "The upload was cut short.") from None
    except OSError as error:
        raise Refusal(507, f"The server cannot store the upload: {error.strerror}.") from None
