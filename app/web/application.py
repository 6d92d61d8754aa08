"""Puts the web app together."""

from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app.accounts import pages as account_pages
from app.errors import Refusal
from app.practice import api, browsing_pages, history_pages, submissions, workspace_pages
from app.site import CurrentSite, Site
from app.web import error_pages, static_files
from app.web.guards import Guards
from graders.sandbox.errors import SandboxError
from graders.sandbox.pool import retried

_health = APIRouter()


@_health.get("/healthz")
def healthz(site: CurrentSite) -> dict[str, str]:
    """200 once the app can grade."""
    try:
        retried(lambda: site.grader.sandbox.server().ready())
    except SandboxError as error:
        raise Refusal(503, "The sandbox is not available.") from error
    return {"status": "ok"}


def create_app(site: Site) -> FastAPI:
    # FastAPI's documentation pages load their scripts from another host.
    app = FastAPI(title="Subgrader", version=version("subgrader"), docs_url=None, redoc_url=None)
    app.state.site = site
    for module in (api, browsing_pages, workspace_pages, history_pages, account_pages):
        app.include_router(module.router)
    app.include_router(_health)
    app.mount(static_files.prefix(), static_files.LastingFiles(directory=static_files.FOLDER))
    error_pages.install(app)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=6)
    app.add_middleware(Guards)
    submissions.resume_ungraded(site)
    return app
