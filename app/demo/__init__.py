"""What `serve --demo` shows: a course of synthetic learners, to which each feature adds its own piece.

A piece is a module in this folder with a function `add(site, course)`, which gives any lines to print. They run in the
order of their names, after the course and its sections have been made.
"""

import pkgutil
from importlib import import_module

from app.demo import staffing
from app.demo.classroom import INSTRUCTOR, Size, learner_email, populate, settle, sign_in_line, store_graded
from app.site import Site

__all__ = ["INSTRUCTOR", "Size", "learner_email", "populate", "set_up", "store_graded"]


def set_up(site: Site, address: str) -> list[str]:
    """Makes the demo course, and gives the lines that tell how to enter it."""
    course = populate(site, Size())
    staffing.add_sections(site, course)
    modules = [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
    told = [line for module in modules if hasattr(module, "add") for line in module.add(site, course)]
    staffing.add_last_term(site, course)
    settle(site)
    people = {"the instructor": INSTRUCTOR, "a learner": learner_email(1), "Lab 1's assistant": staffing.LAB_ASSISTANT}
    return [
        "This demo's learners are synthetic, and all of it is deleted when you stop the server.",
        *(sign_in_line(site, address, course, role, email) for role, email in people.items()),
        *told,
    ]
