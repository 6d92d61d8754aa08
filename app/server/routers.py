"""Every module that has routes. Where two routes fit an address, the earlier one answers."""

from importlib import import_module

from fastapi import APIRouter

_MODULES = [
    "app.practice.api",
    "app.practice.part_api",
    "app.practice.workspace_pages",
    "app.practice.browsing_pages",
    "app.practice.history_pages",
    "app.practice.fault_routes",
    "app.practice.file_routes",
    "app.accounts.api",
    "app.accounts.sign_in_pages",
    "app.accounts.pages",
    "app.accounts.oidc.pages",
    "app.accounts.arrival_pages",
    "app.accounts.mail_pages",
    "app.server.probes",
    "app.server.operator_pages",
    "app.authoring.studio.pages",
    "app.authoring.studio.panels",
    "app.authoring.studio.file_routes",
    "app.courses.people.joining_pages",
    "app.courses.people.roster_pages",
    "app.courses.people.mailing_pages",
    "app.courses.people.section_pages",
    "app.courses.people.api",
    "app.courses.gradebook.export_api",
    "app.courses.gradebook.export_pages",
    "app.courses.allowances.api",
    "app.courses.allowances.pages",
    "app.courses.assignments.api",
    "app.courses.gradebook.cell_api",
    "app.courses.gradebook.cell_pages",
    "app.courses.api",
    "app.courses.pages",
    "app.courses.people.pages",
    "app.courses.assignments.pages",
    "app.courses.gradebook.pages",
    "app.courses.insight.pages",
    "app.courses.regrade.pages",
]
ROUTERS: list[APIRouter] = [import_module(name).router for name in _MODULES]
