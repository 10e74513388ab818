"""Installs what the tests and checks need, and names whatever it cannot install."""

import importlib.util
import os
import shutil
import sys
import tomllib
from pathlib import Path

from environments import LOCK_FILE, REPOSITORY, Environment, fingerprint, is_stamped, note, succeeds

# Debian's package: what it is needed for, and the programs or files of which one shows that it is there.
_SYSTEM_PACKAGES = {
    "chromium": ("the browser tests", ["chromium", "chromium-browser"]),
    "npm": ("the HubSpot stand-in, the accessibility tests and the extension's checks", ["npm"]),
    "git": ("the test of installing from a git URL", ["git"]),
    "dbus": ("the tests of a real keyring", ["dbus-run-session"]),
    "gnome-keyring": ("the tests of a real keyring", ["gnome-keyring-daemon"]),
    "fonts-noto-cjk": (
        "Japanese text in the browser tests",
        ["/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"],
    ),
}


def main() -> None:
    wanted = _missing_packages() + ([] if importlib.util.find_spec("ensurepip") else ["python3-venv"])
    if wanted:
        _install_with_apt(wanted)
    _install_python_packages()
    if shutil.which("npm"):
        _install_node_packages()
    missing = _missing_packages()
    for package in missing:
        note(f"Missing: {package}, needed for {_SYSTEM_PACKAGES[package][0]}.")
    if missing:
        note(f"On Debian: sudo apt-get install {' '.join(missing)}")
        # Elsewhere the other tests are still worth running. CI must not pass by skipping.
        if os.environ.get("CI"):
            sys.exit(1)


def _missing_packages() -> list[str]:
    return [
        package
        for package, (_, signs) in _SYSTEM_PACKAGES.items()
        if not any(Path(sign).exists() if sign.startswith("/") else shutil.which(sign) for sign in signs)
    ]


def _install_with_apt(packages: list[str]) -> None:
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if not shutil.which("apt-get") or not succeeds(*as_root, "true", quiet=True):
        return
    note(f"Installing system packages: {' '.join(packages)}")
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]
    succeeds(*apt, "update")
    succeeds(*apt, "install", "--no-install-recommends", *packages)


def _install_python_packages() -> None:
    project = REPOSITORY / "pyproject.toml"
    environment = Environment(REPOSITORY / ".venv")
    contents = f"{REPOSITORY} {fingerprint([project, LOCK_FILE])}"
    if not environment.holds(contents):
        note("Installing Python packages in .venv")
        tools = tomllib.loads(project.read_text(encoding="utf-8"))["dependency-groups"]["dev"]
        environment.install(contents, "--editable", ".[semantic]", *tools)


def _install_node_packages() -> None:
    stamp, contents = REPOSITORY / "node_modules/.athena-installed", fingerprint([REPOSITORY / "package-lock.json"])
    if is_stamped(stamp, contents):
        return
    note("Installing Node packages in node_modules")
    if not succeeds("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=REPOSITORY):
        sys.exit("npm could not install its packages, for the reason above.")
    stamp.write_text(contents, encoding="utf-8")


if __name__ == "__main__":
    main()
