"""Writes docs/report.png anew. docs/report.md has the command."""
import json
import shutil
import tempfile
from pathlib import Path

from deltalake import DeltaTable

from support.browser import chromium, opened
from support.tools import ROOT, SAMPLE, ours

# The sample holds kilobytes, and the default thresholds start at 100 MiB.
SETTINGS = {"thresholds": {"reclaimableSize": "100 KiB", "staleSize": "100 KiB"}}


def report_on_sample(folder):
    """Collects a copy of the sample before and after one table is compacted. Returns the page about both."""
    lake = shutil.copytree(SAMPLE, folder / "workspace")
    ours("collect", "--local", lake, "--output", folder / "before.pqax")
    DeltaTable(lake / "Sales.Lakehouse" / "Tables" / "web_events").optimize.compact()
    ours("collect", "--local", lake, "--output", folder / "after.pqax")
    (folder / "settings.json").write_text(json.dumps(SETTINGS))
    ours("report", folder / "after.pqax", folder / "before.pqax", "--settings", folder / "settings.json",
         "--output", folder / "report.html")
    return folder / "report.html"


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        with opened(browser, report_on_sample(Path(folder)), width=1200) as page:
            tables = page.locator("#tables").bounding_box()
            page.screenshot(path=ROOT / "docs" / "report.png", full_page=True,
                            clip={"x": 0, "y": 0, "width": 1200, "height": tables["y"] + tables["height"] + 15})


if __name__ == "__main__":
    main()
