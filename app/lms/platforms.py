"""The platforms that may launch this tool."""

from collections.abc import Iterable
from typing import Any

from sqlmodel import Session, col, delete, func, select

from app.errors import Refusal
from app.lms.protocol import addresses
from app.lms.tables import Context, Deployment, Platform
from app.storage.columns import now

_ADDRESSES = {"issuer": "issuer", "auth_url": "authorisation URL", "token_url": "token URL", "jwks_url": "key set URL"}


def add(session: Session, new: Platform, deployment_ids: Iterable[str]) -> Platform:
    """Registers a platform. One that is there already gets these addresses, and these deployments besides its own."""
    for name, what in _ADDRESSES.items():
        addresses.checked(getattr(new, name), what)
    deployment_ids = list(deployment_ids)
    if not all(each.strip() and each.isprintable() for each in (new.client_id, *deployment_ids)):
        raise Refusal(422, "A client id or a deployment id is one line, and cannot be empty.")
    platform = session.exec(select(Platform).filter_by(issuer=new.issuer, client_id=new.client_id)).first() or new
    platform.sqlmodel_update(new.model_dump(include=set(_ADDRESSES)) | {"paused_until": now()})
    platform.provider = platform.provider or _provider(session, platform)
    platform.token_audience = new.token_audience or platform.token_audience
    session.add(platform)
    session.flush()
    for each in deployment_ids:
        session.merge(Deployment(platform_id=platform.id, deployment_id=each))
    return platform


def _provider(session: Session, new: Platform) -> str:
    """Names the LMS that a registration is for, so that its people keep their accounts if it registers again.

    Every Canvas has the same issuer unless told otherwise. One with other keys must not sign in the first one's people.
    """
    namesakes = session.exec(select(Platform).filter_by(issuer=new.issuer)).all()
    same = next((each.provider for each in namesakes if each.jwks_url == new.jwks_url), None)
    return same or (f"lti {new.issuer} {new.jwks_url}" if namesakes else f"lti {new.issuer}")


def find(session: Session, issuer: str, client_id: str = "", deployment_id: str = "") -> Platform:
    """The one platform that these name. Many schools share Canvas's issuer, so that alone may not be enough."""
    found = session.exec(select(Platform).filter_by(issuer=issuer)).all() if issuer.isprintable() else []
    found = [each for each in found if client_id in ("", each.client_id)]
    if len(found) > 1 and deployment_id:
        found = [each for each in found if deployment_id in deployments(session, each)]
    if not found:
        client = f" with the client id “{client_id[:200]}”" if client_id else ""
        raise Refusal(404, f"No LMS “{issuer[:200]}”{client} is registered here. This site's operator can add it.")
    if len(found) > 1:
        raise Refusal(400, f"“{issuer}” is registered more than once, so its client id is needed.")
    return found[0]


def listed(session: Session) -> list[dict[str, Any]]:
    return [
        platform.model_dump(include={*_ADDRESSES, "client_id", "problem"})
        | {"deployments": deployments(session, platform), "courses": course_count(session, platform)}
        for platform in session.exec(select(Platform).order_by(col(Platform.id))).all()
    ]


def deployments(session: Session, platform: Platform) -> list[str]:
    return sorted(session.exec(select(Deployment.deployment_id).where(Deployment.platform_id == platform.id)))


def course_count(session: Session, platform: Platform) -> int:
    return session.exec(select(func.count()).where(Context.platform_id == platform.id)).one()


def remove(session: Session, platform: Platform) -> None:
    """Ends its launches and unlinks its courses, which keep their people and grades."""
    session.exec(delete(Platform).where(col(Platform.id) == platform.id))
