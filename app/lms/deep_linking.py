"""The signed message that tells a platform which assignment an instructor chose."""

import secrets
from typing import Any

from app.courses.tables.assignments import Assignment
from app.lms.grades import columns
from app.lms.launches import Picking
from app.lms.protocol import claims, keys
from app.lms.tables import Platform
from app.storage.database import Database


def response(database: Database, step: Picking, assignment: Assignment, launch_url: str) -> str:
    settings = step.launch.deep_linking
    assert settings
    with database.read() as session:
        platform, column = session.get_one(Platform, step.platform_id), columns.description(session, assignment)
    item: dict[str, Any] = {
        "type": "ltiResourceLink",
        "title": assignment.title,
        "url": launch_url,
        "custom": {"assignment": str(assignment.id)},
        "lineItem": column,
    }
    if assignment.due_at:
        item["submission"] = {"endDateTime": assignment.due_at.isoformat(timespec="seconds")}
    message = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": secrets.token_urlsafe(16),
        f"{claims.LTI}message_type": "LtiDeepLinkingResponse",
        f"{claims.LTI}version": "1.3.0",
        f"{claims.LTI}deployment_id": step.launch.deployment_id,
        f"{claims.DEEP_LINKING}content_items": [item],
    }
    return keys.sign(
        database, message | ({} if settings.data is None else {f"{claims.DEEP_LINKING}data": settings.data})
    )
