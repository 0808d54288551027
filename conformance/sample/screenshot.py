"""Writes docs/report.png anew: the first screen of the sample estate. docs/design.md has the command."""
import tempfile
from pathlib import Path

from support.browser import chromium, opened
from support.tools import ROOT, ours

WIDTH = 1240


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        ours("run", "--to", folder)
        with opened(browser, Path(folder) / "sample" / "estate.html", width=WIDTH) as page:
            findings = page.locator("#findings").bounding_box()
            page.screenshot(path=ROOT / "docs" / "report.png", full_page=True,
                            clip={"x": 0, "y": 0, "width": WIDTH, "height": findings["y"] + findings["height"] + 15})


if __name__ == "__main__":
    main()
