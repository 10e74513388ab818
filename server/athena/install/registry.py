"""The default values of keys in the user's Windows registry. Other systems have none."""

import contextlib
import sys

if sys.platform == "win32":
    import winreg

    def read(key: str) -> str | None:
        try:
            return winreg.QueryValue(winreg.HKEY_CURRENT_USER, key)
        except FileNotFoundError:
            return None

    def write(key: str, value: str) -> None:
        winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, value)

    def delete(key: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)

else:

    def read(key: str) -> str | None:
        return None

    def write(key: str, value: str) -> None:
        raise OSError("Only Windows has a registry.")

    def delete(key: str) -> None:
        raise OSError("Only Windows has a registry.")
