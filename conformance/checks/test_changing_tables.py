"""While delta-rs commits, checkpoints, vacuums and cleans up logs, each footprint is one real version of each table."""
import itertools
import math
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from support import footprint
from support.servers import client_env, dfs_server
from support.tools import ours

NO_RETENTION = {"delta.logRetentionDuration": "interval 0 seconds",
                "delta.deletedFileRetentionDuration": "interval 0 seconds"}


class ChangingTable:
    """Remembers the live files of every version that it wrote, and when each file came and went."""

    def __init__(self, folder):
        self.folder = folder
        self.versions = {}
        self.written = {}
        self.gone = {}
        self.steps = itertools.count()
        self.change()

    def change(self):
        step = next(self.steps)
        rows = pa.table({"id": [2 * step, 2 * step + 1], "Part": ["a", "b"]})
        # "Part=" is listed before "_delta_log", so a listing can miss the files of a commit that it has.
        write_deltalake(self.folder, rows, partition_by=["Part"], mode="overwrite" if step % 4 == 3 else "append",
                        configuration=None if step else NO_RETENTION)
        table = DeltaTable(self.folder)
        self.remember(table)
        if step % 6 == 5:
            table.create_checkpoint()
            table.cleanup_metadata()
            table.vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False, full=True)
            self.remember(table)

    def remember(self, table):
        """The commits of a VACUUM change no file, so the versions since the last call all have the same."""
        live = sorted(uri.rpartition("/")[2] for uri in table.file_uris())
        for version in range(len(self.versions), table.version() + 1):
            self.versions[version] = live
        stored = set(self.folder.glob("Part=*/*.parquet"))
        self.written |= {file: file.stat().st_mtime for file in stored}
        self.gone = dict.fromkeys(self.written.keys() - stored, time.time()) | self.gone

    def files_dead_at(self, moment, version):
        """The files that were stored at that moment and are not part of the version."""
        return [file for file, written in self.written.items()
                if written < moment < self.gone.get(file, math.inf) and file.name not in self.versions[version]]


@contextmanager
def changing(tables, pause):
    stop = threading.Event()

    def keep_changing():
        while not stop.wait(pause):
            for table in tables.values():
                table.change()

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(keep_changing)
        try:
            yield
        finally:
            stop.set()
            writer.result()


@pytest.mark.parametrize("runs", [3, pytest.param(12, marks=pytest.mark.full)])
def test_each_footprint_is_one_real_version(tmp_path, runs):
    folder = tmp_path / "lake" / "ws" / "Lake.Lakehouse" / "Tables"
    tables = {name: ChangingTable(folder / name) for name in ("one", "two")}

    with dfs_server(tmp_path / "lake", latency=100) as server, changing(tables, pause=0.1):
        for run in range(runs):
            ours("collect", "--endpoint", server.endpoint, "--workspace", "ws", "--access-token-env", "PQAX_TOKEN",
                 "--output", tmp_path / f"{run}.pqax", env=client_env())

    seen = defaultdict(set)
    for run in range(runs):
        found = footprint.read(tmp_path / f"{run}.pqax")
        # VACUUM may take a file of the version that was read before its footer is.
        assert {issue["code"] for issue in found["issues"]} <= {"FooterNotRead"}, found["issues"]
        for table in found["tables"]:
            real, version = tables[table["name"]], int(table["snapshotId"])
            names = sorted(file["path"].rpartition("/")[2] for file in found["files"] if file["table"] == table["id"])
            assert names == real.versions[version]
            # With no retention, the cutoff is the moment before the listing.
            listed = datetime.fromisoformat(table["pqaz_retentionCutoff"]).timestamp()
            assert table.get("pqaz_reclaimableFileCount", 0) <= len(real.files_dead_at(listed, version))
            seen[table["name"]].add(table["snapshotId"])
    assert all(len(seen[name]) > 1 for name in tables)
