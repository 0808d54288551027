"""On tables that delta-rs wrote, our footprint has the values of the reference's."""
import datetime
from decimal import Decimal

import pqax.collect
import pyarrow as pa
import pytest
from deltalake import DeltaTable, Field, write_deltalake

from support import footprint
from support.tools import ours, reference

REGIONS = ["north", "a b", "50%", "x=y/z", "é+@", None]


def rows(first, count=12):
    ids = range(first, first + count)
    return pa.table({
        "id": pa.array(ids, pa.int64()),
        "region": pa.array([REGIONS[n % len(REGIONS)] for n in ids]),
        "at": pa.array([datetime.datetime(2026, 1, 1, n % 2, 30, tzinfo=datetime.UTC) for n in ids]),
        "price": pa.array([None if n % 5 == 0 else Decimal(n) / 4 for n in ids], pa.decimal128(12, 2)),
        "tags": pa.array([[f"t{n}"] * (n % 3) for n in ids], pa.list_(pa.string())),
        "place": pa.array([{"x": n, "y": None} for n in ids], pa.struct([("x", pa.int32()), ("y", pa.float64())])),
    })


def append(folder, times, **options):
    for step in range(times):
        write_deltalake(folder, rows(100 * step), mode="append", **options)
    return DeltaTable(folder)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    root = tmp_path_factory.mktemp("delta")
    tables = root / "Lake.Lakehouse" / "Tables"

    append(tables / "partitioned", 3, partition_by=["region", "at"]).delete("id = 101")

    busy = append(tables / "busy", 6, description="Orders", configuration={"delta.enableChangeDataFeed": "true"})
    busy.update({"price": "0"}, predicate="id < 5")
    busy.create_checkpoint()
    busy.alter.add_constraint({"positive": "id >= 0"})
    busy.optimize.compact()
    busy.restore(4)

    evolved = append(tables / "evolved", 2)
    evolved.alter.add_columns([Field("note", "string", metadata={"comment": "Added later"})])
    append(tables / "evolved", 1, schema_mode="merge").create_checkpoint()

    cleaned = append(tables / "cleaned", 3, partition_by=["region"],
                     configuration={"delta.logRetentionDuration": "interval 0 seconds"})
    cleaned.delete("region = 'north'")
    cleaned.create_checkpoint()
    cleaned.cleanup_metadata()
    append(tables / "cleaned", 1)

    emptied = append(tables / "emptied", 2)
    emptied.delete()
    emptied.vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False)

    append(tables / "compacted", 5).compact_logs(1, 3)
    return root


@pytest.mark.parametrize("options", [
    "",
    "--level 1",
    "--depth summary --max-commits 0",
    "--depth files --max-footers 2 --max-commits 5",
    "--depth rowGroups --max-footers 1 --max-commits 1",
])
def test_the_footprint_equals_the_references(workspace, tmp_path, options):
    reference("collect", "--local", workspace, "--output", tmp_path / "theirs.pqax", *options.split())
    ours("collect", "--local", workspace, "--output", tmp_path / "ours.pqax", *options.split())

    assert len(footprint.read(tmp_path / "ours.pqax")["tables"]) == 6
    assert footprint.differences(tmp_path / "theirs.pqax", tmp_path / "ours.pqax") == []


def test_with_data_and_partition_values_too(workspace, tmp_path):
    storage = pqax.collect.LocalStorage(str(workspace))
    pqax.collect.collect(storage, include_data_values=True, include_partition_values=True).write(tmp_path / "theirs.pqax")
    ours("collect", "--local", workspace, "--output", tmp_path / "ours.pqax", "--data-values", "--partition-values")

    assert footprint.differences(tmp_path / "theirs.pqax", tmp_path / "ours.pqax") == []


def test_a_second_collection_from_the_cache_is_equal_and_reads_nothing(workspace, tmp_path):
    for name in ("cold", "cached"):
        ours("collect", "--local", workspace, "--output", tmp_path / f"{name}.pqax", "--cache", tmp_path / "cache")

    assert footprint.differences(tmp_path / "cold.pqax", tmp_path / "cached.pqax") == []
    assert footprint.read(tmp_path / "cached.pqax")["collection"][0]["bytesRead"] == 0
