"""What listing costs: loose files against du, and a large table against one chain of pages."""
import json
import random
import ssl
import subprocess
import time
import urllib.request
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlencode

from benchmark.timing import Cost, Race, measure
from support import footprint, servers
from support.tools import OURS, ours

LISTINGS = ("loose", "partitions")
SUFFIXES = ("csv", "json", "csv.gz", "png", "pdf", "log")


@dataclass
class Listings:
    race: Race
    scratch: Path
    inputs: Path
    seed: int

    def loose(self):
        """2,000,000 files in 50,000 folders, none of which fold, in a heap of 256 MB."""
        lake, output = self._made("loose", _write_loose_files), self.scratch / "loose.pqax"
        sizes = subprocess.run(["find", lake, "-type", "f", "-printf", "%s\n"], capture_output=True, check=True).stdout

        def differences():
            found = json.loads(ours("usage", output, "--json").stdout)["storedSize"]
            return ([] if found == sum(map(int, sizes.split())) else ["the stored size"]) + (
                [] if output.stat().st_size < 1_000_000 else ["the footprint, which is over 1 MB"])

        self.race("2,000,000 loose files", peer_name="du", check=differences, peer=lambda: measure("du", "-sb", lake),
                  ours=lambda: measure(OURS, "collect", "--local", lake, "--output", output, env={"PQAX_JAVA_OPTS": "-Xmx256m"}))
        print(f"{'':<34}The footprint has {output.stat().st_size:,} bytes.")

    def partitions(self):
        """200,000 files in 20 partitions, at 200 µs an entry. Our side also reads the log; the peer only lists."""
        lake, output = self._made("partitions", _write_partitions), self.scratch / "partitions.pqax"
        with servers.dfs_server(lake.parent, latency=40, list_entry_us=200) as server:
            def collect():
                server.take_counts()
                cost = measure(OURS, "collect", "--endpoint", server.endpoint, "--workspace", lake.name, "--level", "1", "--depth", "summary",
                               "--access-token-env", "PQAX_TOKEN", "--output", output, env=servers.client_env())
                return replace(cost, requests=server.take_counts()["listings"])

            def differences():
                [table] = footprint.read(output)["tables"]
                return [] if (table["fileCount"], table["pqaz_missingFileCount"]) == (200_000, 0) else ["the files"]

            self.race("200,000 files in 20 partitions", collect, lambda: _one_chain(server, lake.name), differences, peer_name="one chain")

    def _made(self, name, write) -> Path:
        lake, done = self.inputs / f"{name}-{self.seed}", self.inputs / f"{name}-{self.seed}.done"
        if not done.exists():
            write(lake / "Bench.Lakehouse", random.Random(self.seed))
            done.touch()
        return lake


def _write_loose_files(item: Path, chance):
    """The files are sparse, so that they have sizes and take no room."""
    words = lambda count: {"".join(chance.choices("ghijklmnopqrstuvwxyz", k=10)) for _ in range(count)}
    for folder in (item / "Files" / area / name for area in words(100) for name in words(500)):
        folder.mkdir(parents=True)
        for number in range(40):
            with open(folder / f"export-{number:05}.{chance.choice(SUFFIXES)}", "wb") as file:
                file.truncate(int(chance.paretovariate(1.2) * 1000))


def _write_partitions(item: Path, chance):
    table = item / "Tables" / "events"
    (table / "_delta_log").mkdir(parents=True)
    fields = [{"name": name, "type": "long", "nullable": True, "metadata": {}} for name in ("id", "day")]
    actions = [{"protocol": {"minReaderVersion": 1, "minWriterVersion": 2}},
               {"metaData": {"id": "events", "format": {"provider": "parquet"}, "partitionColumns": ["day"], "configuration": {},
                             "schemaString": json.dumps({"type": "struct", "fields": fields})}}]
    for day in range(20):
        (table / f"day={day}").mkdir()
        for _ in range(10_000):
            path = f"day={day}/part-{chance.getrandbits(128):032x}.parquet"
            (table / path).touch()
            actions.append({"add": {"path": path, "partitionValues": {"day": str(day)}, "size": 0, "modificationTime": 0, "dataChange": True}})
    (table / "_delta_log" / f"{0:020}.json").write_text("\n".join(map(json.dumps, actions)))


def _one_chain(server, workspace) -> Cost:
    trust = ssl.create_default_context(cafile=servers.certificate() / "cert.pem")
    query, pages, start = {"resource": "filesystem", "recursive": "true", "directory": "Bench.Lakehouse/Tables/events"}, 0, time.monotonic()
    while not pages or query["continuation"]:
        request = urllib.request.Request(f"{server.endpoint}/{workspace}?{urlencode(query)}", headers={"Authorization": f"Bearer {servers.TOKEN}"})
        with urllib.request.urlopen(request, context=trust, timeout=60) as answer:
            answer.read()
            query["continuation"], pages = answer.headers["x-ms-continuation"], pages + 1
    return Cost(time.monotonic() - start, requests=pages)
