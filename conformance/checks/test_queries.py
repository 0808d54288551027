"""The queries of docs/reference/queries.md, run as they stand over the export of two nights, against the estate's own figures.

SQLite runs them in every build, and Spark under --full.
"""
import json
import re
import sqlite3
import zipfile
from datetime import date, datetime, timedelta

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from support import spark
from support.small_estate import night, table_of, write_with_dead_files
from support.tools import ROOT, ours

VIEW, RECLAIMABLE, GROWTH, COST, OPEN_FINDINGS = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/reference/queries.md").read_text(), re.S)
TABLES = ["footprints", "pqaz_storage", "pqaz_findings"]


def in_sqlite(export, *queries):
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    database.create_function("DATEDIFF", 2, lambda end, start: (date.fromisoformat(end[:10]) - date.fromisoformat(start[:10])).days)
    for name in TABLES:
        table = DeltaTable(export / name).to_pyarrow_table()
        columns = ", ".join(f'"{column}"' for column in table.column_names)
        database.execute(f"CREATE TABLE {name} ({columns})")
        database.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * table.num_columns)})", [
            [cell.isoformat() if isinstance(cell, date) else cell for cell in row.values()] for row in table.to_pylist()])
    database.execute(VIEW)
    return [[dict(row) for row in database.execute(query)] for query in queries]


def in_spark(export, *queries):
    with spark.session() as session:
        for name in TABLES:
            session.read.format("delta").load(str(export / name)).createOrReplaceTempView(name)
        session.sql(VIEW)
        return [[row.asDict() for row in session.sql(query).collect()] for query in queries]


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    """Between the nights one table is vacuumed, one grows, and a folder appears."""
    lake, out = tmp_path_factory.mktemp("lake"), tmp_path_factory.mktemp("out")
    north, south = lake / "North", lake / "South"
    for rows, workspace in [(1000, north), (3000, south)]:
        write_with_dead_files(table_of(workspace, "orders"), rows)
        write_with_dead_files(table_of(workspace, "stores"), 2 * rows)
    first = night(out, north, south)
    DeltaTable(table_of(north, "stores")).vacuum(dry_run=False)
    write_deltalake(table_of(south, "orders"), pa.table({"id": range(5000)}), mode="append")
    (north / "Gold.Lakehouse/Files/raw").mkdir(parents=True)
    (north / "Gold.Lakehouse/Files/raw/upload.csv").write_text("id\n" * 90_000)
    return out, first, night(out, north, south)


@pytest.mark.parametrize("engine", [in_sqlite, pytest.param(in_spark, marks=pytest.mark.full)])
def test_the_manuals_queries_agree_with_the_estate(nights, engine):
    out, (first, _), (second, findings) = nights

    reclaimable, growth, cost, open_findings = engine(out / "export", RECLAIMABLE, GROWTH, COST, OPEN_FINDINGS)

    totals = [(name, next(each["totals"] for each in estate["workspaces"] if each["workspace"] == name))
              for name in ("North", "South") for estate in (first, second)]
    assert [(row["workspace"], row["reclaimableSize"], row["storedSize"]) for row in reclaimable] == [
        (name, total["reclaimableSize"], total["storedSize"]) for name, total in totals]
    assert reclaimable[0]["reclaimableSize"] > reclaimable[1]["reclaimableSize"] > 0

    assert [(row["workspace"], row["name"], row["growth"]) for row in growth] == [
        (change["workspace"], change.get("table") or change["folder"], change["storedChange"])
        for change in second["largestChanges"] if change["storedChange"] > 0]
    assert [row["name"] for row in growth] == ["Files/raw", "orders"]

    assert {row["team"]: row["monthlyCost"] for row in cost} == pytest.approx(
        {team["team"]: team["totals"]["monthlyCost"] for team in second["teams"]})
    assert {row["team"] for row in cost} == {"Retail", "Finance", "unassigned"}

    assert {row["findingId"] for row in open_findings} == {finding["id"] for finding in findings["findings"]}
    assert len(open_findings) == second["findings"]["open"] + second["findings"]["new"] == 3


def test_a_footprint_of_a_run_is_exported_and_shown_with_the_findings_of_that_run(nights, tmp_path):
    out = nights[0]
    [footprint] = (out / "latest").glob("South*.pqax")

    ours("export", footprint, "--findings", "--to", tmp_path, "--format", "delta")

    assert set(DeltaTable(tmp_path / "pqaz_findings").to_pyarrow_table()["state"].to_pylist()) == {"open"}
    assert "(reclaimable-bytes, " in ours("show", footprint, "stores").stdout


def test_a_finding_that_an_earlier_footprint_had_is_open_since_then(nights, tmp_path):
    out = nights[0]
    workspace, tonight, earlier = tmp_path / "North", tmp_path / "tonight.pqax", tmp_path / "earlier.pqax"
    write_with_dead_files(table_of(workspace, "orders"), 1000)
    ours("collect", "--local", workspace, "--output", tonight)
    with zipfile.ZipFile(tonight) as original, zipfile.ZipFile(earlier, "w") as copy:
        manifest = json.loads(original.read("manifest.json"))
        then = datetime.fromisoformat(manifest["collection"]["completedAt"]) - timedelta(days=12)
        manifest["collection"] |= dict.fromkeys(["startedAt", "completedAt"], f"{then:%Y-%m-%dT%H:%M:%S}.000Z")
        for name in original.namelist():
            copy.writestr(name, json.dumps(manifest) if name == "manifest.json" else original.read(name))

    ours("export", tonight, "--earlier", earlier, "--settings", out / "settings.json", "--to", tmp_path / "export", "--format", "delta")

    [[finding]] = in_sqlite(tmp_path / "export", OPEN_FINDINGS)
    assert (finding["tableLabel"], finding["team"], finding["daysOpen"]) == ("orders", "Retail", 12)
