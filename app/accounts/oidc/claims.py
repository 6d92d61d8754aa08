"""What a provider's claims mean, including where Google and Microsoft Entra depart from the standard."""

from typing import Any

from app.accounts.identities import Profile
from app.errors import Refusal
from app.settings import Settings

_GOOGLE = "https://accounts.google.com"
_GMAIL = ("@gmail.com", "@googlemail.com")
# Entra's shared endpoints put this in their issuer, and each token names its own tenant in `tid`.
_ANY_TENANT = "{tenantid}"


def describes(discovered: str, configured: str) -> bool:
    """Whether a discovery document with this issuer is the configured provider's own."""
    return any(discovered.rstrip("/").replace(_ANY_TENANT, each) == configured for each in ("common", "organizations"))


def issuers(discovered: str, claims: dict[str, Any]) -> list[str]:
    """The values that a token's `iss` may have. Its identity is stored under the first."""
    if discovered == _GOOGLE:
        return [_GOOGLE, _GOOGLE.removeprefix("https://")]
    return [discovered.replace(_ANY_TENANT, str(claims.get("tid")))]


def may_sign(key: dict[str, Any], claims: dict[str, Any]) -> bool:
    """Whether a key may sign for the token's issuer. Entra marks each of its keys as one tenant's, or as any's."""
    return "issuer" not in key or claims["iss"] in issuers(key["issuer"], claims)


def needs_userinfo(claims: dict[str, Any]) -> bool:
    """Whether the provider may have kept the address for its UserInfo endpoint. Entra's says no more than its token."""
    return "tid" not in claims and not {"email", "email_verified"} <= claims.keys()


def with_userinfo(claims: dict[str, Any], userinfo: dict[str, Any]) -> dict[str, Any]:
    if userinfo.get("sub") != claims["sub"]:
        raise ValueError("its UserInfo is about someone else")
    # An address and the word that it is verified count only together.
    address = {name: userinfo.get(name) for name in ("email", "email_verified")} if "email" in userinfo else {}
    return {"name": userinfo.get("name"), **claims, **address}


def profile(settings: Settings, claims: dict[str, Any]) -> Profile:
    """Who the claims are about. It refuses someone outside the site's domains."""
    person = Profile(
        provider=claims["iss"],
        subject=str(claims["sub"]),
        provider_name=settings.oidc_name,
        name=claims.get("name") or " ".join(str(claims.get(part) or "") for part in ("given_name", "family_name")),
        email=claims.get("email") or "",
        is_email_verified=_is_verified(claims),
    )
    domains = settings.oidc_domains.split()
    if domains and person.proven_email.rpartition("@")[2] not in domains:
        fault = (
            f"You signed in as {person.email}." if person.proven_email else "The provider verified no address for you."
        )
        raise Refusal(403, f"This site is for addresses at {' or '.join(domains)}. {fault}")
    return person


def _is_verified(claims: dict[str, Any]) -> bool:
    # Anyone can open a Google account under a campus address, and keep it after leaving. Only a managed one has `hd`.
    if claims["iss"] == _GOOGLE and not (claims.get("hd") or str(claims.get("email")).lower().endswith(_GMAIL)):
        return False
    # Entra lets a tenant give its users any address, and says in `xms_edov` whether the tenant owns the domain.
    return str(claims.get("email_verified", claims.get("xms_edov"))).lower() in ("true", "1")
