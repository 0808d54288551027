"""Lakes that are easy to misread, or in which a careless deletion loses data. Real writers make them where one installs."""
import json
import os
import re
import shutil
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds
import pytest
from deltalake import DeltaTable, write_deltalake

from support import by_hand, footprint
from support.by_hand import put
from support.spark import session
from support.tools import ours, reference

VALUE = "PLANTED"
LONG_AGO = time.time() - 60 * 86400
DELETION = re.compile("VACUUM|remove_orphan_files|expire_snapshots")


def rows(count, first=0, **constants):
    return pa.table({"id": list(range(first, first + count))} | {name: [value] * count for name, value in constants.items()})


def parquet(file, count, **constants):
    return put(file, by_hand.parquet(rows(count, **constants)))


def overwritten(table, **options):
    """A Delta table of 10 rows, whose first file was removed long ago."""
    write_deltalake(table, rows(500), **options)
    write_deltalake(table, rows(10), mode="overwrite")
    edit_log(table, r'("(?:deletionTimestamp|timestamp)"):\d+', rf"\1:{int(LONG_AGO * 1000)}")
    return table


def edit_log(table, pattern, replacement):
    for commit in table.glob("_delta_log/*.json"):
        commit.write_text(re.sub(pattern, replacement, commit.read_text()))


def sign_as_xtable(table):
    edit_log(table, r'"configuration":\{', r'"configuration":{"XTABLE_METADATA":"{}"')


def iceberg(folder, *appends, **properties):
    table = by_hand.iceberg(folder, appends[0].schema, **properties)
    for batch in appends:
        table.append(batch)
    return table


def confirm_current(folder):
    """Without a version hint, no deletion would be advised in any case."""
    put(folder / "metadata/version-hint.text", by_hand.iceberg_metadata(folder).name)


def iceberg_over(folder, **properties):
    """Iceberg metadata of a Delta table's live files."""
    table = by_hand.iceberg(folder, rows(1).schema, **properties)
    table.add_files([Path(file).as_uri() for file in DeltaTable(folder).file_uris()])
    return table


@dataclass
class Seen:
    """What was collected of a lake, and advised for it with thresholds that tiny tables reach."""
    file: Path
    tables: dict
    issues: dict
    findings: list
    verdicts: dict
    text: str

    def rows(self, *names):
        return [self.tables[name].get("rowCount") for name in names]

    def named(self, prefix):
        return sorted(name for name in self.tables if name.startswith(prefix))

    def deletions(self, name):
        return [finding for finding in self.findings
                if finding["table"] == name and DELETION.search(json.dumps(finding.get("sql")))]


def look_at(lake, *source) -> Seen:
    for file in lake.rglob("*"):
        os.utime(file, (LONG_AGO, LONG_AGO))
    output = lake.parent / "lake.pqax"
    done = ours("collect", *(source or ["--folder", lake]), "--output", output, "--verbose")
    settings = put(lake.parent / "settings.json", json.dumps({"thresholds": {"reclaimableSize": 1}}))
    advised = ours("advise", output, "--settings", settings, "--json").stdout
    collected, advice = footprint.read(output), json.loads(advised)
    tables = {".".join([*table.get("namespace", []), table["name"]]): table for table in collected["tables"]}
    with zipfile.ZipFile(output) as archive:
        text = done.stdout + done.stderr + advised + "".join(archive.read(name).decode() for name in archive.namelist())
    return Seen(output, tables,
                {name: {issue["code"] for issue in collected["issues"] if issue.get("table") == table["id"]}
                 for name, table in tables.items()},
                advice["findings"], {table["table"]: table["verdict"] for table in advice["tables"]}, text)


def assert_whole_and_private(seen, lake):
    usage = json.loads(ours("usage", seen.file, "--json").stdout)
    assert usage["storedSize"] == sum(file.stat().st_size for file in lake.rglob("*") if file.is_file())
    assert sum(usage["classes"].values()) == usage["storedSize"]
    assert VALUE not in seen.text
    reference("check", seen.file)


@pytest.fixture(scope="module")
def risky_lake(tmp_path_factory):
    lake = tmp_path_factory.mktemp("risky") / "lake"
    overwritten(lake / "plain")

    sign_as_xtable(overwritten(lake / "view_of_hudi"))
    put(lake / "view_of_hudi/.hoodie/hoodie.properties", "hoodie.table.name=view_of_hudi\n")
    sign_as_xtable(overwritten(lake / "view_alone"))
    iceberg(lake / "iceberg_view", rows(10), XTABLE_METADATA="{}")

    for name, features in {"of_a_catalog": ["catalogManaged"], "redirected": ["redirectWriterOnly-preview"],
                           "of_the_future": ["somethingNew"]}.items():
        by_hand.log_file(overwritten(lake / name), 2, {"protocol": {
            "minReaderVersion": 3, "minWriterVersion": 7, "writerFeatures": features,
            "readerFeatures": [feature for feature in features if feature == "catalogManaged"]}})

    iceberg(lake / "original", rows(10))
    for name in ("original", "iceberg_view"):
        confirm_current(lake / name)
        parquet(lake / name / "data/aborted.parquet", 5)
    shutil.copytree(lake / "original", lake / "copy")

    imported = iceberg(lake / "importing", rows(10), **{"history.expire.max-snapshot-age-ms": "1"})
    imported.add_files([parquet(lake.parent / "hive/a.parquet", 7).as_uri()])
    imported.overwrite(rows(3))
    confirm_current(lake / "importing")

    iceberg_over(overwritten(lake / "migrated")).append(rows(90, first=10))
    iceberg(lake / "recreated", rows(1), rows(1), rows(1))
    iceberg(lake / "recreated", rows(20))

    edit_log(overwritten(lake / "wrong_size"), r'"size":\d+', '"size":16')
    for tenant in ("a", "b"):
        overwritten(lake / f"tenant={VALUE}{tenant}/orders")
    return lake


@pytest.fixture(scope="module")
def risky(risky_lake):
    return look_at(risky_lake)


def test_only_the_tables_that_own_their_files_get_a_deletion(risky):
    assert {name for name in risky.tables if risky.deletions(name)} == {"plain", "original"}


def test_the_current_metadata_is_chosen_by_time_and_table_id(risky):
    assert risky.rows("migrated", "recreated", "copy") == [100, 20, 10]
    assert risky.issues["migrated"] == risky.issues["recreated"] == {"MetadataAbandoned"}


def test_a_wrong_size_is_the_logs_fault_and_the_footer_is_read(risky):
    table = risky.tables["wrong_size"]
    assert (table["fileSize"], table["footerCount"], risky.issues["wrong_size"]) == (16, 1, {"FileSizeWrong"})
    assert risky.verdicts["wrong_size"] != "healthy"


def test_a_risky_lake_adds_up_and_shows_no_value(risky, risky_lake):
    assert risky.rows(*risky.named("tenant=")) == [10, 10]
    assert_whole_and_private(risky, risky_lake)


def test_a_lakehouse_table_keeps_its_vacuum_beside_generated_metadata_and_a_warehouse_gets_none(tmp_path):
    lake = tmp_path / "lake"
    tables = lake / "Sales.Lakehouse/Tables"
    iceberg_over(overwritten(tables / "unsigned"))
    iceberg_over(overwritten(tables / "signed"), XTABLE_METADATA="{}")
    parquet(tables / "signed/aborted.parquet", 5)
    overwritten(lake / "Finance.Warehouse/Tables/dbo/ledger")

    for source in ("--local", "--folder"):
        seen = look_at(lake, source, lake)
        assert {table["format"] for table in seen.tables.values()} == {"Delta"}
        assert {table["name"] for name, table in seen.tables.items() if seen.deletions(name)} == {"signed", "unsigned"}


@pytest.mark.parametrize("clone_still_has_it", [True, False])
def test_no_vacuum_while_a_clone_needs_a_file_that_the_source_will_let_go(tmp_path, clone_still_has_it):
    source, clone = overwritten(tmp_path / "lake/source"), tmp_path / "lake/clone"
    [shared] = map(Path, DeltaTable(source).file_uris())
    by_hand.log_file(clone, 0, by_hand.PROTOCOL, by_hand.metadata(by_hand.field("id", "long")),
                     by_hand.add(shared.as_uri(), shared.stat().st_size))
    if not clone_still_has_it:
        by_hand.log_file(clone, 1, {"remove": {"path": shared.as_uri(), "deletionTimestamp": int(time.time() * 1000)}})
    write_deltalake(source, rows(3), mode="overwrite")

    seen = look_at(tmp_path / "lake")

    assert seen.tables["source"]["pqaz_reclaimableSize"] > 0
    assert seen.deletions("source") == []


@pytest.fixture(scope="module")
def odd_lake(tmp_path_factory):
    lake = tmp_path_factory.mktemp("odd") / "lake"
    kept = parquet(lake / f"stream/city={VALUE}/part-0.parquet", 10)
    parquet(lake / f"stream/city={VALUE}/part-0-retried.parquet", 10)
    put(lake / "stream/_spark_metadata/0", "v1\n" + json.dumps({"path": kept.as_uri(), "action": "add"}))

    for job, count in ((1, 10), (2, 30), (3, 20)):
        put(lake / f"jobs/_started_{job}", "")
        parquet(lake / f"jobs/part-0-tid-{job}-0.parquet", count)
    put(lake / "jobs/_committed_3", json.dumps({"added": ["part-0-tid-3-0.parquet"], "removed": ["part-0-tid-1-0.parquet"]}))

    for name, mark, data in (("hudi", ".hoodie/hoodie.properties", f"{VALUE}/a.parquet"),
                             ("paimon", "schema/schema-0", f"city={VALUE}/bucket-0/a.parquet")):
        put(lake / name / mark, "{}")
        parquet(lake / name / data, 10)
    parquet(lake / f"ducklake/city={VALUE}/ducklake-0198f0a1-7c3b-7d12-8a55-3f2e1d0c9b8a.parquet", 10)

    overwritten(lake / "trino")
    edit_log(lake / "trino", r"(\.\w+)?\.parquet", "")
    for file in (lake / "trino").glob("*.parquet"):
        file.rename(file.with_name(file.name.split(".")[0]))
    parquet(lake / "trino/20260101_000000_00000_aborted", 5)
    for number in range(2):
        parquet(lake / f"hive/day={VALUE}{number}/000000_0", 10)
        parquet(lake / f"impala/{number}_data.0.parq", 10)

    for day in ("2026/01/31", "2026/02/01"):
        parquet(lake / f"daily/{day}/part-0.parquet", 10)
    people = pa.concat_tables(rows(10, person=VALUE + name) for name in "abc")
    ds.write_dataset(people, lake / "by_person", format="parquet", partitioning=["person"])
    put(lake / f"by_person/{VALUE}a/broken.parquet", "not Parquet")

    overwritten(lake / "__unitystorage/tables/managed")
    iceberg(lake / "elsewhere", rows(10), **{"write.data.path": (lake / "data_of_elsewhere").as_uri()})
    iceberg(lake / "zstd", rows(10), **{"write.avro.compression-codec": "zstd"})
    put(lake / "view/metadata/00000-a.metadata.json",
        json.dumps({"view-uuid": "a", "format-version": 1, "versions": [{"representations": [{"sql": VALUE}]}]}))
    return lake


@pytest.fixture(scope="module")
def odd(odd_lake):
    return look_at(odd_lake)


def test_each_dataset_is_one_table_with_the_rows_that_its_engine_reads(odd):
    assert {table["name"]: (table["format"], table.get("rowCount")) for table in odd.tables.values()} == {
        "stream": ("Parquet", 10), "jobs": ("Parquet", 20), "hive": ("Parquet", 20), "impala": ("Parquet", 20),
        "daily": ("Parquet", 20), "by_person": ("Parquet", None), "trino": ("Delta", 10), "managed": ("Delta", 10),
        "elsewhere": ("Iceberg", 10), "zstd": ("Iceberg", 10),
        "hudi": ("Hudi", None), "paimon": ("Paimon", None), "ducklake": ("DuckLake", None)}
    assert (odd.tables["by_person"]["footerCount"], odd.issues["by_person"]) == (3, {"FooterInvalid"})
    assert all(odd.issues[name] == {"FormatNotRead"} for name in ("hudi", "paimon", "ducklake"))


def test_dead_files_without_a_suffix_are_what_another_vacuum_would_delete(odd, odd_lake):
    table = odd_lake / "trino"
    dead = sum((table / name).stat().st_size for name in DeltaTable(table).vacuum(dry_run=True, full=True))

    assert dead > 0
    assert odd.tables["trino"]["pqaz_reclaimableSize"] == odd.tables["trino"]["unreferencedFileSize"] == dead
    assert odd.deletions("trino")


def test_an_odd_lake_adds_up_and_shows_no_value(odd, odd_lake):
    assert b"zstandard" in next(odd_lake.glob("zstd/metadata/*-m0.avro")).read_bytes()
    assert_whole_and_private(odd, odd_lake)


@pytest.mark.full
def test_a_real_stream_has_the_rows_that_spark_reads(tmp_path):
    sink = tmp_path / "lake/sink"
    for number in range(5):
        parquet(tmp_path / f"input/{number}.parquet", 10 + number, city=f"{VALUE} {number % 2}:%")
    with session({"spark.sql.streaming.fileSink.log.compactInterval": "3"}) as spark:
        (spark.readStream.schema("id long, city string").option("maxFilesPerTrigger", 1).parquet(str(tmp_path / "input"))
         .writeStream.format("parquet").partitionBy("city").option("checkpointLocation", str(tmp_path / "state"))
         .trigger(availableNow=True).start(str(sink)).awaitTermination())
        written = next(sink.rglob("*.parquet"))
        shutil.copy(written, written.with_name("part-retried.parquet"))
        expected = spark.read.parquet(str(sink)).count()

    seen = look_at(tmp_path / "lake")

    assert (sink / "_spark_metadata/2.compact").exists()
    assert seen.rows("sink") == [expected] == [60]
    assert seen.tables["sink"]["unreferencedFileSize"] == written.stat().st_size
    assert_whole_and_private(seen, tmp_path / "lake")
