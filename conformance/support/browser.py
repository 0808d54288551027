"""A headless Chromium, driven by Playwright."""
import shutil
from contextlib import contextmanager

import pypdfium2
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
def opened(browser, file, width=1280, height=860, view="", **options):
    """The page of a local file, at the fragment `view`. Fails if it logs anything, throws, opens an alert or requests anything else."""
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        page = context.new_page()
        trouble = []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.partition("#")[0] == file.as_uri() or trouble.append(request.url))
        page.goto(file.as_uri() + view)
        assert not trouble
        yield page
        assert not trouble


def names(page) -> list[str]:
    """The tables and folders in a page's list."""
    return page.locator(".list tbody .link").all_text_contents()


def headline(page, name):
    return page.locator(f".headline.is-{name}")


def printed(page) -> list[str]:
    """The text of each sheet, as another PDF reader finds it."""
    return [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf(format="A4"))]
