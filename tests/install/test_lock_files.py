"""The lock files pin every dependency, and leave the choice of registry to whoever installs."""

import json
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.workspace import REPOSITORY


def test_the_python_lock_satisfies_every_declared_dependency_and_names_no_address():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())
    lock = (REPOSITORY / "requirements.lock").read_text()
    pins = [Requirement(line) for line in lock.splitlines() if not line.startswith("#")]
    versions = {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in pins}
    groups = [
        project["project"]["dependencies"],
        *project["project"]["optional-dependencies"].values(),
        *project["dependency-groups"].values(),
    ]
    for wanted in (Requirement(line) for group in groups for line in group):
        version = versions.get(canonicalize_name(wanted.name))
        assert version is not None, f"{wanted} is not pinned: run scripts/lock"
        assert version in wanted.specifier, f"{wanted} is pinned at {version}: run scripts/lock"
    assert "://" not in lock


def test_the_node_lock_names_no_download_address():
    packages = json.loads((REPOSITORY / "package-lock.json").read_bytes())["packages"]
    assert len(packages) > 1
    assert [name for name, package in packages.items() if "resolved" in package] == []
