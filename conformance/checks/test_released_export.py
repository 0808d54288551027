"""What version 0.1.0 wrote keeps opening, and its exports take new rows and columns.

released/export-0.1.0.zip holds that version's footprint of two tables of the sample, and its export with a target and a
finding in each format.
"""
import csv
import json
import zipfile

import pyarrow.parquet as pq
import pytest
from deltalake import DeltaTable

from support.tools import ROOT, SAMPLE, ours, reference


@pytest.fixture
def released(tmp_path):
    with zipfile.ZipFile(ROOT / "conformance" / "released" / "export-0.1.0.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def tonight(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tonight")
    ours("collect", "--local", SAMPLE, "--output", folder / "ours.pqax")
    reference("collect", "--local", SAMPLE, "--output", folder / "theirs.pqax")
    (folder / "settings.json").write_text(json.dumps({"thresholds": {"smallFileCount": 2}}))
    return folder


def read_csv(file):
    with file.open(encoding="utf-8", newline="") as text:
        return [{name: cell or None for name, cell in row.items()} for row in csv.DictReader(text)]


def read(folder, form) -> dict[str, list[dict]]:
    if form == "csv":
        return {file.stem: read_csv(file) for file in folder.iterdir()}
    reader = pq.read_table if form == "parquet" else lambda table: DeltaTable(table).to_pyarrow_table()
    return {table.name: reader(table).to_pylist() for table in folder.iterdir()}


def test_its_footprint_opens_with_the_ledger_unknown(released, tonight):
    old = released / "night.pqax"

    usage = json.loads(ours("usage", old, "--json").stdout)

    assert usage["isAtLeast"] and not usage["footprints"][0]["hasLedger"]
    assert [table["name"] for table in usage["children"][0]["children"][0]["children"]] == ["inventory", "stores"]
    assert usage["children"][0]["name"] == "Shop"
    assert "Sales/inventory: Delta" in ours("show", old, "inventory").stdout
    assert json.loads(ours("diff", old, tonight / "ours.pqax", "--json").stdout)["counts"]["kept"] == 2
    ours("check", old)
    ours("report", old, "--output", released / "old.html")


@pytest.mark.parametrize("form", ["csv", "parquet", "delta"])
def test_its_export_keeps_its_rows_and_gains_columns_only_in_our_tables(released, tonight, form):
    folder, options = released / form, ["--to", released / form, "--format", form]
    before = read(folder, form)

    added = ours("export", tonight / "ours.pqax", *options, "--target", "shop", "--settings", tonight / "settings.json")
    reference("export", tonight / "theirs.pqax", *options, expect=None)  # It may abort as it exits, after a Delta table.

    assert added.stderr == ""
    assert "is already in" in ours("export", released / "night.pqax", *options, expect=1).stderr
    after = read(folder, form)
    assert len(after["footprints"]) == 3
    old_id = before["footprints"][0]["footprintId"]
    for name, rows in before.items():
        gained = dict.fromkeys(after[name][0].keys() - rows[0].keys())
        assert bool(gained) == (name == "pqaz_findings"), name
        assert [row for row in after[name] if row["footprintId"] == old_id] == [row | gained for row in rows], name
    assert {row["state"] for row in after["pqaz_findings"]} == {None, "new"}
    assert sum(int(row["storedSize"]) for row in after["pqaz_storage"]) == sum(
        file.stat().st_size for file in SAMPLE.rglob("*") if file.is_file())
