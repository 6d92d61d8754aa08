"""Every setting. Each can be given as an environment variable, SUBGRADER_<NAME>."""

import ipaddress
import os
import re
from email.utils import parseaddr
from pathlib import Path
from typing import Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic import DirectoryPath, Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

# Among the trusted proxies, it stands for this machine's default gateway.
GATEWAY = "gateway"


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def is_private_channel(url: str) -> bool:
    """Whether a URL is https, or plain http that never leaves this machine."""
    parts = urlsplit(url)
    return bool(parts.hostname) and (
        parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname))
    )


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SUBGRADER_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    data: Path = Path("data")
    exercises: DirectoryPath | None = None
    public_url: str | None = Field(None, pattern=r"^https?://[^/\s]+/?$")
    rate_limit: bool = True
    registration: bool = True
    cores: int = Field(default_factory=_usable_cores, ge=1, le=256)
    landlock_abi: int | None = Field(None, ge=0)
    cache: Path | None = None
    database_url: SecretStr | None = None
    broker_url: SecretStr | None = None
    trusted_proxies: str = "127.0.0.1,::1"
    metrics_token: SecretStr | None = None
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["info", "warning", "error"] = "warning"
    passwords: bool = True
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_name: str = "single sign-on"
    oidc_domains: str = ""
    smtp_url: SecretStr | None = None
    mail_from: str | None = None

    @field_validator("oidc_issuer")
    @classmethod
    def _is_issuer(cls, issuer: str | None) -> str | None:
        if issuer and not is_private_channel(issuer):
            raise ValueError("it must begin with https://, or with http:// for a provider on this machine")
        return issuer

    @field_validator("oidc_client_id", "oidc_client_secret", "mail_from")
    @classmethod
    def _comes_with_its_server(cls, value: object, info: ValidationInfo) -> object:
        server = "smtp_url" if info.field_name == "mail_from" else "oidc_issuer"
        if bool(value) != bool(info.data.get(server)):
            raise ValueError(f"it and SUBGRADER_{server.upper()} must be set together")
        return value

    @field_validator("oidc_domains")
    @classmethod
    def _lists_domains(cls, listed: str) -> str:
        domains = [each.removeprefix("@") for each in listed.lower().replace(",", " ").split()]
        if not all(re.fullmatch(r"[\w-]+(\.[\w-]+)*", each) for each in domains):
            raise ValueError("it lists whole domains, such as example.edu, students.example.edu")
        return " ".join(domains)

    @field_validator("smtp_url")
    @classmethod
    def _is_mail_server(cls, url: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if url is None:
            return None
        # The URL holds a password, which the error of a wrongly split one would show.
        if not re.fullmatch(
            r"smtp(s|\+plain)?://([^/?#@]+@)?([\w.-]+|\[[\da-f:]+])(:\d{1,5})?/?", url.get_secret_value()
        ):
            raise ValueError(
                "it must be like smtp://user:password@host:587, with any / ? # or @ in those percent-encoded"
            )
        if not info.data.get("public_url"):
            raise ValueError("mail holds links to this site, so SUBGRADER_PUBLIC_URL must be set too")
        return url

    @field_validator("mail_from")
    @classmethod
    def _is_sender(cls, sender: str | None) -> str | None:
        if sender and not (sender.isprintable() and re.fullmatch(r"[^@]+@[^@]+", parseaddr(sender)[1])):
            raise ValueError("it must be an address, or like: Subgrader <no-reply@example.edu>")
        return sender

    @field_validator("database_url", "broker_url")
    @classmethod
    def _has_scheme(cls, url: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        schemes = ("postgresql", "postgres") if info.field_name == "database_url" else ("redis", "rediss")
        if url and re.split(r"[+:]", url.get_secret_value())[0] not in schemes:
            raise ValueError(f"it must begin with {schemes[0]}://")
        return url

    @field_validator("broker_url")
    @classmethod
    def _verifies_certificates(cls, url: SecretStr | None) -> SecretStr | None:
        """Spells the checks out in a rediss:// URL, since Celery makes none unless it is told to."""
        if url is None or (parts := urlsplit(url.get_secret_value())).scheme != "rediss":
            return url
        options = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true", **dict(parse_qsl(parts.query))}
        # Celery reads a spelling that it does not know as "none".
        options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
        if options["ssl_cert_reqs"] not in ("required", "optional", "none"):
            raise ValueError("its ssl_cert_reqs must be required, optional or none")
        if "ssl_ca_certs" in options and not os.access(options["ssl_ca_certs"], os.R_OK):
            raise ValueError(f"its ssl_ca_certs file, {options['ssl_ca_certs']}, cannot be read")
        return SecretStr(parts._replace(query=urlencode(options)).geturl())

    @field_validator("trusted_proxies")
    @classmethod
    def _lists_addresses(cls, listed: str) -> str:
        """Uvicorn would silently trust nobody for a host name, or for a range written as 172.17.0.1/16."""
        entries = listed.replace(",", " ").split()
        try:
            return ",".join(
                each if each in ("*", GATEWAY) else str(ipaddress.ip_network(each, strict=False)) for each in entries
            )
        except ValueError as error:
            raise ValueError(f"it lists addresses, ranges such as 10.0.0.0/8, or `{GATEWAY}`, and {error}") from None

    def address(self, port: int | None = None) -> str:
        """Where people open the site."""
        host = "127.0.0.1" if self.host in ("0.0.0.0", "::") else self.host
        local = f"http://{f'[{host}]' if ':' in host else host}:{port or self.port}"
        return (self.public_url or local).rstrip("/")
