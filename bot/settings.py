"""What the host configures, from the environment or a `.env` file."""

from typing import Annotated, Literal, Self

from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from rules.games import CUSTOM, GAMES
from rules.text import listed, quoted


class Settings(BaseSettings):
    """The host's settings. Each is read from the variable of the same name, in capitals."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",  # Notepad may start the file with a byte-order mark
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field("sqlite:///checkwright.db", repr=False)
    games: Annotated[tuple[str, ...], NoDecode] = (*GAMES, CUSTOM)
    """The keys of the games on offer, and `custom` if a server may add its own."""
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = None
    rate_limit: int = Field(60, ge=0)
    """Commands and presses from one user in ten seconds. 0 sets no limit."""
    erase_after_removal_days: int | None = 30
    """Days from the bot's removal from a server until its data is erased. `None` keeps it."""
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("database_url")
    @classmethod
    def _refuse_control_characters(cls, url: str) -> str:
        """Refuse a URL with a control character, as `.env` makes of a quoted Windows path."""
        if any(character < " " for character in url):
            raise ValueError(
                "It holds a control character. Between double quotes, .env reads the \\n of a "
                "Windows path as a new line, and \\t as a tab. Remove the quotes, or write each "
                "\\ as /."
            )
        return url

    @field_validator("games", mode="before")
    @classmethod
    def _split_games(cls, value: object) -> object:
        """Accept `rise,mello` or `Rise Mello`."""
        if isinstance(value, str):
            return value.lower().replace(",", " ").split()
        return value

    @field_validator("games")
    @classmethod
    def _require_known_games(cls, keys: tuple[str, ...]) -> tuple[str, ...]:
        advice = f"List one or more of {listed([*GAMES, CUSTOM])}, with commas between them"
        if not keys:
            raise ValueError(advice)
        for key in keys:
            if key not in (*GAMES, CUSTOM):
                raise ValueError(f"There is no game called {quoted(key)}. {advice}")
        return keys

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_shard_ids(cls, value: object) -> object:
        """Accept `0,1`, `0 1` or `[0, 1]`."""
        if isinstance(value, str):
            return value.strip("[]").replace(",", " ").split()
        return value

    @field_validator("erase_after_removal_days", mode="before")
    @classmethod
    def _read_days_or_never(cls, value: object) -> int | None:
        """Accept a whole number from 0 up, or `never` for `None`."""
        text = str(value).strip().lower()
        if value is None or text == "never":
            return None
        if not text.isdecimal():
            raise ValueError("Write a whole number of days from 0 up, or never")
        return int(text)

    @field_validator("log_level", mode="before")
    @classmethod
    def _capitalise_log_level(cls, value: object) -> object:
        if isinstance(value, str):
            return value.upper()
        return value

    @model_validator(mode="after")
    def _require_shards_to_exist(self) -> Self:
        ids = self.shard_ids
        if ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes")
        has_repeats = len(set(ids)) < len(ids)
        all_exist = all(0 <= shard_id < self.shard_count for shard_id in ids)
        if not ids or has_repeats or not all_exist:
            raise ValueError(
                f"SHARD_IDS must list distinct numbers from 0 to {self.shard_count - 1}"
            )
        return self
