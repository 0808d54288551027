"""Advice on tables that real engines wrote, and what its SQL does to them in Spark."""
import json
import os
import re
import time
from urllib.parse import unquote, urlparse

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from deltalake import DeltaTable, PostCommitHookProperties, WriterProperties, write_deltalake

from support.spark import remove_checksum_files, session
from support.tools import ours, reference

ODD_NAME = "it's `odd`; \"very\"\n-- odd"
# Thresholds that tiny tables can reach.
SETTINGS = {
    "sku": "F2",
    "thresholds": {"reclaimableSize": 1, "smallFileCount": 10, "rowGroupRows": 1000, "staleSize": 1, "uncompressedSize": 1},
    "tables": {
        "near_files": {"thresholds": {"guardrailShare": 0.01}, "silence": ["guardrail-row-groups", "small-files"]},
        "near_groups": {"thresholds": {"guardrailShare": 0.02}, "silence": ["small-row-groups"]},
        "long_log": {"thresholds": {"checkpointCommits": 20}, "silence": ["small-files"]},
        "old_log": {"thresholds": {"logSize": 0}},
    },
}
EXPECTED = {
    "dead": "reclaimable-bytes",
    ODD_NAME: "small-files",
    "near_files": "guardrail-files",
    "near_groups": "guardrail-row-groups",
    "thin_groups": "small-row-groups",
    "long_log": "missing-checkpoint",
    "old_log": "expired-log",
    "plain": "uncompressed-files",
}


def rows(count):
    return pa.table({"id": list(range(count)), "half-day": [n % 2 for n in range(count)],
                     "note": [f"order {n} was packed and sent to its buyer on time" for n in range(count)]})


def append(table, times, count=10, codec="SNAPPY", group_rows=None, **options):
    for _ in range(times):
        write_deltalake(table, rows(count), mode="append", **options,
                        writer_properties=WriterProperties(compression=codec, max_row_group_size=group_rows),
                        post_commithook_properties=PostCommitHookProperties(cleanup_expired_logs=False))


def backdate(table, days=60):
    """Makes all that has happened to a table so far look old."""
    then = time.time() - days * 86400
    for commit in table.glob("_delta_log/*.json"):
        commit.write_text(re.sub(r'("deletionTimestamp"|"timestamp"):\d+', rf"\1:{int(then * 1000)}", commit.read_text()))
    for offset, file in enumerate(sorted(table.rglob("*"))):
        os.utime(file, (then + offset, then + offset))


def write_tables(tables):
    append(tables / "dead", 3, 1000)
    write_deltalake(tables / "dead", rows(10), mode="overwrite")
    backdate(tables / "dead")
    append(tables / "odd", 10, partition_by=["half-day"])
    (tables / "odd").rename(tables / ODD_NAME)
    append(tables / "near_files", 12)
    append(tables / "near_groups", 1, 3000, group_rows=100)
    append(tables / "thin_groups", 1, 4000, group_rows=100, partition_by=["half-day"])
    append(tables / "long_log", 22)
    append(tables / "old_log", 8)
    backdate(tables / "old_log")
    append(tables / "old_log", 1)
    DeltaTable(tables / "old_log").create_checkpoint()
    append(tables / "plain", 1, 10_000, codec="UNCOMPRESSED")
    append(tables / "plain", 1, 10_000)
    append(tables / "nine_files", 9)
    append(tables / "one_file", 1)


@pytest.fixture
def lake(tmp_path):
    write_tables(tmp_path / "lake/Sales.Lakehouse/Tables")
    append(tmp_path / "lake/Finance.Warehouse/Tables/dbo/ledger", 12)
    append(tmp_path / "lake/Sales.Lakehouse/Tables/gap", 12)
    (tmp_path / "lake/Sales.Lakehouse/Tables/gap/_delta_log" / f"{3:020}.json").unlink()
    (tmp_path / "settings.json").write_text(json.dumps(SETTINGS))
    return tmp_path / "lake"


def advise(lake, name, *options, collector=ours):
    footprint = lake.parent / f"{name}.pqax"
    collector("collect", "--local", lake, "--output", footprint, *options)
    return footprint, json.loads(ours("advise", footprint, "--json", "--settings", lake.parent / "settings.json").stdout)


def fired(advice):
    return sorted((finding["table"], finding["rule"]) for finding in advice["findings"])


def test_each_table_fires_its_rule_at_any_depth_and_the_others_stay_silent(lake):
    footprint, advice = advise(lake, "deep")
    assert fired(advice) == sorted(EXPECTED.items())
    assert {table["table"]: table["verdict"] for table in advice["tables"] if table["table"] not in EXPECTED} == {
        "dbo.ledger": "managed", "gap": "unknown", "nine_files": "healthy", "one_file": "healthy"}
    assert advise(lake, "shallow", "--depth", "summary")[1] == advice
    reference("check", footprint)

    settings = ("--settings", lake.parent / "settings.json")
    ours("advise", footprint, *settings, "--fail-on", "high", expect=1)
    ours("advise", footprint, *settings, "--fail-on", "critical", "--sql", "--earlier", footprint)


@pytest.mark.parametrize("depth", ["files", "summary"])
def test_a_footprint_of_the_reference_gets_what_its_fields_support(lake, depth):
    _, advice = advise(lake, "theirs", "--depth", depth, collector=reference)
    # It has no dates for log files, and no sizes by codec.
    assert fired(advice) == sorted((table, rule) for table, rule in EXPECTED.items() if table not in ("old_log", "plain"))
    dead = next(finding for finding in advice["findings"] if finding["table"] == "dead")
    assert dead["gain"]["isEstimate"] and [statement.endswith("DRY RUN") for statement in dead["sql"]] == [True]


def read(spark, table):
    return spark.read.format("delta").load(str(table))


def fingerprint(spark, table):
    return read(spark, table).selectExpr("count(*)", "sum(hash(*))").first()


def measure(spark, table, finding):
    """What a finding promises less of, counted from the files themselves."""
    log = table / "_delta_log"
    if finding["rule"] == "reclaimable-bytes":
        return sum(file.stat().st_size for file in table.glob("*.parquet"))
    if finding["rule"] == "expired-log":
        return sum(file.stat().st_size for file in log.iterdir() if file.stat().st_mtime < time.time() - 86400)
    if finding["rule"] == "missing-checkpoint":
        checkpoint = max((file.name[:20] for file in log.glob("*.checkpoint.*")), default="")
        return sum(file.name[:20] > checkpoint for file in log.glob("*.json"))
    live = [unquote(urlparse(uri).path) for uri in read(spark, table).inputFiles()]
    of_file = {"files": lambda file: 1, "bytes": os.path.getsize, "row groups": lambda file: pq.read_metadata(file).num_row_groups}
    return sum(map(of_file[finding["gain"]["unit"]], live))


@pytest.mark.full
def test_the_advised_sql_clears_each_finding_in_spark_and_gains_what_it_promised(lake):
    tables = lake / "Sales.Lakehouse/Tables"
    with session() as spark:
        source = "AS SELECT id, sha2(string(id), 256) AS a, sha2(string(-id), 256) AS b FROM range(20000)"
        spark.sql(f"CREATE TABLE delta.`{tables}/holes` TBLPROPERTIES (delta.enableDeletionVectors = true) {source}")
        spark.sql(f"DELETE FROM delta.`{tables}/holes` WHERE id % 3 = 0")
        spark.sql(f"CREATE TABLE delta.`{tables}/dropped` TBLPROPERTIES (delta.columnMapping.mode = 'name') {source}")
        spark.sql(f"ALTER TABLE delta.`{tables}/dropped` DROP COLUMN b")
        remove_checksum_files(lake)
        _, advice = advise(lake, "before")
        assert fired(advice) == sorted((EXPECTED | {"holes": "deletion-vectors", "dropped": "stale-columns"}).items())

        for finding in advice["findings"]:
            table = tables / finding["table"]
            before = measure(spark, table, finding)
            content = fingerprint(spark, table)
            for statement in finding["sql"]:
                spark.sql(statement).collect()
            remove_checksum_files(table)
            gain = before - measure(spark, table, finding)
            print(finding["rule"], "promised", finding["gain"]["amount"], "gained", gain)
            assert gain == pytest.approx(finding["gain"]["amount"], rel=0.2 if finding["gain"]["isEstimate"] else 0), finding
            assert fingerprint(spark, table) == content
    assert fired(advise(lake, "after")[1]) == []
