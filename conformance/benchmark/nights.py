"""What a first and an unchanged night cost through the app: for one workspace of many tables, and for a whole tenant."""
import contextlib
import random
import shutil
import time
import uuid
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake

from benchmark.timing import Cost, Race, measure, median
from support import app, footprint, servers
from support.tools import OURS

NIGHTS = ("many", "tenant")
TEMPLATES = 10


@dataclass
class Nights:
    race: Race
    scratch: Path
    inputs: Path
    seed: int
    latency: int
    lake: Path | None
    workspaces: int

    def many(self):
        """2,000 small tables, or --lake. The app starts cold each time: a new engine, account and JVM."""
        lake = self.lake or self._made("many", 1, 2_000) / "workspace-000"
        output, second_nights, own_requests = self.scratch / "command.pqax", [], []
        with servers.dfs_server(lake.parent, latency=self.latency, list_entry_us=20) as server:
            def command_line():
                server.take_counts()
                cost = measure(OURS, "collect", "--endpoint", server.endpoint, "--workspace", lake.name,
                               "--access-token-env", "PQAX_TOKEN", "--output", output, env=servers.client_env())
                return replace(cost, requests=server.take_counts()["requests"])

            def two_nights():
                with _app(server, lake.name) as (running, account, requests):
                    first = self._run(running, account, server, "first")
                    requests.clear()
                    second_nights.append(self._run(running, account, server, "second", own_requests, requests))
                    return first

            command_line()  # Untimed, so that neither side pays for a cold disk or server.
            same = lambda night: lambda: footprint.differences(output, self.scratch / f"{night}.pqax")
            cold = self.race("many tables through the app", two_nights, command_line, same("first"), "command line")
            self.race("the same, unchanged next night", lambda: median(second_nights), cold, same("second"), "command line")
        print(f"{'':<34}That night made {max(own_requests)} requests to the app's own account.")

    def tenant(self):
        """Workspaces of 50 tables, started together. The clock runs until each footprint has been exported."""
        root = self._made(f"tenant-{self.workspaces}", self.workspaces, 50)
        with (servers.dfs_server(root, latency=self.latency, list_entry_us=20) as server,
              _app(server, "*") as (running, account, requests)):
            first, second = (self._night(running, server, requests, number) for number in (1, 2))
            account.download("export", self.scratch / "export", "footprints/")
        ids = DeltaTable(self.scratch / "export" / "footprints").to_pyarrow_table(columns=["footprintId"])["footprintId"]
        once = Counter(Counter(ids.to_pylist()).values()) == {1: 2 * self.workspaces}
        for index, work in enumerate(("collected", "exported")):
            Race(1, 1)(f"{self.workspaces} workspaces {work}", lambda: second[index], first[index],
                       lambda: [] if once else ["how often a footprint was exported"], "first night")

    def _run(self, running, account, server, night, own_requests=None, requests=()):
        """Times one run up to its completion. Its requests to the own account are counted up to its event."""
        server.take_counts()
        run = running.collect("bench")
        app.wait_for(lambda: running.logged("step_completed", step="AnnounceRun", run=run["id"]), "event")
        if own_requests is not None:
            own_requests.append(len(requests))
        app.wait_for(lambda: running.logged("step_completed", step="FindBacklog", run=f"{run['id']}-night"), "end of the night")
        (self.scratch / f"{night}.pqax").write_bytes(account.get(f"footprints/bench/{run['id']}.pqax"))
        if night == "first":
            # Otherwise the next night would catch up on this export.
            running.deliver(f"bench/{run['id']}.pqax")
            app.wait_for(lambda: running.logged("export_completed"), "export")
        return Cost(run["seconds"], requests=server.take_counts()["requests"])

    def _night(self, running, server, own_requests, number):
        """The costs up to the last completed run, and up to the last export. Each footprint's blob event is sent."""
        server.take_counts()
        own_requests.clear()
        began, seconds = time.monotonic(), []
        delivered = (number - 1) * self.workspaces

        def have_runs_completed():
            nonlocal delivered
            for line in running.logged("run_completed")[delivered:]:
                running.deliver(f"{line['target']}/{line['run']}.pqax")
                delivered += 1
            return delivered >= number * self.workspaces

        assert running.request("POST", "runs").status == 202
        app.wait_for(have_runs_completed, "end of the runs", seconds=3600)
        seconds.append(time.monotonic() - began)
        app.wait_for(lambda: len(running.logged("export_completed")) >= delivered, "export", seconds=3600)
        seconds.append(time.monotonic() - began)
        requests = server.take_counts()["requests"]
        app.wait_for(lambda: running.logged("step_completed", step="ReleaseNight")[number - 1:], "end of the night")
        print(f"{'':<34}Night {number} made {len(own_requests)} requests to the app's own account.")
        return [Cost(each, requests=requests) for each in seconds]

    def _made(self, name, workspaces, tables) -> Path:
        root, done = self.inputs / f"{name}-{self.seed}", self.inputs / f"{name}-{self.seed}.done"
        if not done.exists():
            shutil.rmtree(root, ignore_errors=True)
            chance = random.Random(self.seed)
            templates = [_write_table(self.scratch / name / str(number), chance) for number in range(TEMPLATES)]
            for number in range(workspaces * tables):
                item = root / f"workspace-{number // tables:03}" / "Sales.Lakehouse"
                _copy_table(chance.choice(templates), item / "Tables" / f"table_{number % tables:04}", chance)
            done.touch()
        return root


@contextlib.contextmanager
def _app(server, workspace):
    """The app, its own account, and a list that gets a line for each request to that account."""
    requests, target = [], {"name": "bench", "workspace": workspace, "endpoint": server.endpoint}
    with (servers.azurite(*app.CONTAINERS, log=requests) as account,
          app.running_app(account.endpoint, [target]) as running):
        yield running, account, requests


def _write_table(folder: Path, chance) -> Path:
    """Three commits of one file each, with eight columns."""
    for _ in range(3):
        values = {f"column_{index}": [chance.randrange(10 ** (1 + index % 5)) for _ in range(50)] for index in range(8)}
        write_deltalake(folder, pa.table(values), mode="append")
    return folder


def _copy_table(template: Path, folder: Path, chance):
    """Copying is a hundred times as quick as writing. The copy gets an id of its own."""
    shutil.copytree(template, folder)
    first = folder / "_delta_log" / f"{0:020}.json"
    text = first.read_text()
    start = text.index('"id":"') + len('"id":"')
    first.write_text(text[:start] + str(uuid.UUID(int=chance.getrandbits(128))) + text[start + 36:])
