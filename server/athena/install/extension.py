"""The extension's files: a stable copy for Load unpacked, and a zip for the Chrome Web Store."""

import json
import zipfile
from pathlib import Path

from athena.install.bundle import bundled
from athena.install.files import replace_file
from athena_host.home import Home


def extension_dir(home: Home) -> Path:
    """Browsers remember this path, so it is outside the package, which an upgrade replaces."""
    return Path(home.file("extension"))


def copy_extension(home: Home) -> Path:
    """Make the stable folder match this version's extension."""
    target = extension_dir(home)
    target.mkdir(mode=0o700, exist_ok=True)
    wanted = _files(bundled("extension"))
    for name, content in wanted.items():
        replace_file(target / name, content)
    for name in _files(target).keys() - wanted.keys():
        (target / name).unlink()
    return target


def is_current(home: Home) -> bool:
    return _files(extension_dir(home)) == _files(bundled("extension"))


def extension_version() -> str:
    return str(json.loads((bundled("extension") / "manifest.json").read_bytes())["version"])


def pack(target: Path) -> list[str]:
    """Write the zip, the same bytes every time, and return the names in it."""
    files = _files(bundled("extension"))
    manifest = json.loads(files["manifest.json"])
    # The store refuses a manifest with a key, and gives the extension an id of its own.
    del manifest["key"]
    files["manifest.json"] = json.dumps(manifest, indent=2).encode()
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return list(files)


def _files(folder: Path) -> dict[str, bytes]:
    """What a browser needs from the folder, by relative name."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if "/." not in f"/{name}" and not name.endswith(".d.ts")
    }
