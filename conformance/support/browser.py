"""A headless Chromium, driven by Playwright."""
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome"]
OFFLINE = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
           "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium():
    executable = next(filter(None, map(shutil.which, NAMES)), None)
    assert executable, "No Chromium is on PATH. conformance/install/chromium.sh installs one."
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=executable, args=OFFLINE)


@contextmanager
def opened(browser, file, width=1280, height=860, **options):
    """The page of a local file. Fails if it logs anything, throws, opens an alert or requests anything else."""
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        page = context.new_page()
        trouble = []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
        page.goto(file.as_uri())
        assert not trouble
        yield page
        assert not trouble
