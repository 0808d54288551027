"""The command line against the reference: from disk, over HTTPS, on bad nights, and from its cache."""
import random
import shutil

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from support import footprint, servers
from support.tools import SAMPLE, ours, reference

ITEMS = ["--item", "Sales.Lakehouse", "--item", "Finance.Warehouse"]


@pytest.fixture(scope="module")
def server():
    with servers.dfs_server(SAMPLE.parent) as running:
        yield running


def collect(tool, output, *source):
    tool("collect", *source, "--output", output, env=servers.client_env())
    return output


def served(server):
    return ["--endpoint", server.endpoint, "--workspace", SAMPLE.name, *ITEMS, "--access-token-env", "PQAX_TOKEN"]


def test_run_writes_a_footprint_of_the_sample_that_equals_the_references(tmp_path):
    printed = ours("run", "--local", SAMPLE, "--to", tmp_path / "out").stdout
    theirs = collect(reference, tmp_path / "theirs.pqax", "--local", SAMPLE)

    reference("check", tmp_path / "out" / "footprint.pqax")
    assert footprint.differences(theirs, tmp_path / "out" / "footprint.pqax") == []
    assert DeltaTable(tmp_path / "out" / "export" / "tables").to_pyarrow_table().num_rows == 7
    assert printed.startswith("Found 7 tables in 2 items.\n  table 1 of 7: ")
    assert printed.index("inventory") < printed.index("stores") < printed.index(str(tmp_path / "out" / "export"))


def test_a_mounted_item_is_named_as_in_the_reference(tmp_path):
    source = ["--mount", SAMPLE / "Sales.Lakehouse", "--item", "Default.Lakehouse"]

    assert footprint.differences(collect(reference, tmp_path / "theirs.pqax", *source),
                                 collect(ours, tmp_path / "ours.pqax", *source)) == []


@pytest.mark.parametrize("trouble", [{}, {"page": 7, "empty_pages": "true"}, {"faults": 0.1}, {"rate": 60}])
def test_over_https_we_give_the_values_of_the_references_quiet_night(server, tmp_path, trouble):
    server.set(page=5000, empty_pages="false", faults=0, rate=0)
    theirs = collect(reference, tmp_path / "theirs.pqax", *served(server))
    server.set(seed=1, **trouble)
    server.take_counts()

    mine = collect(ours, tmp_path / "ours.pqax", *served(server))

    counts = server.take_counts()
    server.set(page=5000, empty_pages="false", faults=0, rate=0)
    assert footprint.differences(theirs, mine) == []
    assert counts["writes"] == 0
    assert footprint.read(mine)["collection"][0]["requestCount"] == counts["requests"]


@pytest.mark.parametrize("denied", ["general_ledger", r"stores/.*\.parquet", r"stores/_delta_log/.*\.json"])
def test_a_denial_is_recorded_as_the_reference_records_it(server, tmp_path, denied):
    server.set(deny=denied)
    try:
        theirs, mine = (collect(tool, tmp_path / f"{tool.__name__}.pqax", *served(server)) for tool in (reference, ours))
    finally:
        server.set(deny="")

    assert "AccessDenied" in {issue["code"] for issue in footprint.read(mine)["issues"]}
    assert footprint.differences(theirs, mine) == []


def test_parallelism_is_a_ceiling(server, tmp_path):
    server.set(latency=10)
    server.take_counts()
    collect(ours, tmp_path / "ours.pqax", *served(server), "--parallelism", 3)
    server.set(latency=0)

    assert server.take_counts()["peak"] == 3


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 7))])
def test_cached_and_cold_footprints_are_equal_over_a_history_that_delta_rs_writes(tmp_path, seed):
    chance, table = random.Random(seed), tmp_path / "lake" / "table"

    def append():
        ids = [chance.randrange(1000) for _ in range(6)]
        write_deltalake(table, pa.table({"id": ids, "day": [n % 3 for n in ids]}), mode="append", partition_by=["day"])

    def recreate():
        shutil.rmtree(table)
        append()

    def restore():
        append()
        DeltaTable(table).restore(DeltaTable(table).version() - 1)

    changes = [append, recreate, restore,
               lambda: DeltaTable(table).delete(f"id % 4 = {chance.randrange(4)}"),
               lambda: DeltaTable(table).optimize.compact(),
               lambda: DeltaTable(table).create_checkpoint(),
               lambda: DeltaTable(table).vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False)]
    append()
    for change in chance.sample(changes * 2, 10):
        change()
        cached = collect(ours, tmp_path / "cached.pqax", "--folder", table, "--cache", tmp_path / "cache")
        assert footprint.differences(collect(ours, tmp_path / "cold.pqax", "--folder", table), cached) == []
