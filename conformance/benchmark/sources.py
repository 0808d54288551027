"""The sources that the reference cannot read, each against the usual Python library for it.

A peer adds up a table's files, bytes, rows and column sizes, so our side collects at the depth that gives the same: summary.
"""
import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmark.timing import Race, measure
from support import footprint, servers, sharing
from support.tools import OURS, REFERENCE, run

SOURCES = ("iceberg", "hive", "vortex", "blob", "share", "level3")
WRITERS = Path(__file__).with_name("source_lakes.py")
PEERS = Path(__file__).with_name("source_peers.py")


@dataclass
class Sources:
    race: Race
    scratch: Path
    lakes: Path
    seed: int

    def iceberg(self):
        table = self._table("iceberg")
        for level in (1, 2):
            self._against("PyIceberg", f"Iceberg, level {level}", ["--folder", table, "--level", level], ["iceberg", table, level])

    def hive(self):
        table = self._table("hive")
        self._against("PyArrow", "Hive folder", ["--folder", table], ["hive", table])

    def vortex(self):
        table = self._table("vortex")
        self._against("vortex-data", "Vortex folder", ["--folder", table], ["vortex", table])

    def blob(self):
        """Here and in `share`, the server takes longer than either client. CPU time tells the clients apart."""
        with servers.azurite("lake") as account:
            account.upload(self._table("hive"), "lake/events")
            container = f"{account.endpoint}/lake"
            self._against("Azure SDK", "flat Blob account", ["--adls", f"{container}/events", "--access-token-env", "PQAX_TOKEN"],
                          ["blob", container, "events/"], servers.client_env())

    def share(self):
        with sharing.sharing_server({("sales", "main", "events"): self._table("delta")}) as server:
            server.files_per_page = 100_000
            profile = server.write_profile(self.scratch / "recipient.share")
            self._against("delta-sharing", "Delta Sharing", ["--share", profile], ["share", profile], servers.client_env())

    def level3(self):
        """No peer reads page headers, so both rows set level 3 against the smaller work of level 2."""
        lake, deeper, other = self._table("delta").parents[2], self.scratch / "ours.pqax", self.scratch / "level2.pqax"

        def differences():
            rows = footprint.read(deeper)
            uncounted = [chunk for chunk in rows["columnChunks"] if chunk["hasDictionaryPage"] != ("dictionaryEntryCount" in chunk)]
            return uncounted + footprint.differences(
                other, rows, ["collection.level", "tables.collectedLevel", "columnChunks.dictionaryEntryCount"])

        level3 = lambda: measure(OURS, "collect", "--local", lake, "--output", deeper, "--level", 3)
        level2 = lambda tool: lambda: measure(tool, "collect", "--local", lake, "--output", other)
        self.race("level 3 against our level 2", level3, level2(OURS), peer_name="ours, level 2")
        self.race("level 3 against level 2", level3, level2(REFERENCE), differences)

    def _table(self, kind):
        """The table's folder. One that an earlier run finished is used again."""
        lake = self.lakes / f"{kind}-{self.seed}"
        folder = lake / "Sales.Lakehouse" / "Tables" / "events"
        if not (lake / "finished").exists():
            shutil.rmtree(lake, ignore_errors=True)
            folder.mkdir(parents=True)
            run(sys.executable, WRITERS, kind, folder, self.seed)
            (lake / "finished").touch()
        return folder

    def _against(self, peer_name, work, source, peer, env=None):
        ours, theirs = self.scratch / "ours.pqax", self.scratch / "peer.json"
        self.race(work, lambda: measure(OURS, "collect", *source, "--depth", "summary", "--output", ours, env=env),
                  lambda: measure(sys.executable, PEERS, theirs, *peer, env=env),
                  lambda: _differences(footprint.read(ours), json.loads(theirs.read_text())), peer_name)


def _differences(rows, totals):
    [table] = rows["tables"]
    known = table | {f"{column['name']}.{field}": value for column in rows["columns"] for field, value in column.items()}
    return [f"{name} is {known.get(name)} and {totals.get(name)}" for name in {"fileCount", "fileSize", "rowCount", *totals}
            if known.get(name) != totals.get(name)]
