"""The work that both this product and the reference do."""
import filecmp
import json
import os
import shutil
import zipfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmark.timing import Cost, Race, measure
from support import app, footprint, servers
from support.tools import OURS, REFERENCE, ours, reference


@dataclass
class Served:
    """A workspace behind a DFS endpoint. `env` has PQAX_TOKEN, and what makes both tools trust the server."""
    endpoint: str
    workspace: str
    items: list[str]
    env: dict

    def arguments(self):
        items = [word for item in self.items for word in ("--item", item)]
        return ["--endpoint", self.endpoint, "--workspace", self.workspace, *items, "--access-token-env", "PQAX_TOKEN"]


@dataclass
class Cases:
    race: Race
    scratch: Path
    lake: Path | None
    served: Served | None
    options: list[str]
    heap: str | None
    next_night: object
    known: dict = field(default_factory=dict)

    def disk(self):
        self._collect("collect from disk", ["--local", self.lake])

    def alone(self):
        """For a lake that is too large for the reference: our own second series stands in for the peer."""
        collect = lambda: self._ours(["--local", self.lake])
        self.race("collect from disk", collect, collect, peer_name="ours again")

    def network(self):
        self.known["network"] = self._collect("collect over HTTPS", self.served.arguments())

    def best(self):
        self._collect("the same, reference at 128", self.served.arguments(), ["--parallelism", "128"])

    def app(self):
        """Cold each time: a new engine, account and JVM. The clock runs from the POST until the run has completed."""
        served = self.served
        environment = os.environ | served.env
        targets = [{"name": "bench", "workspace": served.workspace, "endpoint": served.endpoint, "items": served.items}]

        def through_the_app():
            with servers.azurite(*app.CONTAINERS) as account, app.running_app(
                    account.endpoint, targets, token=environment["PQAX_TOKEN"],
                    certificates=filter(None, [environment.get("SSL_CERT_FILE")])) as running:
                run = running.collect("bench")
                [name] = [name for name in account.names("footprints") if name.endswith(".pqax")]
                self._file("ours").write_bytes(account.get(f"footprints/{name}"))
                return Cost(run["seconds"], requests=_requests(self._file("ours")))

        peer = self.known.get("network") or (lambda: self._reference(served.arguments()))
        self.race("collect through the app", through_the_app, peer, self._differences)

    def cached(self):
        """Every timed run starts from the cache as the night before left it."""
        source, before, cache = self.served.arguments(), self.scratch / "cache-before", self.scratch / "cache"
        self._ours([*source, "--cache", before])
        self.next_night()

        def with_the_cache():
            shutil.rmtree(cache, ignore_errors=True)
            shutil.copytree(before, cache)
            return self._ours([*source, "--cache", cache])

        self.race("the next night, cached", with_the_cache, lambda: self._reference(source), self._differences)

    def files(self):
        """The commands that read a footprint: the reference's own, if an earlier case made one."""
        file = self._file("reference")
        if not file.exists():
            ours("collect", "--local", self.lake, "--output", file, *self.options)
        for command in (["check", file], ["info", file], ["tables", file, "--json"], ["diff", file, file, "--json"]):
            same_text = lambda: [] if ours(*command).stdout == reference(*command).stdout else ["the printed text"]
            self.race(command[0], lambda: measure(OURS, *command, env=self._env()), lambda: measure(REFERENCE, *command),
                      same_text if command[0] != "check" else None)
        for kind in ("csv", "parquet", "delta"):
            self.race(f"export as {kind}", lambda: self._export(OURS, "ours", kind),
                      lambda: self._export(REFERENCE, "reference", kind), self._csv_differences if kind == "csv" else None)

    def _collect(self, work, source, reference_options=()):
        self._ours(source)  # Untimed, so that neither side pays for a cold disk or server.
        return self.race(work, lambda: self._ours(source), lambda: self._reference([*source, *reference_options]),
                         self._differences)

    def _ours(self, source):
        return self._collect_with(OURS, self._file("ours"), source)

    def _reference(self, source):
        return self._collect_with(REFERENCE, self._file("reference"), source)

    def _collect_with(self, tool, output, source):
        cost = measure(tool, "collect", *source, "--output", output, *self.options, env=self._env())
        return replace(cost, requests=_requests(output))

    def _export(self, tool, side, kind):
        shutil.rmtree(self.scratch / side, ignore_errors=True)
        return measure(tool, "export", self._file("reference"), "--to", self.scratch / side, "--format", kind, env=self._env())

    def _differences(self):
        return footprint.differences(self._file("reference"), self._file("ours"))

    def _csv_differences(self):
        names = {file.name for side in ("ours", "reference") for file in (self.scratch / side).glob("*.csv")}
        _, different, absent = filecmp.cmpfiles(self.scratch / "ours", self.scratch / "reference", names, shallow=False)
        return different + absent

    def _env(self):
        env = dict(self.served.env) if self.served else {}
        options = env.get("PQAX_JAVA_OPTS", os.environ.get("PQAX_JAVA_OPTS", ""))
        return env | {"PQAX_JAVA_OPTS": f"{options} -Xmx{self.heap}" if self.heap else options}

    def _file(self, side):
        return self.scratch / f"{side}.pqax"


def _requests(file):
    with zipfile.ZipFile(file) as archive:
        return json.loads(archive.read("manifest.json"))["collection"]["requestCount"]
