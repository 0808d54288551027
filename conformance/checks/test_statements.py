"""Every kind of advised statement, run in Spark: it gains what it promised, and changes nothing else."""
import json
import os
import shutil
import time
from pathlib import Path
from urllib.parse import unquote, urlparse

import pyarrow.parquet as pq
import pytest

from support import iceberg_spark
from support.neglected_lake import EXPECTED, advise, fired, write_lake
from support.spark import remove_checksum_files, session
from support.tools import ours

pytestmark = pytest.mark.full

ROWS = "SELECT id, sha2(string(id), 256) AS a, sha2(string(-id), 256) AS b FROM range({})"


def neighbours(root: Path, table: Path) -> dict:
    """Every file but the table's own."""
    return {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in root.rglob("*")
            if file.is_file() and table not in file.parents and not file.name.startswith(".")}


def read(spark, table):
    return spark.read.format("delta").load(str(table))


def fingerprint(spark, table):
    detail = spark.sql(f"DESCRIBE DETAIL delta.`{str(table).replace('`', '``')}`").first()
    return (read(spark, table).selectExpr("count(*)", "sum(hash(*))").first(), read(spark, table).schema,
            detail.id, detail.properties, detail.partitionColumns, detail.clusteringColumns, sorted(detail.tableFeatures))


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


def write_with_spark(spark, tables: Path) -> dict[str, str]:
    """Adds the tables that delta-rs cannot write, and returns the rule that each fires."""
    def create(name, clauses, rows="20000"):
        spark.sql(f"CREATE TABLE delta.`{tables / name}` {clauses} AS {ROWS.format(rows)}")
        return f"delta.`{tables / name}`"

    vectors = "TBLPROPERTIES (delta.enableDeletionVectors = true)"
    spark.sql(f"DELETE FROM {create('holes', vectors)} WHERE id % 3 = 0")
    mapped = "TBLPROPERTIES (delta.columnMapping.mode = 'name')"
    spark.sql(f"ALTER TABLE {create('dropped', mapped)} DROP COLUMN b")
    clustered = create("clustered", "CLUSTER BY (id)", "0, 1200, 1, 12")
    spark.sql("SET spark.sql.parquet.compression.codec = uncompressed")
    create("plain_clustered", "CLUSTER BY (id)")
    spark.sql("RESET spark.sql.parquet.compression.codec")
    assert spark.sql(f"DESCRIBE DETAIL {clustered}").first().clusteringColumns == ["id"]
    return {"holes": "deletion-vectors", "dropped": "stale-columns", "clustered": "small-files", "plain_clustered": "uncompressed-files"}


def test_deltas_statements(tmp_path):
    lake = write_lake(tmp_path)
    tables = lake / "Sales.Lakehouse/Tables"
    with session() as spark:
        expected = EXPECTED | write_with_spark(spark, tables)
        remove_checksum_files(lake)
        _, advice = advise(lake, "before")
        assert fired(advice) == sorted(expected.items())
        assert [finding["table"] for finding in advice["findings"] if not finding["sql"]] == ["plain_clustered"]

        for finding in filter(lambda finding: finding["sql"], advice["findings"]):
            table = tables / finding["table"]
            before = measure(spark, table, finding)
            settings = spark.conf.getAll
            unchanged = fingerprint(spark, table), neighbours(lake, table)
            for statement in finding["sql"]:
                spark.sql(statement)
            remove_checksum_files(table)
            gain = before - measure(spark, table, finding)
            print(finding["rule"], "promised", finding["gain"]["amount"], "gained", gain)
            assert gain == pytest.approx(finding["gain"]["amount"], rel=0.2 if finding["gain"]["isEstimate"] else 0), finding
            assert (fingerprint(spark, table), neighbours(lake, table)) == unchanged
            changed = {key for key, _ in settings.items() ^ spark.conf.getAll.items()}
            assert changed <= {"spark.databricks.delta.lastCommitVersionInSession"}  # Delta's own record of any commit.
    assert fired(advise(lake, "after")[1]) == [("plain_clustered", "uncompressed-files")]


def write_iceberg_tables(sql, lake: Path):
    def create(name, clauses="", rows="1000"):
        sql(f"CREATE TABLE lake.db.{name} USING iceberg {clauses} AS {ROWS.format(rows)}")
        return f"lake.db.{name}"

    short_history = "TBLPROPERTIES ('history.expire.max-snapshot-age-ms' = '1')"
    sql(f"INSERT OVERWRITE {create('expired', short_history)} {ROWS.format(10)}")

    # Three files are fewer than the procedure asks for by itself, and a fifth deleted is less.
    few = create("few_files")
    sql(f"ALTER TABLE {few} WRITE ORDERED BY id")
    for _ in range(2):
        sql(f"INSERT INTO {few} {ROWS.format(10)}")
    holes = create("holes", "TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read')", "20000")
    sql(f"DELETE FROM {holes} WHERE id % 5 = 0")

    create("orphans")
    for name, days in (("old", 4), ("young", 2)):
        orphan = shutil.copy(next((lake / "db/orphans/data").glob("0*.parquet")), lake / f"db/orphans/data/{name}.parquet")
        os.utime(orphan, (time.time() - days * 86400,) * 2)
    shutil.copytree(lake / "db/orphans", lake / "db/copy")

    landing = lake.parent / "landing"
    sql(f"INSERT OVERWRITE DIRECTORY '{landing}' USING parquet {ROWS.format(10)}")
    imported = create("imported", short_history)
    sql(f"CALL lake.system.add_files(table => 'db.imported', source_table => '`parquet`.`{landing}`')")
    sql(f"INSERT OVERWRITE {imported} {ROWS.format(10)}")
    remove_checksum_files(lake)


def iceberg_findings(lake: Path) -> dict[str, dict]:
    settings = lake.parent / "settings.json"
    settings.write_text(json.dumps({"icebergCatalog": "lake", "thresholds": {
        "reclaimableSize": 1, "icebergSmallFileCount": 3, "icebergDeletedShare": 0.2}}))
    ours("collect", "--folder", lake, "--output", lake.parent / "lake.pqax")
    findings = json.loads(ours("advise", lake.parent / "lake.pqax", "--json", "--settings", settings).stdout)["findings"]
    return {f"{finding['table']} {finding['rule']}": finding for finding in findings}


def test_icebergs_procedures(tmp_path):
    lake = tmp_path / "lakes/lake"
    with iceberg_spark.session(lake) as sql:
        def fingerprint(name):
            properties = {key: value for key, value in sql(f"SHOW TBLPROPERTIES lake.{name}") if key != "current-snapshot-id"}
            return sql(f"SELECT count(*), sum(hash(*)) FROM lake.{name}"), sql(f"DESCRIBE lake.{name}"), properties

        def measure(finding):
            if finding["rule"] == "iceberg-rewrite":
                total = "count(*)" if finding["gain"]["unit"] == "files" else "sum(file_size_in_bytes)"
                return sql(f"SELECT {total} FROM lake.{finding['table']}.data_files")[0][0]
            return sum(file.stat().st_size for file in Path(finding["location"]).rglob("*") if file.suffix in (".parquet", ".avro"))

        write_iceberg_tables(sql, lake)
        findings = iceberg_findings(lake)
        withheld = {"db.copy iceberg-orphan-files", "db.imported iceberg-expired-snapshots"}
        assert {name for name, finding in findings.items() if not finding["sql"]} == withheld
        assert set(findings) - withheld == {"db.expired iceberg-expired-snapshots", "db.orphans iceberg-orphan-files",
                                            "db.few_files iceberg-rewrite", "db.holes iceberg-rewrite"}

        for finding in filter(lambda finding: finding["sql"], findings.values()):
            before = measure(finding)
            unchanged = fingerprint(finding["table"]), neighbours(lake.parent, Path(finding["location"]))
            for statement in finding["sql"]:
                sql(statement)
            remove_checksum_files(lake)
            gain = before - measure(finding)
            print(finding["rule"], "promised", finding["gain"]["amount"], "gained", gain)
            assert gain == pytest.approx(finding["gain"]["amount"], rel=0.2 if finding["gain"]["isEstimate"] else 0), finding
            assert (fingerprint(finding["table"]), neighbours(lake.parent, Path(finding["location"]))) == unchanged
        assert set(iceberg_findings(lake)) == withheld

        sql("DROP TABLE lake.db.holes")
        sql(f"CREATE TABLE lake.db.holes USING iceberg AS {ROWS.format(1)}")
        with pytest.raises(iceberg_spark.Refused, match="snapshot"):
            for statement in findings["db.holes iceberg-rewrite"]["sql"][:-1]:
                sql(statement)
