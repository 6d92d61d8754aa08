"""What LTI's roles mean in a course here."""

import re
from collections.abc import Iterable
from typing import Literal

# Only a role in the course counts: a teacher at the institution may be a student in this course.
_IN_CONTEXT = re.compile(r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/]|urn:lti:role:ims/lis/)?([\w#/]+)")


def role_of(roles: Iterable[str]) -> Literal["instructor", "ta", "learner"] | None:
    """None for those who have no place, such as observers and course designers."""
    held = [re.split("[#/]", found[1]) for found in map(_IN_CONTEXT.fullmatch, roles) if found]
    # Canvas calls an assistant an instructor as well.
    if any(name.startswith("TeachingAssistant") or name == "Grader" for role in held for name in role):
        return "ta"
    principal = {role[0] for role in held}
    if principal & {"Instructor", "Administrator"}:
        return "instructor"
    return "learner" if "Learner" in principal else None
