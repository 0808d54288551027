"""`pqax run` without a source: the sample estate."""
import json

from deltalake import DeltaTable

from support.tools import SAMPLE, ours, reference


def test_the_sample_shows_trends_money_and_findings_and_stays_apart_from_real_results(tmp_path):
    ours("run", "--local", SAMPLE, "--to", tmp_path)
    real = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    printed = ours("run", "--to", tmp_path).stdout

    sample = tmp_path / "sample"
    estate, findings = (json.loads((sample / name).read_text()) for name in ("estate.json", "findings.json"))
    assert "This is a sample" in printed and "This is a sample" in (sample / "estate.html").read_text()
    assert estate["totals"]["storedSize"] == sum(file.stat().st_size for file in (sample / "lake").rglob("*") if file.is_file())
    assert estate["totals"]["monthlyCost"] > 10 and estate["storedChange"] > 0
    assert {(each["rule"], each["table"], each["state"]) for each in findings["findings"] + findings["resolved"]} == {
        ("small-files", "web_events", "open"), ("reclaimable-bytes", "inventory", "open"),
        ("reclaimable-bytes", "price_list", "resolved"), ("abandoned-table", "campaigns_2025", "open"),
        ("copied-table", "orders_copy", "open"), ("leftover-folder", "orders_migration", "open"),
        ("fast-growth", "Files/clicks/#", "new")}
    assert DeltaTable(sample / "export" / "footprints").to_pyarrow_table().num_rows == 3 * 7
    reference("check", next(sample.glob("latest/Marketing*.pqax")))
    assert real == {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file() and sample not in file.parents}


def test_the_sample_replaces_no_folder_but_its_own_and_is_exported_nowhere_else(tmp_path):
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample" / "mine.txt").write_text("kept")

    assert "in the way" in ours("run", "--to", tmp_path, expect=2).stderr
    assert "--export-to needs a source" in ours("run", "--export-to", tmp_path / "tables", expect=2).stderr
    assert [file.name for file in tmp_path.rglob("*")] == ["sample", "mine.txt"]
