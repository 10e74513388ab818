"""Where the host's manifest goes, for every browser on every system. Only Linux's are tried with a real browser."""

import json

import pytest

from athena.install import registration, registry
from athena.install.browser_checks import check_browsers
from athena.install.browsers import Computer, installed_browsers
from athena.install.launcher import batch_script, launcher_path
from athena_host.home import Home
from athena_host.origins import EXTENSION_ID

MAC = "Library/Application Support"


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "data")


@pytest.fixture
def windows_registry(monkeypatch):
    values = {}
    monkeypatch.setattr(registry, "read", values.get)
    monkeypatch.setattr(registry, "write", values.__setitem__)
    monkeypatch.setattr(registry, "delete", values.pop)
    return values


def computer_with(folder, platform, root, **environment):
    (root / folder).mkdir(parents=True)
    return Computer(platform, root, environment)


def register_all(home, computer):
    return [path for browser in installed_browsers(computer) for path in registration.register(home, browser)]


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("linux", ".config/google-chrome"),
        ("linux", ".config/chromium"),
        ("linux", ".config/microsoft-edge"),
        ("linux", ".config/BraveSoftware/Brave-Browser"),
        ("linux", ".config/vivaldi"),
        ("darwin", f"{MAC}/Google/Chrome"),
        ("darwin", f"{MAC}/Chromium"),
        ("darwin", f"{MAC}/Microsoft Edge"),
        ("darwin", f"{MAC}/Vivaldi"),
    ],
)
def test_the_manifest_goes_into_the_installed_browsers_folder_and_no_other(home, tmp_path, platform, folder):
    (path,) = register_all(home, computer_with(folder, platform, tmp_path))
    manifest = json.loads(path.read_bytes())
    assert path == tmp_path / folder / "NativeMessagingHosts/app.athena.host.json"
    assert (manifest["name"], manifest["type"]) == ("app.athena.host", "stdio")
    assert manifest["path"] == str(launcher_path(home))
    assert manifest["allowed_origins"] == [f"chrome-extension://{EXTENSION_ID}/"]


def test_brave_on_macos_gets_chromes_folder_too_although_chrome_is_absent(home, tmp_path):
    paths = register_all(home, computer_with(f"{MAC}/BraveSoftware/Brave-Browser", "darwin", tmp_path))
    assert [path.parents[1] for path in paths] == [
        tmp_path / MAC / "BraveSoftware/Brave-Browser",
        tmp_path / MAC / "Google/Chrome",
    ]


@pytest.mark.parametrize(
    ("folder", "key"),
    [
        ("Google/Chrome", r"Google\Chrome"),
        ("Chromium", "Chromium"),
        ("Microsoft/Edge", r"Microsoft\Edge"),
        ("BraveSoftware/Brave-Browser", r"Google\Chrome"),
        ("Vivaldi", r"Google\Chrome"),
    ],
)
def test_on_windows_a_registry_key_points_at_the_manifest_until_uninstall(
    home, tmp_path, windows_registry, folder, key
):
    computer = computer_with(f"AppData/Local/{folder}", "win32", tmp_path)
    (path,) = register_all(home, computer)
    assert windows_registry[rf"Software\{key}\NativeMessagingHosts\app.athena.host"] == str(path)
    assert {finding.status for finding in check_browsers(home, computer)} == {"ok"}

    registration.unregister(home, *installed_browsers(computer))
    assert (windows_registry, path.exists()) == ({}, False)
    assert next(check_browsers(home, computer)).status == "failed"


def test_a_browser_that_has_never_run_is_found_by_its_program(home, tmp_path):
    computer = computer_with("bin", "linux", tmp_path, PATH=str(tmp_path / "bin"), XDG_CONFIG_HOME=str(tmp_path / "c"))
    (tmp_path / "bin/brave-browser").touch(0o755)
    assert [path.parents[1] for path in register_all(home, computer)] == [tmp_path / "c/BraveSoftware/Brave-Browser"]


@pytest.mark.parametrize(
    ("folder", "named"),
    [
        ("snap/chromium/common/chromium", "Chromium is installed as a Snap"),
        (".var/app/com.google.Chrome/config/google-chrome", "Chrome is installed as a Flatpak"),
    ],
)
def test_a_confined_browser_is_registered_and_named_by_the_doctor(home, tmp_path, folder, named):
    computer = computer_with(folder, "linux", tmp_path)
    assert [path.parents[1] for path in register_all(home, computer)] == [tmp_path / folder]
    (finding,) = [finding for finding in check_browsers(home, computer) if finding.check == "confinement"]
    assert named in finding.detail
    assert ".deb" in finding.cure


def test_uninstalling_leaves_a_manifest_that_another_workspace_has_taken_over(home, tmp_path):
    computer = computer_with(".config/chromium", "linux", tmp_path)
    register_all(home, computer)
    (path,) = register_all(Home(tmp_path / "other"), computer)
    assert registration.unregister(home, *installed_browsers(computer)) == []
    assert path.exists()


def test_the_windows_launcher_is_silent_and_switches_to_utf8_before_it_names_a_path():
    lines = batch_script(r"C:\Users\Zoë 100%\Athena", r"C:\Users\Zoë 100%\python.exe").split("\r\n")
    assert lines[0] == "@echo off"
    assert lines[1].endswith("65001 >nul <nul")
    assert lines[2] == r'set "ATHENA_HOME=C:\Users\Zoë 100%%\Athena"'
    assert lines[3].startswith(r'"C:\Users\Zoë 100%%\python.exe" ')
