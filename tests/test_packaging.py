import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

from assistant.resources import table
from assistant.settings import Settings

ROOT = Path(__file__).parents[1]


def test_the_wheel_carries_the_prompts_the_indexes_and_the_page(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    names = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    shipped = {
        f"assistant/{path.relative_to(ROOT)}"
        for folder in ("prompts", "indexes")
        for path in (ROOT / folder).rglob("*.*")
    }
    assert shipped | {"assistant/web/static/room.html"} <= names


def test_a_space_installs_what_the_project_needs():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert [line for line in (ROOT / "requirements.txt").read_text().splitlines() if not line.startswith("#")] == needed
    version = re.search(r"gradio==(\S+)", (ROOT / "constraints.txt").read_text())[1]
    assert f"sdk_version: {version}" in (ROOT / "README.md").read_text()


def test_every_setting_is_documented():
    assert set(re.findall(r"`PLAINREAD_(\w+)`", (ROOT / "docs/settings.md").read_text())) == {
        name.upper() for name in Settings.model_fields
    }


def test_every_wording_that_the_code_asks_for_exists():
    source = " ".join(path.read_text() for path in (ROOT / "assistant").rglob("*.py"))
    asked = set(re.findall(r"""say\(["'](\w+)\.(\w+)["']""", source))
    assert asked and not {(group, name) for group, name in asked if name not in table("wording").get(group, {})}
