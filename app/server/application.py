"""Puts the web app together."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app.accounts import api as account_api
from app.accounts import pages as account_pages
from app.accounts import sign_in_pages
from app.authoring.studio import file_routes as studio_file_routes
from app.authoring.studio import pages as studio_pages
from app.authoring.studio import panels
from app.courses import api as course_api
from app.courses import pages as course_pages
from app.courses.assignments import pages as assignment_pages
from app.courses.gradebook import export_api, export_pages
from app.courses.gradebook import pages as gradebook_pages
from app.courses.insight import pages as insight_pages
from app.courses.people import api as people_api
from app.courses.people import joining_pages, roster_pages, section_pages
from app.courses.people import pages as people_pages
from app.courses.regrade import pages as regrade_pages
from app.practice import api, browsing_pages, fault_routes, file_routes, history_pages, part_api, workspace_pages
from app.server import probes
from app.site import Site
from app.web import error_pages, static_files
from app.web.guards import Guards

ROUTERS = [
    module.router
    for feature in (
        (api, part_api, workspace_pages, browsing_pages, history_pages, fault_routes, file_routes),
        (account_api, sign_in_pages, account_pages, probes),
        (joining_pages, roster_pages, export_api, export_pages),
        (studio_pages, panels, studio_file_routes),
        (people_api, section_pages),
        (course_api, course_pages, people_pages, assignment_pages, gradebook_pages, insight_pages, regrade_pages),
    )
    for module in feature
]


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
