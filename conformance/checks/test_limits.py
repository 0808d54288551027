"""Input past a limit is refused with the limit's name in a 256 MB heap, and the other tables are still collected."""
import gzip
import json
import os
import shutil
import zipfile
import zlib

import pyarrow as pa
import pytest

from support import footprint
from support.by_hand import (PROTOCOL, add, field, iceberg, iceberg_metadata, issues_by_table, log_file, metadata,
                             parquet, put)
from support.tools import OURS, SAMPLE, ours, run

SMALL_HEAP = {"PQAX_JAVA_OPTS": "-Xmx256m"}
MIB = 1 << 20
DEEP = 10_000
ROWS = pa.table({"id": [1, 2, 3]})


def varint(number) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def thrift_list(items) -> bytes:
    """The next field of a struct, as a list of structs in Thrift's compact protocol."""
    return b"\x19\xfc" + varint(len(items)) + b"".join(items)


def group(children) -> bytes:
    return b"\x35\x02\x18\x01g\x15" + varint(2 * children) + b"\0"


def leaf(name=b"id") -> bytes:
    return b"\x15\x04\x25\x02\x18" + varint(len(name)) + name + b"\0"


def parquet_file(schema, row_groups=()) -> bytes:
    footer = b"\x15\x02" + thrift_list(schema) + b"\x16\0" + thrift_list(row_groups) + b"\0"
    return b"PAR1" + footer + len(footer).to_bytes(4, "little") + b"PAR1"


def many_chunks(columns, row_groups) -> bytes:
    chunk = b"\x26\0\x1c\x15\x04\x19\x15\0\x25\0\x16\x02\x16\x02\x16\x02\x26\x08\0\0"
    row_group = thrift_list([chunk] * columns) + b"\x16\x02\x16\x02\0"
    return parquet_file([group(columns), *(leaf(b"c%d" % number) for number in range(columns))],
                        [row_group] * row_groups)


def delta_table_of(table, file: bytes):
    put(table / "a.parquet", file)
    log_file(table, 0, PROTOCOL, metadata(field("id", "long")), add("a.parquet", len(file)))


def footer_length_of_4_gb(table):
    put(table / "a.parquet", b"PAR1" + bytes(100) + b"\xff\xff\xff\xffPAR1")


def footer_of_4_gb(table):
    with put(table / "a.parquet", b"PAR1").open("r+b") as sparse:
        sparse.seek(5 << 30)
        sparse.write(b"\xff\xff\xff\xffPAR1")


def deep_parquet_schema(table):
    put(table / "a.parquet", parquet_file([group(1)] * DEEP + [leaf()]))


def deep_checkpoint_schema(table):
    put(table / "_delta_log" / f"{1:020}.checkpoint.parquet", parquet_file([group(1)] * DEEP + [leaf()]))


def deep_delta_schema(table):
    schema = '{"type":"struct","fields":[{"name":"a","type":' * DEEP + '"long"' + "}]}" * DEEP
    log_file(table, 0, PROTOCOL, metadata(schemaString=schema))


def edit_iceberg(table, field_type: str):
    iceberg(table, ROWS.schema)
    file = iceberg_metadata(table)
    file.write_text(file.read_text().replace('"long"', field_type))


def deep_iceberg_schema(table):
    lists = "".join(f'{{"type":"list","element-id":{id},"element-required":false,"element":' for id in range(2, DEEP))
    edit_iceberg(table, lists + '"long"' + "}" * (DEEP - 2))


def iceberg_gzip_bomb(table):
    put(table / "metadata" / "v1.gz.metadata.json", gzip.compress(b" " * MIB) * 2000)


def iceberg_manifest_bomb(table):
    iceberg(table, ROWS.schema).append(ROWS)
    [manifest] = (table / "metadata").glob("*-m0.avro")
    content = manifest.read_bytes()
    sync, deflater = content[-16:], zlib.compressobj(wbits=-15)
    block = (deflater.compress(bytes(MIB)) + deflater.flush(zlib.Z_FULL_FLUSH)) * 2000 + deflater.flush()
    manifest.write_bytes(content[:content.index(sync) + 16] + b"\x02" + varint(2 * len(block)) + block + sync)


def enormous_line(table):
    log_file(table, 0, PROTOCOL, metadata(field("id")))
    with put(table / "_delta_log" / f"{1:020}.json", '{"add":{"path":"' + "a" * 20 * MIB).open("r+b") as sparse:
        sparse.truncate(1 << 30)


# What writes the table, its issue, and words that the issue's message must hold.
PAST_LIMITS = [
    (footer_length_of_4_gb, "FooterInvalid", "length does not fit"),
    (footer_of_4_gb, "FooterTooLarge", "64 MiB"),
    (deep_parquet_schema, "FooterInvalid", "256"),
    (deep_checkpoint_schema, "DeltaCheckpointNotRead", "deep"),
    (deep_delta_schema, "DeltaSchemaNotParsed", "nesting"),
    (deep_iceberg_schema, "IcebergMetadataNotRead", "nesting"),
    (iceberg_gzip_bomb, "IcebergMetadataNotRead", "64 MiB"),
    (iceberg_manifest_bomb, "IcebergManifestNotRead", "unpacks"),
    (enormous_line, "DeltaCommitNotRead", "16 MiB"),
]


def most_chunks(table):
    delta_table_of(table, many_chunks(1000, 3000))


def most_columns(table):
    put(table / "a.parquet", many_chunks(999_999, 1))


def most_row_groups(table):
    delta_table_of(table, many_chunks(1, 999_999))


def many_long_footers(table):
    first = put(table / "0.parquet", many_chunks(1000, 1000))
    for number in range(1, 20):
        os.link(first, table / f"{number}.parquet")


def longest_actions(table):
    log_file(table, 0, PROTOCOL, metadata(field("id")), *(add(f"{number}{'a' * 15 * MIB}", 1) for number in range(6)))


def largest_iceberg_metadata(table):
    edit_iceberg(table, '"long","padding":[' + "{}," * 20 * MIB + "{}]")


WITHIN_LIMITS = [most_chunks, largest_iceberg_metadata, *(pytest.param(write, marks=pytest.mark.full) for write in (
    most_columns, most_row_groups, many_long_footers, longest_actions))]


def collect_beside_sound_tables(folder, writers) -> dict[str, list[dict]]:
    """The issues of each table, once it is seen that the tables before and after were collected whole."""
    for name in ("a_sound", "z_sound"):
        delta_table_of(folder / "lake" / name, parquet(ROWS))
    for write in writers:
        write(folder / "lake" / write.__name__)
    done = ours("collect", "--folder", folder / "lake", "--output", folder / "out.pqax", "--depth", "files",
                env=SMALL_HEAP)
    shutil.rmtree(folder / "lake")
    assert "\tat " not in done.stderr
    rows = footprint.read(folder / "out.pqax")
    assert [table.get("rowCount") for table in rows["tables"] if table["name"].endswith("_sound")] == [3, 3]
    return issues_by_table(rows)


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    return collect_beside_sound_tables(tmp_path_factory.mktemp("limits"), [write for write, _, _ in PAST_LIMITS])


@pytest.mark.parametrize("write, code, words", PAST_LIMITS)
def test_a_table_past_a_limit_is_one_issue_that_names_it(write, code, words, refusals):
    [message] = [issue["message"] for issue in refusals[write.__name__] if issue["code"] == code]
    assert words in message


@pytest.mark.parametrize("write", WITHIN_LIMITS)
def test_a_table_within_the_limits_is_read_or_asks_for_a_larger_heap(write, tmp_path):
    for issue in collect_beside_sound_tables(tmp_path, [write])[write.__name__]:
        assert "-Xmx" in issue["message"] or issue["code"] == "FooterNotRead", issue


@pytest.fixture(scope="module")
def zip_bomb(tmp_path_factory):
    """A summary of 300 MiB, more than the heap, in about 1 MB."""
    path = tmp_path_factory.mktemp("bomb") / "bomb.pqax"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("manifest.json", json.dumps({"format": "pqax", "formatVersion": "0.2", "collection": {},
                                                      "parts": [{"name": "summary.json", "tables": {}}]}))
        with archive.open("summary.json", "w") as summary:
            summary.write(b'{"tables":{"id":[')
            for _ in range(150):
                summary.write(b"1," * MIB)
    return path


@pytest.mark.parametrize("command", ["check", "tables", "advise"])
def test_a_zip_bomb_is_refused(command, zip_bomb):
    done = ours(command, zip_bomb, expect=1, env=SMALL_HEAP)
    assert "200 times" in done.stdout + done.stderr


def test_a_temporary_folder_that_takes_no_more_is_named(tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    # A limit on the size of files fails a write as a full disk does.
    done = run("sh", "-c", 'ulimit -f 2 && exec "$@"', "sh", OURS, "run", "--local", SAMPLE, "--no-cache", "--to", tmp_path / "out",
               env={"PQAX_JAVA_OPTS": f"-XX:-UsePerfData -Djava.io.tmpdir={temporary}"}, expect=2)

    assert str(temporary) in done.stderr and "File too large" in done.stderr
    assert not list(temporary.iterdir()) and not list(tmp_path.rglob("*.pqax"))
