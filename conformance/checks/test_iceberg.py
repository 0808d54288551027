"""Iceberg tables that PyIceberg writes give what PyIceberg reports of them."""
import os
import shutil
import time
from collections import Counter
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.types import DoubleType

from support.footprint import read
from support.tools import ours, reference

MARKER = "private-marker"
NAMES = ["legacy", "evolved", "nested", "imported"]


def orders(first, count, regions=("north", "a b/c=d", None, MARKER)):
    numbers = range(first, first + count)
    return pa.table({
        "id": pa.array(numbers, pa.int64()),
        "region": [regions[number % len(regions)] for number in numbers],
        "day": [date(2025, 1 + number % 2, 1) for number in numbers],
        "amount": pa.array([Decimal(number) / 4 if number % 5 else None for number in numbers], pa.decimal128(12, 2)),
    })


def write_tables(catalog, lake):
    def create(name, schema, **properties):
        return catalog.create_table(f"sales.{name}", schema, location=(lake / name).as_uri(), properties=properties)

    legacy = create("legacy", orders(0, 1).schema, **{"format-version": "1", "owner": MARKER})
    legacy.append(orders(0, 100))
    legacy.overwrite(orders(100, 50), snapshot_properties={"user": MARKER})

    evolved = create("evolved", orders(0, 1).schema, **{"write.summary.partition-limit": "100"})
    evolved.append(orders(0, 40))
    evolved.update_spec().add_identity("region").commit()
    evolved.append(orders(40, 200))
    evolved.update_schema().rename_column("amount", "total").delete_column("day").add_column("tax", DoubleType()).commit()
    evolved.append(pa.table({"id": [1000], "region": ["north"], "tax": [0.5]}))
    evolved.delete("region == 'north' and id < 1000")

    rows = pa.table({"tags": [["a"], []], "size": [{"w": 1, "h": 2}, None],
                     "prices": pa.array([[("eur", 1.5)], []], pa.map_(pa.string(), pa.float64()))})
    create("nested", rows.schema).append(rows)

    imported = create("imported", orders(0, 1).schema)
    pq.write_table(orders(0, 30), lake / "imported" / "plain.parquet")
    imported.add_files([(lake / "imported" / "plain.parquet").as_uri()])
    imported.update_schema().rename_column("region", "area").commit()


def collect(folder, output, *options):
    ours("collect", "--folder", folder, "--output", output, *options)
    return output


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    return tmp_path_factory.mktemp("iceberg") / "lake"


@pytest.fixture(scope="module")
def catalog(lake):
    catalog = SqlCatalog("test", uri=f"sqlite:///{lake.parent / 'catalog.db'}", warehouse=lake.as_uri())
    catalog.create_namespace("sales")
    write_tables(catalog, lake)
    orphan = lake / "legacy" / "data" / "aborted.parquet"
    orphan.write_bytes(bytes(123))
    for file in orphan.parent.iterdir():
        os.utime(file, (time.time() - 4 * 86400,) * 2)
    return catalog


@pytest.fixture(scope="module")
def with_footers(catalog, lake):
    return collect(lake, lake.parent / "footers.pqax")


@pytest.fixture(scope="module")
def from_manifests(catalog, lake):
    return collect(lake, lake.parent / "manifests.pqax", "--level", "1", "--partition-values")


def table_in(file, name):
    """The table's row, and its rows in each table that refers to it."""
    footprint = read(file)
    [table] = [row for row in footprint["tables"] if row["name"] == name]
    return table, {kind: [row for row in rows if row.get("table") == table["id"]] for kind, rows in footprint.items()}


@pytest.mark.parametrize("name", NAMES)
def test_files_history_and_schema_are_pyicebergs(catalog, from_manifests, name):
    oracle = catalog.load_table(f"sales.{name}")
    files = [task.file for task in oracle.scan().plan_files()]
    table, rows = table_in(from_manifests, name)

    assert not rows.get("issues")
    assert (table["format"], table["tableId"]) == ("Iceberg", str(oracle.metadata.table_uuid))
    assert table["snapshotId"] == str(oracle.current_snapshot().snapshot_id)
    assert table["rowCount"] == oracle.scan().to_arrow().num_rows
    assert table["iceberg"]["formatVersion"] == oracle.format_version
    assert table["iceberg"]["manifestSize"] == sum(m.manifest_length for m in oracle.current_snapshot().manifests(oracle.io))
    assert {(f"{oracle.location()}/{row['path']}", row["fileSize"], row["rowCount"]) for row in rows["files"]} == {
        (file.file_path, file.file_size_in_bytes, file.record_count) for file in files}
    assert [(row["commitId"], row["operation"]) for row in rows["commits"]] == [
        (str(snapshot.snapshot_id), snapshot.summary.operation.value) for snapshot in oracle.snapshots()]
    assert [(row["fieldId"], row["name"]) for row in rows["columns"]] == [
        (field.field_id, field.name) for field in oracle.schema().fields]
    ever = {task.file.file_path for snapshot in oracle.snapshots()
            for task in oracle.scan(snapshot_id=snapshot.snapshot_id).plan_files()}
    assert table["nonLiveFileCount"] == len(ever) - len(files)


@pytest.mark.parametrize("name", NAMES)
def test_column_sizes_from_manifests_equal_those_from_footers(with_footers, from_manifests, name):
    (exact, exact_rows), (stated, stated_rows) = table_in(with_footers, name), table_in(from_manifests, name)

    assert (exact["columnTotalsSource"], stated["columnTotalsSource"]) == ("Footers", "Table format")
    assert exact["footerCount"] == exact["fileCount"]
    compared = [(one["compressedSize"], other["compressedSize"])
                for one, other in zip(exact_rows["columns"], stated_rows["columns"]) if other.get("compressedSize")]
    assert len(compared) >= 3
    assert all(one == other for one, other in compared)


def test_partitions_are_pyicebergs(catalog, from_manifests):
    files = [task.file for task in catalog.load_table("sales.evolved").scan().plan_files()]
    _, rows = table_in(from_manifests, "evolved")

    assert {tuple(row["values"]): row["fileCount"] for row in rows["partitions"]} == Counter(
        tuple(file.partition[index] for index in range(len(file.partition))) for file in files)


def test_only_a_dropped_column_is_stale(catalog, with_footers):
    files = [task.file for task in catalog.load_table("sales.evolved").scan().plan_files()]
    dropped = catalog.load_table("sales.evolved").schemas()[0].find_field("day").field_id

    assert table_in(with_footers, "evolved")[0]["staleColumnSize"] == sum(f.column_sizes.get(dropped, 0) for f in files) > 0
    assert table_in(with_footers, "imported")[0]["staleColumnSize"] == 0


def test_of_old_files_only_the_orphan_is_reclaimable(with_footers):
    table, _ = table_in(with_footers, "legacy")

    assert (table["pqaz_reclaimableFileCount"], table["pqaz_reclaimableSize"]) == (1, 123)
    assert table["pqaz_timeTravelSize"] == table["nonLiveFileSize"] > 0
    assert table["pqaz_isMetadataGuessed"] is True


def test_no_value_reaches_the_footprint(with_footers):
    assert MARKER not in str(read(with_footers))


def test_copy_is_read_from_where_it_is(with_footers, lake, tmp_path):
    copy = shutil.copytree(lake / "evolved", tmp_path / "evolved")
    next(copy.glob("data/region=null/*")).unlink()

    table, rows = table_in(collect(copy, tmp_path / "copy.pqax"), "evolved")

    assert table["fileSize"] == table_in(with_footers, "evolved")[0]["fileSize"]
    assert table["pqaz_missingFileCount"] == 1
    assert [issue["code"] for issue in rows["issues"]] == ["FooterNotRead"]


def test_reference_accepts_the_footprints(with_footers, from_manifests, tmp_path):
    for file in (with_footers, from_manifests):
        reference("check", file)
        listed = reference("tables", file).stdout
        assert all(name in listed for name in NAMES)
        reference("export", file, "--to", tmp_path / file.stem, "--format", "csv")
        assert any((tmp_path / file.stem).rglob("*.csv"))
