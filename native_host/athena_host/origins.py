"""Which extensions may use a workspace. Chrome checks the host manifest; the host checks again for itself."""

from athena_host.home import Home

ORIGINS_FILE = "allowed-origins.txt"
# Chrome derives this from the `key` in extension/manifest.json. A test keeps the two in step.
EXTENSION_ID = "ofnfnkncgmgdoopfaonlnocfoefcikpf"


def origin_of(extension_id: str) -> str:
    return f"chrome-extension://{extension_id}/"


def allowed_origins(home: Home) -> list[str]:
    """Athena's own extension, then any that the owner added with `athena setup --allow-extension`."""
    try:
        with open(home.file(ORIGINS_FILE), encoding="utf-8", errors="replace") as file:
            added = file.read().split()
    except OSError:
        added = []
    return list(dict.fromkeys([origin_of(EXTENSION_ID), *added]))


def is_allowed(home: Home, origin: str) -> bool:
    return origin.removesuffix("/") + "/" in allowed_origins(home)
