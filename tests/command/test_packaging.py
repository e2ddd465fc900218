import shutil
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def pins(name):
    found = [Requirement(line) for line in (ROOT / name).read_text().splitlines()]
    assert not any(pin.url for pin in found)
    return {pin.name: str(pin.specifier).removeprefix("==") for pin in found}


def test_the_pins_meet_the_declared_needs():
    needs = {
        "requirements.txt": PROJECT["project"]["dependencies"],
        "requirements-dev.txt": PROJECT["dependency-groups"]["dev"],
    }
    for name, declared in needs.items():
        pinned = pins(name)
        for need in map(Requirement, declared):
            package = canonicalize_name(need.name)
            assert package in pinned, f"{need} has no pin: run `make lock`"
            assert pinned[package] in need.specifier, f"{need} has another pin: run `make lock`"


def test_the_wheel_has_the_shipped_files_and_none_of_a_teams_own(tmp_path):
    wheels = pytest.importorskip("hatchling.builders.wheel", reason="run `make dev`")
    source = tmp_path / "source"
    shutil.copytree(ROOT / "config", source / "config", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    private = {"config/passto.yaml", "config/passto.yaml.bak", "config/.env", "config/.env.bak"}
    private.add("config/data/redis/appendonly.aof")
    for name in private:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text("private")

    [wheel] = wheels.WheelBuilder(str(source)).build(directory=str(tmp_path), versions=["standard"])

    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    shipped = {
        str(path.relative_to(source))
        for pattern in ("*example*", "**/*.py", "shipped/**/*")
        for path in (source / "config").glob(pattern)
        if path.is_file()
    }
    assert "config/.env.example" in shipped
    assert shipped <= packed
    assert not private & packed
