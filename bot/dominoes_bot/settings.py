"""The operator's settings, from the environment or a `.env` file in the working folder."""

import os
import re
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, urlsplit

from dotenv import dotenv_values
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

_POSTGRES = (
    r"postgres(ql)?://"
    r"(([^@/?#%\[\]\s]|%[0-9a-fA-F]{2})*@)?"  # the user and password
    r"([\w.%-]*|\[[0-9a-fA-F:]+\])(:\d{1,5})?"  # the host and port
    r"(/[^@\s#?]*)?"  # the database
    r"(\?(?!.*password)[^@\s#]*)?"  # any options, other than a password
)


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
    database_url: SecretStr | None = None
    backups: int = Field(default=7, ge=0, le=365)
    privacy_url: AnyHttpUrl | None = None
    support_url: AnyHttpUrl | None = None
    tile_emojis: bool = True
    requests_per_second: int = Field(default=50, ge=3, le=10_000)
    shard_count: int | None = Field(default=None, ge=1, le=4096)
    shards: str | None = None
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    api_url: AnyHttpUrl | None = None
    gateway_url: AnyWebsocketUrl | None = None

    @classmethod
    def load(cls) -> Self:
        try:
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

    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Docker's and systemd's files, and word processors, leave spaces and quotes on values."""
        bare = {
            name: value.strip().strip("\"'“”‘’").strip() if isinstance(value, str) else value
            for name, value in given.items()
        }
        return {name: value for name, value in bare.items() if value != ""}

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
        try:
            return path.expanduser()
        except RuntimeError:
            raise ValueError(
                f"there is no home folder {path.parts[0]}; give the full path"
            ) from None

    @field_validator("database_url")
    @classmethod
    def _plain_url(cls, given: SecretStr | None) -> SecretStr | None:
        """Misread, part of a password would be taken for the host, and named in an error."""
        if given and not re.fullmatch(_POSTGRES, given.get_secret_value()):
            raise ValueError(
                "must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, with any of"
                " @ / ? # % [ ] or a space in the password percent-encoded"
            )
        return given

    @property
    def place(self) -> Path | str:
        """The database is at this URL, or in this file."""
        return self.database_url.get_secret_value() if self.database_url else self.database

    @property
    def home(self) -> Path:
        """Backups and locks are named after this, and lie beside it."""
        if not self.database_url:
            return self.database
        name = quote(urlsplit(self.database_url.get_secret_value()).path.lstrip("/"), safe="%")
        return self.database.parent / f"postgres-{name}.db"

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        self.own_shards()
        return self

    @classmethod
    def unknown(cls) -> list[str]:
        """Name the variables that look like settings and are not."""
        names = {
            name.upper() for name in (*os.environ, *dotenv_values(".env", encoding="utf-8-sig"))
        }
        known = {f"DOMINOES_{name.upper()}" for name in cls.model_fields}
        return sorted(name for name in names - known if name.startswith("DOMINOES_"))

    def own_shards(self) -> Shards:
        """Give the shards that this process serves."""
        if self.shards is None:
            count = self.shard_count or 1
            return Shards(range(count), count)
        if self.shard_count is None:
            raise ValueError("DOMINOES_SHARDS needs DOMINOES_SHARD_COUNT, the total of all shards")
        ids = _shard_ids(self.shards)
        if not ids or ids[-1] >= self.shard_count:
            last = self.shard_count - 1
            raise ValueError(f"DOMINOES_SHARDS must be a shard or a range within 0-{last}")
        return Shards(ids, self.shard_count)


def _shard_ids(text: str) -> range:
    """Read "3" or "0-3". Anything else gives no shards."""
    span = re.fullmatch(r"(?P<first>\d{1,4})(\s*-\s*(?P<last>\d{1,4}))?", text)
    if not span:
        return range(0)
    return range(int(span["first"]), int(span["last"] or span["first"]) + 1)


def no_token() -> str:
    file = Path(".env").absolute()
    if file.is_file():
        where = f"nor in {file}, which must be UTF-8, and whose last DISCORD_TOKEN line counts"
    else:
        where = f"and there is no file named exactly {file}"
    return f"DISCORD_TOKEN is not set in the environment, {where}."
