"""`usage` and `show` against the files on the disk and against delta-rs, and `diff` after a denial."""
import json
import re
import shutil

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from support import servers
from support.tools import SAMPLE, ours, reference

SETTINGS = {"teams": {"North": "Retail", "*/Files/raw": "Ingest"}, "prices": {"currency": "EUR", "hot": 2 ** 30}}


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    """Two workspaces with equal names inside, and a footprint of each."""
    root = tmp_path_factory.mktemp("lake")
    for count, workspace in enumerate(["North", "South"], 1):
        item = root / workspace / "Gold.Lakehouse"
        for mode in ("error", "overwrite"):
            write_deltalake(item / "Tables/dbo/orders", pa.table({"id": range(90 * count), "day": ["secret", "b", "c"] * 30 * count}),
                            mode=mode, partition_by=["day"])
        write_deltalake(item / "Tables/hr/orders", pa.table({"id": [1]}))
        (item / "Files/raw").mkdir(parents=True)
        (item / "Files/raw/upload.csv").write_text("id\n" * 1000 * count)
        ours("collect", "--local", root / workspace, "--output", root / f"{workspace}.pqax")
    (root / "settings.json").write_text(json.dumps(SETTINGS))
    return root


def usage(*arguments):
    return json.loads(ours("usage", *arguments, "--json").stdout)


def test_several_footprints_add_up_to_their_files_by_workspace_and_by_team(lake):
    files = [lake / "North.pqax", lake / "South.pqax", "--settings", lake / "settings.json"]
    north, south, raw = size_of(lake / "North"), size_of(lake / "South"), size_of(lake / "South/Gold.Lakehouse/Files/raw")

    by_workspace, by_team = usage(*files, "--by", "workspace"), usage(*files, "--by", "team")

    assert by_workspace["storedSize"] == sum(by_workspace["classes"].values()) == north + south
    assert {node["name"]: node["storedSize"] for node in by_workspace["children"]} == {"North": north, "South": south}
    assert {node["name"]: node["monthlyCost"] for node in by_team["children"]} == {
        "Retail": north, "Ingest": raw, "unassigned": south - raw}
    text = ours("usage", *files).stdout
    assert "Files/raw/" in text and "dbo.orders" in text and f"{north + south:,}.00 EUR" in text


def test_of_two_nights_only_the_newer_counts(lake, tmp_path):
    shutil.copytree(lake / "North", tmp_path / "North")
    ours("collect", "--local", tmp_path / "North", "--output", tmp_path / "1.pqax")
    shutil.rmtree(tmp_path / "North/Gold.Lakehouse/Files")
    ours("collect", "--local", tmp_path / "North", "--output", tmp_path / "2.pqax")

    answer = usage(tmp_path / "1.pqax", tmp_path / "2.pqax")

    assert answer["storedSize"] == size_of(tmp_path / "North")
    assert "1.pqax is left out" in answer["notes"][0]


def test_a_footprint_of_the_reference_gives_a_lower_bound(lake, tmp_path):
    reference("collect", "--local", lake / "North", "--output", tmp_path / "theirs.pqax")

    answer = usage(tmp_path / "theirs.pqax")

    assert answer["isAtLeast"] and answer["reclaimableSize"] is None
    assert answer["storedSize"] == size_of(lake / "North/Gold.Lakehouse/Tables")


def test_an_obfuscated_footprint_keeps_its_sizes_and_no_name_of_the_ledger(lake, tmp_path):
    copy = tmp_path / "copy.pqax"
    ours("obfuscate", lake / "North.pqax", "--output", copy, env={"PQAX_OBFUSCATION_KEY": "k" * 32})
    ours("export", copy, "--to", tmp_path / "export")

    assert usage(copy)["classes"] == usage(lake / "North.pqax")["classes"]
    folders = (tmp_path / "export/pqaz_folders.csv").read_text()
    assert '{""csv"":""3000""}' in folders
    everything = ours("usage", copy).stdout + "".join(file.read_text() for file in (tmp_path / "export").iterdir())
    assert not re.search(r"North|Gold|\braw\b|orders", everything)


def test_show_gives_the_same_table_from_a_footprint_and_from_its_folder(lake):
    folder = lake / "North/Gold.Lakehouse/Tables/dbo/orders"
    table = DeltaTable(folder)

    for arguments in [(lake / "North.pqax", "DBO.orders"), (folder,)]:
        text = ours("show", *arguments).stdout
        assert f"Delta, {table.to_pyarrow_table().num_rows} rows in {len(table.file_uris())} files" in text
        assert "3 partitions by day." in text and "time-travel bytes come free" in text and "Verdict: healthy" in text
        assert [line.split()[0] for line in text.splitlines() if " WRITE " in line] == ["1", "0"]
        assert "secret" not in text


def test_show_lists_the_choices_for_a_name_that_fits_none_or_several(lake):
    for name, message in [("orders", "Name one of these 2 tables"), ("ordres", "No table is called ordres")]:
        error = ours("show", lake / "North.pqax", name, expect=2).stderr
        assert message in error and "Gold/dbo.orders" in error and "Gold/hr.orders" in error


def test_a_denied_item_and_a_denied_table_are_named_and_are_no_change(tmp_path):
    files = [tmp_path / "calm.pqax", tmp_path / "denied.pqax"]
    with servers.dfs_server(SAMPLE.parent) as server:
        for file, denied in zip(files, ["", ".*Finance.*|.*/orders/_delta_log/.*"]):
            server.set(deny=denied)
            ours("collect", "--endpoint", server.endpoint, "--workspace", SAMPLE.name, "--output", file,
                 "--access-token-env", "PQAX_TOKEN", env=servers.client_env())

    for side, pair in [("newer", files), ("older", files[::-1])]:
        change = json.loads(ours("diff", *pair, "--json").stdout)
        assert [change["counts"][what] for what in ("added", "removed", "changed")] == [0, 0, 0]
        assert change["collection"]["footprint"]["delta"] == 0
        assert {(table["label"], table["notReadIn"]) for table in change["notRead"]} == {
            ("dbo.general_ledger", side), ("orders", side)}
    assert "Not listed in the newer footprint: Finance" in ours("diff", *files).stdout
    answer = usage(files[1])
    assert answer["isAtLeast"] and {name.split("/")[1] for name in answer["notListed"]} == {"Finance"}
