"""What the pages cost: a report over many nights, and the estate of a large tenant."""
import gzip
import json
import random
import time
from dataclasses import dataclass
from pathlib import Path

from benchmark.timing import Cost, Race, measure
from support import estate, java, tenant
from support.browser import chromium
from support.tools import OURS, ours

PAGES = ("history", "estate")
HELPER = "io.pqax.estate.EstateBenchmark"
WORKSPACES, KINDS_OF_WORKSPACE, TABLES, NIGHTS, TEAMS = 500, 10, 100, 90, 20


@dataclass
class Pages:
    race: Race
    scratch: Path
    inputs: Path
    seed: int

    def history(self):
        """15 nights of 20,000 tables of 30 columns: with the summaries that a run leaves, and with the footprints alone."""
        kept, bare = self._made("history", _write_history), self.scratch / "bare"
        bare.mkdir()
        for file in kept.glob("*.pqax"):
            (bare / file.name).symlink_to(file)

        def report(folder):
            return measure(OURS, "report", *folder.glob("*.pqax"), "--output", self.scratch / f"{folder.name}.html")

        def differences():
            return [] if len({(self.scratch / f"{folder.name}.html").read_bytes() for folder in (kept, bare)}) == 1 else ["the page"]

        self.race("report over 15 nights", lambda: report(kept), lambda: report(bare), differences, peer_name="no summaries")

    def estate(self):
        """500 workspaces of 100 tables over 90 nights: the page, the JSON and 20 teams' pages, in a heap of 512 MB."""
        folder, output = self._made(f"estate-{self.seed}", lambda into: _write_tenant(into, self.seed)), self.scratch / "estate"
        build = lambda: measure(*java.command(HELPER, "estate", folder / "summaries", output, options=["-Xmx512m"]))

        def differences():
            whole = json.loads((output / "estate.json").read_text())
            found = {"stored size": whole["totals"]["storedSize"], "tables": whole["totals"]["tables"], "nights": len(whole["nights"]),
                     "page under 10 MB": (output / "estate.html").stat().st_size < 10_000_000}
            expected = {"stored size": int((folder / "stored").read_text()), "tables": WORKSPACES * TABLES, "nights": NIGHTS,
                        "page under 10 MB": True}
            return [name for name in expected if found[name] != expected[name]]

        self.race("estate of 50,000 tables", build, build, differences, peer_name="ours again")
        print(f"{'':<34}The page has {(output / 'estate.html').stat().st_size:,} bytes.")
        report = self.scratch / "report.html"
        ours("report", *estate.write_nights(self.scratch, tables=5000, nights=2), "--output", report)
        with chromium() as browser:
            self.race("opening its page", lambda: _opening(browser, output / "estate.html"), lambda: _opening(browser, report),
                      peer_name="5,000 tables")

    def _made(self, name, write):
        folder = self.inputs / name
        if not (folder / "made").exists():
            folder.mkdir(parents=True, exist_ok=True)
            write(folder)
            (folder / "made").touch()
        return folder


def _opening(browser, file) -> Cost:
    """Until the first frame that has the whole page."""
    with browser.new_page() as page:
        start = time.monotonic()
        page.goto(file.as_uri())
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        seconds = time.monotonic() - start
        assert page.locator(".list .link").count() == 15
        return Cost(seconds)


def _write_history(folder):
    for night, file in enumerate(estate.write_nights(folder, tables=20_000, nights=15)):
        file.rename(folder / f"{night:02}.pqax")
    _summarise({}, folder, [folder])


def _write_tenant(folder, seed):
    """Ten workspaces live through all their nights. The last summary of each is then copied under fifty names."""
    kinds = [folder / f"Kind{number:03}" for number in range(KINDS_OF_WORKSPACE)]
    stored = 0
    for kind in kinds:
        kind.mkdir(exist_ok=True)
        for night in range(NIGHTS):
            rows = _workspace(kind.name, night, random.Random(f"{seed} {kind.name}"))
            estate.write(kind / f"{night:02}.pqax", night, rows)
        stored += sum(table["pqaz_storedSize"] for table in rows["tables"]) + sum(row["storedSize"] for row in rows["pqaz_folders"])
    _summarise({"teams": {"*": "SomeTeam"}}, folder, kinds)
    (folder / "summaries").mkdir(exist_ok=True)
    for number in range(WORKSPACES):
        kind = kinds[number % len(kinds)]
        text = gzip.decompress((kind / f"{NIGHTS - 1}.summary.json.gz").read_bytes()).decode()
        text = text.replace(kind.name, f"Workspace{number:03}").replace("SomeTeam", f"Team {number % TEAMS}")
        (folder / "summaries" / f"{number}.gz").write_bytes(gzip.compress(text.encode(), 1))
    (folder / "stored").write_text(str(stored * WORKSPACES // len(kinds)))


def _workspace(name, night, chance):
    """Three items, each with two folders. Two tables in three grow every night, and one in five has dead files."""
    tables, folders = [], []
    for number in range(1, TABLES + 1):
        size = int(2 ** chance.gauss(31, 3.6) * (1 + night * chance.choice([0, 1, 1]) * chance.random() / 80))
        item, label = chance.randint(1, 3), f"{chance.choice(estate.SUBJECTS)}_{number}"
        location = tenant.item(name, item, estate.STAGES[item - 1])["location"]
        tables.append(estate.listed_table(number, size, dead=int(size * chance.choice([0] * 8 + [0.4, 1.5])), source=item, name=label,
                                          namespace=["dbo"], tableId=f"{name}-{number}", location=f"{location}/Tables/dbo/{label}"))
    for item in (1, 2, 3):
        folders += [tenant.folder(item, "", 0), *(tenant.folder(item, path, int(2 ** chance.gauss(33, 2) * (1 + night / 100)))
                                                  for path in ("Files/landing/#", "Files/exports"))]
    return {"sources": [tenant.item(name, number, stage) for number, stage in enumerate(estate.STAGES, 1)],
            "tables": tables, "pqaz_folders": folders}


def _summarise(settings, folder, sources):
    (folder / "settings.json").write_text(json.dumps(settings))
    measure(*java.command(HELPER, "summarise", folder / "settings.json", *sources))
