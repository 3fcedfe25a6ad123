"""Make docs/images/report.png, a screenshot of the bundled, fictional example's report.

    python benchmarks/report_picture.py

It needs Playwright, and `chromium` on the PATH.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

import corefer

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "report.png"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder) / "report.html"
        corefer.evaluate("example-news", report=report)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1200, "height": 760}, offline=True)
        page.goto(f"{report.as_uri()}#view=chains&item=0")
        page.screenshot(path=PICTURE)
        browser.close()
    with Image.open(PICTURE) as picture:
        picture.convert("RGB").quantize(256, dither=Image.Dither.NONE).save(PICTURE, optimize=True)
    print(f"{PICTURE}: {PICTURE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
