"""The operator's settings, from the environment or a `.env` file in the working folder."""

import re
from pathlib import Path
from typing import Any, Self

from pydantic import (
    AnyHttpUrl,
    AnyWebsocketUrl,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from dominoes_bot.model.shards import Shards


class BadSettings(Exception):
    """A setting that cannot be used. The message names it."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DOMINOES_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        validate_by_name=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("dominoes.db")
    tile_emojis: bool = True
    shard_count: int | None = Field(default=None, ge=1, le=4096)
    shards: str | None = None
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    api_url: AnyHttpUrl | None = None
    gateway_url: AnyWebsocketUrl | None = None

    @classmethod
    def load(cls) -> Self:
        try:
            # UTF-16 without a byte order mark is valid UTF-8, and would be read as no settings.
            if Path(".env").is_file() and b"\0" in Path(".env").read_bytes():
                raise UnicodeError
            return cls()
        except ValidationError as invalid:
            # Pydantic's own message quotes the value, which may be the token.
            error = invalid.errors()[0]
            problem = error["msg"].removeprefix("Value error, ")
            name = "".join(map(str, error["loc"])).upper()
            if name and name != "DISCORD_TOKEN":
                name = f"DOMINOES_{name}"
            raise BadSettings(f"{name}: {problem}" if name else problem) from None
        except UnicodeError:
            raise BadSettings(".env is not UTF-8 text: save it again as UTF-8") from None
        except OSError as error:
            raise BadSettings(f".env cannot be read: {error.strerror}") from None

    @field_validator("*", mode="before")
    @classmethod
    def _unwrap(cls, value: Any) -> Any:
        """Docker's and systemd's files, and word processors, leave spaces and quotes on values."""
        return value.strip().strip("\"'“”‘’").strip() if isinstance(value, str) else value

    @field_validator("token")
    @classmethod
    def _bare_token(cls, given: SecretStr | None) -> SecretStr | None:
        token = re.sub(r"(?i)^bot\s+", "", given.get_secret_value()) if given else ""
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("has a space or an unusual character in it; copy the token again")
        return SecretStr(token) if token else None

    @field_validator("database")
    @classmethod
    def _expand(cls, path: Path) -> Path:
        return path.expanduser()

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        self.own_shards()
        return self

    def own_shards(self) -> Shards:
        """The shards that this process serves."""
        if self.shards is None:
            return Shards(range(self.shard_count or 1), self.shard_count or 1)
        if self.shard_count is None:
            raise ValueError("DOMINOES_SHARDS needs DOMINOES_SHARD_COUNT, the total of all shards")
        span = re.fullmatch(r"(\d{1,4})(?:\s*-\s*(\d{1,4}))?", self.shards)
        ids = range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0)
        if not ids or ids[-1] >= self.shard_count:
            last = self.shard_count - 1
            raise ValueError(f"DOMINOES_SHARDS must be a shard or a range within 0-{last}")
        return Shards(ids, self.shard_count)
