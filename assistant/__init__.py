"""Plainread: cited, checked, plain answers about a medical paper."""

from typing import TYPE_CHECKING, Any

from assistant.errors import ReaderError
from assistant.privacy import silence_telemetry

if TYPE_CHECKING:
    from assistant.reader import Reader

__all__ = ["Reader", "ReaderError"]

silence_telemetry()


def __getattr__(name: str) -> Any:
    """`Reader` is imported on use, so that a parser's worker process does not load the search libraries."""
    if name == "Reader":
        from assistant.reader import Reader

        return Reader
    raise AttributeError(name)
