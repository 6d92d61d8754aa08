"""Every setting. Each can be given as an environment variable, SUBGRADER_<NAME>."""

import os
import re
from pathlib import Path
from typing import Literal

from pydantic import DirectoryPath, Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1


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
    trusted_proxies: str = "127.0.0.1"
    metrics_token: SecretStr | None = None
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["info", "warning", "error"] = "warning"

    @field_validator("database_url", "broker_url")
    @classmethod
    def _has_scheme(cls, url: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        schemes = ("postgresql", "postgres") if info.field_name == "database_url" else ("redis", "rediss")
        if url and re.split(r"[+:]", url.get_secret_value())[0] not in schemes:
            raise ValueError(f"it must begin with {schemes[0]}://")
        return url

    def address(self, port: int | None = None) -> str:
        """Where people open the site."""
        host = "127.0.0.1" if self.host in ("0.0.0.0", "::") else self.host
        local = f"http://{f'[{host}]' if ':' in host else host}:{port or self.port}"
        return (self.public_url or local).rstrip("/")
