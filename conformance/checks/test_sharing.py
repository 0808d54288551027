"""The sample's tables through a Delta Sharing server that the real client also reads from."""
import re
import zipfile

import delta_sharing
import pytest

from support import footprint, servers, sharing
from support.tools import SAMPLE, ours, reference

TABLES = {("Sales", "main", log.parent.name): log.parent for log in SAMPLE.glob("Sales.Lakehouse/Tables/*/_delta_log")}
PROTOCOL = ("minReaderVersion", "minWriterVersion", "readerFeatures", "writerFeatures")
NEED_DELTA_FORMAT = {"customers", "products"}  # Deletion vectors; column mapping.


@pytest.fixture(scope="module")
def direct(tmp_path_factory):
    output = tmp_path_factory.mktemp("direct") / "direct.pqax"
    ours("collect", "--local", SAMPLE, "--item", "Sales.Lakehouse", "--output", output)
    return output


def collect(server, folder, *options):
    profile = server.write_profile(folder / "recipient.share")
    done = ours("collect", "--share", profile, "--output", folder / "shared.pqax", "--verbose", *options,
                env=servers.client_env())
    with zipfile.ZipFile(folder / "shared.pqax") as archive:
        everything = done.stdout + done.stderr + "".join(archive.read(name).decode() for name in archive.namelist())
    assert sharing.TOKEN not in everything and sharing.SIGNATURE not in everything
    assert server.tokens_sent_to_storage == 0
    return footprint.read(folder / "shared.pqax")


def disagreements(direct, shared):
    """Differences in the fields that the shared footprint has, apart from where the tables are."""
    unseen = {f"{table}.{field}" for table, rows in direct.items()
              for field in set().union(*rows) - set().union(*shared.get(table, []))}
    for table in direct["tables"]:
        # The log's checkpoint and domains are not shared.
        table["delta"] = {name: value for name, value in table["delta"].items() if name in PROTOCOL}
    for file in direct["files"]:
        # Nor can a recipient tell that a random folder, which column mapping brings, is inside the table.
        file["path"] = re.sub(r"^\w+/", "", file["path"])
    place = {"sources.kind", "sources.location", "sources.pqaz_workspace", "tables.namespace", "tables.location",
             "tables.pqaz_itemKind", "pqaz_folders"}
    return footprint.differences(direct, shared, unseen | place | {"commits", "operations"})


def test_the_real_client_reads_the_rows_that_we_count(direct, tmp_path, monkeypatch):
    for name, value in servers.client_env().items():
        monkeypatch.setenv(name, value)
    with sharing.sharing_server(TABLES) as server:
        profile = server.write_profile(tmp_path / "recipient.share")
        client = delta_sharing.SharingClient(str(profile))
        listed = [table.name for share in client.list_shares() for schema in client.list_schemas(share)
                  for table in client.list_tables(schema)]
        rows = {name: len(delta_sharing.load_as_pandas(f"{profile}#Sales.main.{name}")) for name in listed}

    assert rows == {table["name"]: table["rowCount"] - table["deletedRowCount"]
                    for table in footprint.read(direct)["tables"]}


def test_shared_tables_agree_with_direct_ones_although_urls_expire(direct, tmp_path):
    with sharing.sharing_server(TABLES, reads_per_signature=10) as server:
        shared = collect(server, tmp_path, "--parallelism", "1")

    assert disagreements(footprint.read(direct), shared) == []
    assert server.requests.count("file") > len(shared["files"]), "no URL expired"
    assert all(table["footerCount"] == table["fileCount"] and "nonLiveFileCount" not in table
               for table in shared["tables"])
    reference("check", tmp_path / "shared.pqax")
    reference("tables", tmp_path / "shared.pqax")
    reference("export", tmp_path / "shared.pqax", "--to", tmp_path / "export")


def test_an_old_server_gives_the_plain_tables_and_an_issue_for_each_other(direct, tmp_path):
    with sharing.sharing_server(TABLES, formats=["parquet"]) as server:
        shared = collect(server, tmp_path)

    names = {table["id"]: table["name"] for table in shared["tables"]}
    assert {(names[issue["table"]], issue["code"]) for issue in shared["issues"]} == {
        (name, "TableNotRead") for name in NEED_DELTA_FORMAT}
    assert all("needs the delta response format" in issue["message"] for issue in shared["issues"])
    assert [difference for difference in disagreements(footprint.read(direct), shared)
            if not any(f"Sales/{name}" in difference for name in NEED_DELTA_FORMAT)] == []


def test_an_unchanged_table_costs_one_request(tmp_path):
    with sharing.sharing_server(TABLES) as server:
        cold = collect(server, tmp_path, "--cache", tmp_path / "cache")
        server.requests.clear()
        cached = collect(server, tmp_path, "--cache", tmp_path / "cache")

    assert [kind for kind in server.requests if kind not in ("shares", "schemas", "tables")] == ["metadata"] * len(TABLES)
    assert footprint.differences(cold, cached) == []
