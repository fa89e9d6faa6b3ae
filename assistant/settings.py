"""The operator's choices, read from `PLAINREAD_*` variables."""

from ipaddress import ip_address
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_cache_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from assistant.errors import ReaderError

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PLAINREAD_", env_ignore_empty=True, frozen=True)

    model: str = Field(
        DEFAULT_MODEL,
        description="A hub model, a folder, an OpenAI-compatible server as `URL#name`, or `none`.",
    )
    api_key: SecretStr = Field(SecretStr("unused"), description="The key for that server, if it needs one.")
    runtime: Literal["auto", "openvino", "transformers"] = Field("auto", description="What runs a local model.")
    compose: bool = Field(True, description="Let a server's model write one answer from all the evidence.")
    model_timeout: float = Field(40, gt=0, description="Seconds to wait for drafts before using the safe wording.")
    model_queue: int = Field(2, ge=0, description="Answers that may wait for the model; others get the safe wording.")
    umls: bool = Field(False, description="Look up unknown terms with scispaCy's UMLS linker, where it is installed.")
    cache: Path = Field(user_cache_path("plainread"), description="Where prepared models are kept.")
    max_megabytes: int = Field(50, gt=0, description="The largest file.")
    max_pages: int = Field(300, gt=0, description="The longest paper.")
    max_message: int = Field(2000, gt=0, description="The longest chat message, in characters.")
    max_passage: int = Field(20_000, gt=0, description="The longest text to simplify or edit, in characters.")
    page_timeout: float = Field(30, gt=0, description="Seconds that reading a few pages may take.")
    host: str = Field("127.0.0.1", description="The address that the page listens on.")
    port: int = Field(7860, ge=0, le=65535, description="The port that the page listens on.")
    max_visitors: int = Field(40, gt=0, description="Conversations that the page holds at once.")
    idle_minutes: float = Field(60, gt=0, description="Minutes after which an idle conversation is erased.")
    source_url: str = Field("", description="Where visitors get this copy's source; by default the page serves it.")

    @property
    def server(self) -> str | None:
        """The model server's host, when the model is on a server."""
        parts = urlsplit(self.model)
        return parts.hostname if parts.scheme in ("http", "https") else None


def load_settings(**overrides: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        faults = (f"PLAINREAD_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise ReaderError(f"A setting is wrong. {'; '.join(faults)}.") from error


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
