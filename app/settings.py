"""Every setting. Each can be given as an environment variable, SUBGRADER_<NAME>."""

import os
from pathlib import Path

from pydantic import DirectoryPath, Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SUBGRADER_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    data: Path = Path("data")
    exercises: DirectoryPath | None = None
    public_url: str | None = Field(None, pattern=r"^https?://[^/\s]+/?$")
    rate_limit: bool = True
    registration: bool = True
    cores: int = Field(default_factory=lambda: os.cpu_count() or 1, ge=1, le=256)
    landlock_abi: int | None = Field(None, ge=0)

    def address(self, port: int | None = None) -> str:
        """Where people open the site."""
        host = "127.0.0.1" if self.host in ("0.0.0.0", "::") else self.host
        local = f"http://{f'[{host}]' if ':' in host else host}:{port or self.port}"
        return (self.public_url or local).rstrip("/")
