"""Draws the extension's PNG icons from icons/mark.svg."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ICONS = Path(__file__).resolve().parents[1] / "extension" / "icons"
VARIANTS = {"athena": ("#0b6b5c", (16, 32, 48, 128)), "stopped": ("#7b8885", (16, 32))}
TILE = """<body style="margin: 0; height: 100vh; display: grid; place-items: center">
<div style="position: fixed; inset: 0; z-index: -1; border-radius: 22%; background: {colour}"></div>
<div style="display: grid; width: 75vw; fill: white">{mark}</div>"""


def main() -> None:
    mark = (ICONS / "mark.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (colour, sizes) in VARIANTS.items():
            page.set_content(TILE.format(colour=colour, mark=mark))
            for size in sizes:
                page.set_viewport_size({"width": size, "height": size})
                page.screenshot(path=ICONS / f"{name}-{size}.png", omit_background=True)


if __name__ == "__main__":
    main()
