"""While delta-rs commits, checkpoints, vacuums and cleans up logs, each footprint is one real version of each table."""
import itertools
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from support import footprint
from support.servers import TOKEN, client_env, dfs_server
from support.tools import ours

NO_LOG_RETENTION = {"delta.logRetentionDuration": "interval 0 seconds"}
NO_FILE_RETENTION = {"delta.deletedFileRetentionDuration": "interval 0 seconds"}


class ChangingTable:
    """Remembers the live files of every version that it wrote."""

    def __init__(self, folder, configuration):
        self.folder = folder
        self.configuration = configuration
        self.versions = {}
        self.steps = itertools.count()
        self.change()

    def change(self):
        step = next(self.steps)
        rows = pa.table({"id": [2 * step, 2 * step + 1], "Part": ["a", "b"]})
        # "Part=" is listed before "_delta_log", so a listing can miss the files of a commit that it has.
        write_deltalake(self.folder, rows, partition_by=["Part"], mode="overwrite" if step % 4 == 3 else "append",
                        configuration=None if step else self.configuration)
        table = DeltaTable(self.folder)
        self.remember(table)
        if step % 6 == 5:
            table.create_checkpoint()
            table.cleanup_metadata()
            table.vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False, full=True)
            self.remember(table)

    def remember(self, table):
        """The commits of a VACUUM change no file, so the versions since the last call all have the same."""
        names = {uri.rpartition("/")[2] + uri.rpartition("Part=")[2][0] for uri in table.file_uris()}
        for version in range(len(self.versions), table.version() + 1):
            self.versions[version] = len(names), {name[:-1] for name in names}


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


@pytest.mark.parametrize("runs", [3, pytest.param(30, marks=pytest.mark.full)])
def test_each_footprint_is_one_real_version(tmp_path, runs):
    folder = tmp_path / "lake" / "ws" / "Lake.Lakehouse" / "Tables"
    tables = {"retained": ChangingTable(folder / "retained", NO_LOG_RETENTION),
              "unretained": ChangingTable(folder / "unretained", NO_LOG_RETENTION | NO_FILE_RETENTION)}

    with dfs_server(tmp_path / "lake", latency=100) as server, changing(tables, pause=0.1):
        for run in range(runs):
            ours("collect", "--endpoint", server.endpoint, "--workspace", "ws", "--access-token-env", "STORAGE_TOKEN",
                 "--output", tmp_path / f"{run}.pqax", env=client_env() | {"STORAGE_TOKEN": TOKEN})

    seen = defaultdict(set)
    for run in range(runs):
        found = footprint.read(tmp_path / f"{run}.pqax")
        # VACUUM may take a file of the version that was read before its footer is.
        assert {issue["code"] for issue in found["issues"]} <= {"FooterNotRead"}, found["issues"]
        for table in found["tables"]:
            names = {file["path"].rpartition("/")[2] for file in found["files"] if file["table"] == table["id"]}
            assert (table["fileCount"], names) == tables[table["name"]].versions[int(table["snapshotId"])]
            assert table["rowCount"] == table["fileCount"]
            assert table["name"] != "retained" or table.get("pqaz_reclaimableSize") in (0, None)
            seen[table["name"]].add(table["snapshotId"])
    assert all(len(seen[name]) > 1 for name in tables)
