"""Puts the web app together."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app.server.routers import ROUTERS
from app.site import Site
from app.web import error_pages, static_files
from app.web.guards import Guards


def create_app(site: Site) -> FastAPI:
    # FastAPI's documentation pages load their scripts from another host.
    app = FastAPI(
        title="Subgrader", version=version("subgrader"), docs_url=None, redoc_url=None, responses=error_pages.RESPONSES
    )
    app.state.site = site
    for router in ROUTERS:
        app.include_router(router)
    # A browser fetches each of these once, so even small ones repay compressing. Small replies do not.
    files = GZipMiddleware(static_files.LastingFiles(directory=static_files.FOLDER), minimum_size=400, compresslevel=6)
    app.mount(static_files.prefix(), files)
    error_pages.install(app)
    app.add_middleware(GZipMiddleware, minimum_size=4000, compresslevel=6)
    app.add_middleware(Guards)
    return app
