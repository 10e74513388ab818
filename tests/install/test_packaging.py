"""Athena as a newcomer gets it: installed outside the checkout, and working after the download is deleted."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from athena_host import __version__
from tests.support.corrections import correction, stored_names
from tests.support.workspace import REPOSITORY, Workspace

pytestmark = [
    pytest.mark.posix,
    pytest.mark.timeout(900),
    pytest.mark.skipif(not shutil.which("git"), reason="git is not installed"),
]
# To try another version: ATHENA_TEST_PYTHON=python3.13 scripts/test tests/install/test_packaging.py
PYTHON = os.environ.get("ATHENA_TEST_PYTHON", sys.executable)


def run(*command, cwd=None, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def download(tmp_path):
    """The project as it is now, uncommitted work included, without anything that git ignores."""
    folder = tmp_path / "my download"
    ignored = (REPOSITORY / ".gitignore").read_text().replace("/", "").split()
    shutil.copytree(REPOSITORY, folder, ignore=shutil.ignore_patterns(".git", *ignored))
    return folder


def install(requirement, tmp_path):
    """Install into a new environment with no development tools, and return its `athena`."""
    folder = tmp_path / "environment"
    run(PYTHON, "-m", "venv", "--without-pip", folder)
    options = ["--quiet", "--no-compile", "--constraint", "requirements.lock"]
    run(sys.executable, "-m", "pip", "--python", folder, "install", *options, requirement, cwd=REPOSITORY)
    return folder / "bin/athena"


def assert_works(athena):
    with Workspace(athena=athena) as workspace:
        manifest = json.loads(Path(workspace.setup["extensionDir"], "manifest.json").read_bytes())
        assert Path(workspace.setup["extensionDir"], manifest["background"]["service_worker"]).is_file()
        assert str(athena.parent) in Path(workspace.setup["hostPath"]).read_text()
        assert workspace.open_port(env={}).call("hello")["state"] == "ready"
        assert workspace.json("demo")["rules"]
        assert workspace.json("doctor")["ok"]


def wheel_of(source, folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, source)
    (wheel,) = folder.glob("athena_tacit-*.whl")
    return wheel


def files_in(wheel):
    with ZipFile(wheel) as archive:
        return {file.filename: file.CRC for file in archive.infolist()}


def test_a_folder_and_a_git_url_give_one_wheel_that_works_and_has_every_commands_imports(download, tmp_path):
    git = ["git", "-C", download, "-c", "user.name=Test", "-c", "user.email=test@athena.example"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run(*git, *arguments)
    wheel = wheel_of(f"git+{download.as_uri()}", tmp_path / "of git")
    shutil.rmtree(download / ".git")
    assert files_in(wheel) == files_in(wheel_of(download, tmp_path / "of the folder"))
    shutil.rmtree(download)

    athena = install(wheel, tmp_path)
    assert_works(athena)
    load_all = "from athena.cli.main import cli; [cli.get_command(None, name) for name in cli.list_commands(None)]"
    run(athena.with_name("python"), "-P", "-c", load_all)
    assert "started by the browser" in run(athena.with_name("athena-host"), "--help").stderr


def test_scripts_run_installs_then_upgrades_under_an_open_port_and_survives_deleting_the_download(download):
    with Workspace(set_up=False) as user:
        (user.root / ".config/google-chrome").mkdir(parents=True)
        # pip keeps its own settings and cache; all else is that of a new user.
        env = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "ATHENA_"))}
        env |= {**user.env, "PYTHON": PYTHON, "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring"}
        env |= {"PIP_CACHE_DIR": run(sys.executable, "-m", "pip", "cache", "dir").stdout.strip()}
        script = download / "scripts/run"

        assert "Load unpacked" in run(script, env=env).stdout
        manifest = user.root / ".config/google-chrome/NativeMessagingHosts/app.athena.host.json"
        user.setup["hostPath"] = json.loads(manifest.read_bytes())["path"]
        user.call("record", correction("before"))
        again = run(script, "status", "--json", env=env)
        assert (json.loads(again.stdout)["instances"], again.stderr) == (1, "")

        version_file = download / "native_host/athena_host/__init__.py"
        version_file.write_text(version_file.read_text().replace(__version__, "99.0.0"))
        assert "Upgrading" in run(script, env=env).stderr
        shutil.rmtree(download)

        user.call("record", correction("after"))
        assert user.call("hello")["version"] == user.open_port(env={}).call("hello")["version"] == "99.0.0"
        assert stored_names(user) == ["after", "before"]
        assert run(user.root / ".local/bin/athena", "--version", env=user.env).stdout == "athena 99.0.0\n"
