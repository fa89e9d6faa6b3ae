"""Reads the shipped `prompts/` and `indexes/` folders."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "indexes").is_dir() else _PACKAGE.parent
INDEXES = _ROOT / "indexes"
PROMPTS = _ROOT / "prompts"


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of `indexes/<name>.toml`."""
    return tomllib.loads((INDEXES / f"{name}.toml").read_text(encoding="utf-8"))


def rows(path: Path) -> list[list[str]]:
    """The fields of a pipe-separated file, less blank lines and `#` comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [[field.strip() for field in line.split("|")] for line in lines if line.strip() and line[0] != "#"]


@cache
def cue(key: str) -> re.Pattern[str]:
    """The cue phrases at `file.name` in `indexes/cues/`, as one case-blind pattern of whole words."""
    file, *names = key.split(".")
    found: Any = table(f"cues/{file}")
    for name in names:
        found = found[name]
    return re.compile(rf"(?<!\w)(?:{'|'.join(found)})(?!\w)", re.IGNORECASE)


def say(key: str, **values: object) -> str:
    """The reply wording at `group.name` in `indexes/wording.toml`."""
    group, name = key.split(".")
    return str(table("wording")[group][name]).format(**values)
