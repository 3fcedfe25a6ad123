"""The size of a report, and what it costs a browser to use.

    python benchmarks/report_size.py data/ecbplus   # the report of `corefer evaluate`
    python benchmarks/report_size.py mail.html      # one that `corefer resolve` wrote

It needs Playwright, and `chromium` on the PATH. Times are CPU time of the page's main thread.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from report_picture import QUIET

import corefer

DRAWN = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def measure(report: Path) -> None:
    print(f"{report.stat().st_size / 1e6:.1f} MB")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(offline=True)
        page.goto(report.as_uri())
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        steps = {
            "load": page.reload,
            "list the chains": lambda: page.evaluate("location.hash = 'view=chains'"),
            "first search": lambda: page.keyboard.press("/") or page.keyboard.press("e"),
            "next letter": lambda: page.keyboard.press("a"),
            "open a chain": lambda: page.keyboard.press("Enter"),
            "open a mention": lambda: page.evaluate("document.querySelector('.context').click()"),
            "search the text": lambda: page.evaluate("location.hash = 'view=documents&q=e'"),
            "another search": lambda: page.evaluate("location.hash = 'view=documents&q=said'"),
            "open a hit": lambda: page.evaluate("document.querySelector('.context').click()"),
            "next hit": lambda: page.keyboard.press("n"),
        }
        if page.locator("[data-view=errors]").count():
            steps["list the cases"] = lambda: page.evaluate(
                "document.querySelector('td a').click()"
            )
        if page.locator("[data-view=people]").count():
            steps["open a person"] = lambda: page.evaluate("location.hash = 'view=people&item=0'")
        before = 0.0
        for name, step in steps.items():
            step()
            page.evaluate(DRAWN)
            metrics = session.send("Performance.getMetrics")["metrics"]
            spent = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
            print(f"{name:16} {1000 * (spent - before):5.0f} ms")
            before = spent
        browser.close()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        if (path := Path(sys.argv[1]).resolve()).suffix != ".html":
            corefer.evaluate(sys.argv[1:], report=(path := Path(folder) / "report.html"))
        measure(path)
