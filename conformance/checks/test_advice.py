"""`pqax advise` on tables that delta-rs wrote."""
import json
import re
import shutil

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from support import by_hand
from support.neglected_lake import EXPECTED, SETTINGS, advise, append, backdate, fired, rows, write_lake
from support.tools import ours, reference


@pytest.fixture
def lake(tmp_path):
    return write_lake(tmp_path)


def timeless(advice) -> str:
    """Without the times of the collection, which differ from one to the next."""
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z|pqax_guard_\d+", "", json.dumps(advice))


def test_each_table_fires_its_rule_at_any_depth_and_the_others_stay_silent(lake):
    footprint, advice = advise(lake, "deep")
    assert fired(advice) == sorted(EXPECTED.items())
    assert {table["table"]: table["verdict"] for table in advice["tables"] if table["table"] not in EXPECTED} == {
        "dbo.ledger": "managed", "gap": "unknown", "nine_files": "healthy", "one_file": "healthy"}
    assert timeless(advise(lake, "shallow", "--depth", "summary")[1]) == timeless(advice)
    reference("check", footprint)

    settings = ("--settings", lake.parent / "settings.json")
    assert "could not be checked" in ours("advise", footprint, *settings, "--fail-on", "critical", expect=1).stderr
    (lake.parent / "settings.json").write_text(json.dumps(SETTINGS | {"tables": SETTINGS["tables"] | {"gap": {"silence": True}}}))
    ours("advise", footprint, *settings, "--fail-on", "high", expect=1)
    ours("advise", footprint, *settings, "--fail-on", "critical", "--sql", "--earlier", footprint)


@pytest.mark.parametrize("depth", ["files", "summary"])
def test_a_footprint_of_the_reference_gets_what_its_fields_support(lake, depth):
    _, advice = advise(lake, "theirs", "--depth", depth, collector=reference)
    # It has no dates for log files, and no sizes by codec.
    assert fired(advice) == sorted((table, rule) for table, rule in EXPECTED.items() if table not in ("old_log", "plain"))
    dead = next(finding for finding in advice["findings"] if finding["table"] == "dead")
    assert dead["gain"]["isEstimate"] and [statement.endswith("DRY RUN") for statement in dead["sql"]] == [True]


def dead_files(table):
    append(table, 2)
    write_deltalake(table, rows(10), mode="overwrite")
    backdate(table)
    return table


def clone_of_a_dead_file(source, clone):
    old = next(file for file in source.glob("*.parquet") if str(file) not in DeltaTable(source).file_uris())
    by_hand.log_file(clone, 0, by_hand.PROTOCOL, by_hand.metadata(by_hand.field("id", "long")), by_hand.add(old.as_uri(), old.stat().st_size))


def collect(folder, name, *source):
    ours("collect", *source, "--output", folder / f"{name}.pqax")
    return folder / f"{name}.pqax"


def advice_of(*footprints, **settings):
    file = footprints[0].parent / "settings.json"
    file.write_text(json.dumps({"thresholds": {"reclaimableSize": 1}} | settings))
    return json.loads(ours("advise", *footprints, "--json", "--settings", file).stdout)


@pytest.mark.parametrize("damage", ["live file", "commits", "log", "footers"])
def test_the_gate_fails_for_a_damaged_table(tmp_path, damage):
    table = tmp_path / "lake/Sales.Lakehouse/Tables/orders"
    append(table, 2)
    append(table.parent / "sound", 1)
    ours("advise", collect(tmp_path, "sound", "--local", tmp_path / "lake"), "--fail-on", "low")
    if damage == "live file":
        next(table.glob("*.parquet")).unlink()
    elif damage == "log":
        shutil.rmtree(table / "_delta_log")
    elif damage == "commits":
        for commit in table.glob("_delta_log/*"):
            commit.unlink()
    else:
        for file in table.glob("*.parquet"):
            file.write_bytes(bytes(file.stat().st_size))
    done = ours("advise", collect(tmp_path, "damaged", "--local", tmp_path / "lake"), "--fail-on", "critical", expect=1)
    assert "Unknown: orders" in done.stdout


def test_a_mount_needs_the_users_word_and_another_local_path_does_not(tmp_path):
    table = dead_files(tmp_path / "lake/Sales.Lakehouse/Tables/orders")
    by_hand.iceberg(table, pa.schema([("id", pa.int64())]))
    backdate(table)
    for source in (("--local", tmp_path / "lake"), ("--folder", table.parent)):
        assert advice_of(collect(tmp_path, "plain", *source))["findings"][0]["sql"][-1] == f"VACUUM delta.`{table}`"
    mounted = collect(tmp_path, "mounted", "--mount", table.parents[1])
    assert "no-shortcut" in advice_of(mounted)["findings"][0]["whyNoSql"]
    assert advice_of(mounted, tables={"*": {"vouch": ["no-shortcut"]}})["findings"][0]["sql"][-1] == f"VACUUM delta.`{table}`"


def test_several_sources_see_each_others_clones_and_copies(tmp_path):
    cloned = dead_files(tmp_path / "east/Sales.Lakehouse/Tables/cloned")
    copied = dead_files(tmp_path / "east/Sales.Lakehouse/Tables/orders")
    shutil.copytree(copied, tmp_path / "west/Sales.Lakehouse/Tables/orders")
    clone_of_a_dead_file(cloned, tmp_path / "west/Sales.Lakehouse/Tables/clone")
    east, west = (collect(tmp_path, name, "--local", tmp_path / name) for name in ("east", "west"))

    findings = advice_of(east, west, thresholds={"reclaimableSize": 1, "idleSize": 1})["findings"]
    assert sorted((each["workspace"], each["table"], each["rule"], bool(each["sql"])) for each in findings) == [
        ("east", "cloned", "reclaimable-bytes", False), ("east", "orders", "reclaimable-bytes", True),
        ("west", "orders", "copied-table", False), ("west", "orders", "reclaimable-bytes", True)]
    assert len({finding["id"] for finding in findings}) == 4
    assert "west/Sales/clone" in next(each for each in findings if each["table"] == "cloned")["whyNoSql"]


def test_a_finding_outlasts_a_rename_and_its_gain_is_measured_once_it_is_resolved(tmp_path):
    table = dead_files(tmp_path / "lake/Sales.Lakehouse/Tables/orders")
    nights = [collect(tmp_path, "first", "--local", tmp_path / "lake")]
    table = table.rename(table.with_name("sales"))
    nights.append(collect(tmp_path, "renamed", "--local", tmp_path / "lake"))
    [first], [renamed] = advice_of(nights[0])["findings"], advice_of(*nights)["findings"]
    assert (renamed["id"], renamed["state"], renamed["since"]) == (first["id"], "open", first["since"])

    sizes = {file.name: file.stat().st_size for file in table.glob("*.parquet")}
    freed = sum(sizes[name] for name in DeltaTable(table).vacuum(dry_run=False))
    cleaned = advice_of(collect(tmp_path, "cleaned", "--local", tmp_path / "lake"), *nights)
    assert cleaned["findings"] == []
    assert [(each["id"], each["measuredGain"]["amount"]) for each in cleaned["resolved"]] == [(first["id"], freed)]
    assert cleaned["saved"]["size"] == freed == first["gain"]["amount"]


def test_a_footprint_in_a_runs_folder_is_advised_on_with_the_runs_history_and_its_other_sources(tmp_path):
    cloned = dead_files(tmp_path / "east/Sales.Lakehouse/Tables/cloned")
    clone_of_a_dead_file(cloned, tmp_path / "west/Sales.Lakehouse/Tables/clone")
    (tmp_path / "settings.json").write_text(json.dumps({"thresholds": {"reclaimableSize": 1}}))
    for _ in range(2):
        ours("run", "--local", tmp_path / "east", "--local", tmp_path / "west", "--to", tmp_path / "out",
             "--format", "csv", "--settings", tmp_path / "settings.json")
    latest = sorted((tmp_path / "out/latest").glob("*.pqax"))
    for arguments in (latest, latest[:1], [latest[0], "--settings", tmp_path / "settings.json"]):
        [finding] = json.loads(ours("advise", *arguments, "--json").stdout)["findings"]
        assert (finding["state"], finding["sql"]) == ("open", [])
