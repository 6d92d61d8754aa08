"""`subgrader lti`."""

from pathlib import Path

from app.cli.configuration import settings_from
from app.cli.terminal import warn
from app.cli.transactions import site_address, transaction
from app.lms import platforms, registration
from app.lms.protocol import keys
from app.lms.tables import Platform
from app.numbers import counted


def add(data: Path | None, deployment_ids: list[str], **fields: str) -> str:
    settings = settings_from(data=data)
    with transaction(settings, create=True) as session:
        platform = platforms.add(session, Platform.model_validate(fields), deployment_ids)
        deployments = ", ".join(platforms.deployments(session, platform))
    site = site_address(settings)
    return (
        f"Registered {platform.issuer}, with the deployments {deployments}. The LMS needs these addresses:\n"
        f"  Login                {site}/lti/login\n"
        f"  Launch and redirect  {site}/lti/launch\n"
        f"  Public keys          {site}/lti/jwks"
    )


def invite(data: Path | None) -> str:
    settings = settings_from(data=data)
    with transaction(settings, create=True) as session:
        link = registration.invite(session, site_address(settings))
    warn(f"This link registers one LMS, within {registration.LIFETIME.days} days. Give it only to its administrator.")
    return link


def listing(data: Path | None) -> str:
    with transaction(settings_from(data=data)) as session:
        found = platforms.listed(session)
    lines = []
    for each in found:
        lines.append(each.pop("issuer"))
        each["deployments"] = ", ".join(each["deployments"]) or "any"
        lines += [f"  {name.replace('_', ' '):<12} {value}" for name, value in sorted(each.items()) if value != ""]
    return "\n".join(lines) or "No LMS is registered."


def replace_key(data: Path | None) -> str:
    with transaction(settings_from(data=data)) as session:
        keys.withdraw(session)
    return "The old key is withdrawn. Each LMS fetches the new one by itself, and scores wait until it has."


def remove(data: Path | None, issuer: str, client_id: str) -> str:
    with transaction(settings_from(data=data)) as session:
        platform = platforms.find(session, issuer, client_id)
        unlinked = counted(platforms.course_count(session, platform), "course")
        platforms.remove(session, platform)
    return f"Removed {issuer}, and unlinked {unlinked}. Their people and grades are kept."
