"""Folders written by PyArrow and by Vortex give what those report, in footprints that the reference accepts."""
import datetime
import decimal
import os
import random

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest
import vortex

from support import footprint
from support.tools import ours, reference

CITIES = ["Zürich", "a/b=c", "50% + tax", None]
NOISE_SIZE = 200


def orders(rows):
    return pa.table({
        "id": range(rows),
        "year": pa.array([2024 + row % 3 for row in range(rows)], pa.int32()),
        "city": [CITIES[row % 4] for row in range(rows)],
        "price": pa.array([decimal.Decimal(row % 11) for row in range(rows)], pa.decimal128(18, 2)),
        "day": [datetime.date(2025, 1, 1 + row % 28) for row in range(rows)],
        "lines": [[{"count": row, "item": f"item {row % 5}"}] for row in range(rows)],
    })


def write_in_turn(write, folder, extension, *tables):
    """Each file is newer than the one before."""
    folder.mkdir(parents=True)
    for number, table in enumerate(tables):
        path = folder / f"part-{number}.{extension}"
        write(table, str(path))
        os.utime(path, (1_700_000_000 + number,) * 2)


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    root = tmp_path_factory.mktemp("folders")
    write_in_turn(lambda table, path: pq.write_table(table, path, row_group_size=400),
                  root / "plain", "parquet", orders(1000), orders(30))
    ds.write_dataset(orders(120), root / "hive", format="parquet", partitioning=["year", "city"],
                     partitioning_flavor="hive")
    write_in_turn(pq.write_table, root / "evolved", "parquet",
                  pa.table({"id": [1], "old": ["x"], "point": [{"x": 1.0}]}),
                  pa.table({"id": [2], "point": [{"y": 2.0}], "new": [True]}))
    write_in_turn(pq.write_table, root / "conflict", "parquet", pa.table({"id": [1]}), pa.table({"id": ["x"]}))
    seeded = random.Random(3)
    noisy = orders(9000).append_column("noise", [[seeded.randbytes(NOISE_SIZE) for _ in range(9000)]])
    write_in_turn(vortex.io.write, root / "vortex" / "batch=1", "vortex", orders(0), orders(20))
    write_in_turn(vortex.io.write, root / "vortex" / "batch=2", "vortex", noisy)
    return root


@pytest.fixture(scope="module")
def collected(lake, tmp_path_factory):
    output = tmp_path_factory.mktemp("footprint") / "folders.pqax"
    ours("collect", "--folder", lake, "--level", 3, "--partition-values", "--output", output)
    return output


def table_of(path, name):
    """The table's row, and a function that gives its rows of another table."""
    rows = footprint.read(path)
    [table] = [table for table in rows["tables"] if table["name"] == name]
    return table, lambda child: [row for row in rows[child] if row.get("table") == table["id"]]


def by_name(columns, field):
    return {column["name"]: column.get(field) for column in columns}


def chunks_of(folder):
    for path in folder.rglob("*.parquet"):
        footer = pq.read_metadata(path)
        for group in range(footer.num_row_groups):
            yield from (footer.row_group(group).column(leaf) for leaf in range(footer.num_columns))


@pytest.mark.parametrize("name", ["plain", "hive", "evolved"])
def test_parquet_totals_are_those_of_pyarrow(lake, collected, name):
    table, children = table_of(collected, name)
    footers = [pq.read_metadata(path) for path in (lake / name).rglob("*.parquet")]
    sizes = {}
    for chunk in chunks_of(lake / name):
        column = chunk.path_in_schema.split(".")[0]
        sizes[column] = sizes.get(column, 0) + chunk.total_compressed_size

    assert children("issues") == []
    assert (table["format"], table["fileCount"], table["staleColumnSize"]) == ("Parquet", len(footers), 0)
    assert table["rowCount"] == sum(footer.num_rows for footer in footers)
    assert table["rowGroupCount"] == sum(footer.num_row_groups for footer in footers)
    assert table["footerSize"] == sum(footer.serialized_size for footer in footers)
    stored = [column for column in children("columns") if not column["isPartitionColumn"]]
    assert by_name(stored, "compressedSize") == sizes


def test_hive_partitions_are_those_of_pyarrow(lake, collected):
    _, children = table_of(collected, "hive")
    groups = ds.dataset(lake / "hive", partitioning="hive").to_table().group_by(["year", "city"])
    expected = {(str(row["year"]), row["city"]): row["id_count"]
                for row in groups.aggregate([("id", "count")]).to_pylist()}

    assert {tuple(partition["values"]): partition["rowCount"] for partition in children("partitions")} == expected
    keys = [column for column in children("columns") if column["isPartitionColumn"]]
    assert by_name(keys, "dataType") == {"year": "integer", "city": "string"}


def test_partition_values_stay_out_by_default(lake, tmp_path):
    ours("collect", "--folder", lake / "hive", "--output", tmp_path / "hive.pqax")
    rows = footprint.read(tmp_path / "hive.pqax")

    assert len(rows["partitions"]) == 12
    assert "rich" not in str(rows) and "tax" not in str(rows)


def test_columns_of_differing_files_merge(collected):
    _, children = table_of(collected, "evolved")

    assert by_name(children("columns"), "dataType") == {
        "id": "long", "point": "struct<y:double,x:double>", "new": "boolean", "old": "string"}
    assert by_name(children("columns"), "fileCountWithoutColumn") == {"id": 0, "point": 0, "new": 1, "old": 1}


def test_types_that_cannot_merge_are_an_issue(collected):
    _, children = table_of(collected, "conflict")

    assert [issue["code"] for issue in children("issues")] == ["SchemasConflict"]
    assert by_name(children("columns"), "dataType") == {"id": "string"}


def test_dictionary_entries_are_the_distinct_values_of_each_row_group(lake, collected):
    rows = footprint.read(collected)
    _, children = table_of(collected, "plain")
    files = {file["id"]: pq.ParquetFile(lake / "plain" / file["path"]) for file in children("files")}
    groups = {group["id"]: files[group["file"]].read_row_group(group["ordinal"])
              for group in rows["rowGroups"] if group["file"] in files}
    paths = {leaf["id"]: leaf["path"] for leaf in rows["physicalColumns"]}
    flat = [chunk for chunk in rows["columnChunks"]
            if chunk["rowGroup"] in groups and len(paths[chunk["physicalColumn"]]) == 1]

    assert len(flat) == 4 * 5
    for chunk in flat:
        values = groups[chunk["rowGroup"]][paths[chunk["physicalColumn"]][0]]
        assert chunk["dictionaryEntryCount"] == len(values.drop_null().unique())


def test_vortex_rows_and_columns_are_those_of_vortex(lake, collected):
    table, children = table_of(collected, "vortex")
    rows = {path.relative_to(lake / "vortex").as_posix(): len(vortex.open(str(path)))
            for path in (lake / "vortex").rglob("*.vortex")}

    assert children("issues") == []
    assert (table["format"], table["rowCount"], table["footerCount"]) == ("Vortex", 9020, 3)
    assert {file["path"]: file["rowCount"] for file in children("files")} == rows
    assert by_name(children("columns"), "dataType") == {
        "id": "long", "year": "integer", "city": "string", "price": "decimal(18,2)", "day": "date",
        "lines": "array<struct<count:long,item:string>>", "noise": "binary", "batch": "integer"}


def test_vortex_column_sizes_account_for_the_files(collected):
    table, children = table_of(collected, "vortex")
    sizes = by_name(children("columns"), "compressedSize")

    assert sizes.pop("batch") is None
    assert 1 <= sizes["noise"] / (9000 * NOISE_SIZE) < 1.15
    assert sum(sizes.values()) == table["compressedSize"]
    assert 0.99 < (table["compressedSize"] + table["footerSize"]) / table["fileSize"] < 1


def test_the_reference_checks_lists_and_exports_the_footprint(collected, tmp_path):
    reference("check", collected)
    listed = reference("tables", collected).stdout
    reference("export", collected, "--to", tmp_path)

    assert all(name in listed for name in ("plain", "hive", "evolved", "conflict", "vortex"))
    assert any("Vortex" in path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.csv"))
